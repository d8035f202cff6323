package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// texSymbols work in any font encoding, with no package.
var texSymbols = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'"': `{''}`, '`': "{`}", '[': "{[}", ']': "{]}", '*': "{*}",
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`,
	'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`, '§': `\S{}`, '–': "{--}", '—': "{---}", '…': `\dots{}`, '\u00a0': "~",
	'‘': "{`}", '’': "{'}", '“': "{``}", '”': "{''}",
	'±': `$\pm$`, '×': `$\times$`, '−': `$-$`, '≤': `$\leq$`, '≥': `$\geq$`, '≈': `$\approx$`, '≠': `$\neq$`, '·': `$\cdot$`,
	'→': `$\rightarrow$`, '←': `$\leftarrow$`, '↑': `$\uparrow$`, '↓': `$\downarrow$`, '†': `$\dagger$`, '°': `$^\circ$`,
	'¹': `$^1$`, '²': `$^2$`, '³': `$^3$`, '₁': `$_1$`, '₂': `$_2$`, '½': "1/2", 'ℓ': `$\ell$`,
	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'ζ': `$\zeta$`, 'η': `$\eta$`,
	'θ': `$\theta$`, 'ι': `$\iota$`, 'κ': `$\kappa$`, 'λ': `$\lambda$`, 'μ': `$\mu$`, 'ν': `$\nu$`, 'ξ': `$\xi$`, 'π': `$\pi$`,
	'ρ': `$\rho$`, 'σ': `$\sigma$`, 'τ': `$\tau$`, 'φ': `$\varphi$`, 'χ': `$\chi$`, 'ψ': `$\psi$`, 'ω': `$\omega$`,
	'Γ': `$\Gamma$`, 'Δ': `$\Delta$`, 'Θ': `$\Theta$`, 'Λ': `$\Lambda$`, 'Σ': `$\Sigma$`, 'Φ': `$\Phi$`, 'Ω': `$\Omega$`,
}

var texAccents = map[rune]string{
	0x300: "`", 0x301: "'", 0x302: "^", 0x303: "~", 0x304: "=", 0x306: "u", 0x307: ".", 0x308: `"`,
	0x30a: "r", 0x30b: "H", 0x30c: "v", 0x323: "d", 0x327: "c",
}

// TeX escapes text for LaTeX. A character that pdfLaTeX cannot set shows as its
// code point there, and as itself under XeLaTeX and LuaLaTeX.
func TeX(text string) string {
	var b strings.Builder
	var previous rune
	for _, r := range norm.NFC.String(OneLine(text)) {
		switch symbol, known := texSymbols[r]; {
		case r == '"' && (previous == 0 || previous == ' ' || previous == '('):
			b.WriteString(texSymbols['“'])
		case known:
			b.WriteString(symbol)
		case r > unicode.MaxASCII:
			b.WriteString(accented(r))
		case r == previous && strings.ContainsRune("-',", r):
			b.WriteString("{}" + string(r)) // no ligature
		default:
			b.WriteRune(r)
		}
		previous = r
	}
	return b.String()
}

// Phrases maps plain text to the LaTeX that the user wants in its place, such as
// "Macro F1" to "Macro-$F_1$". Nothing else reaches LaTeX unescaped, so no text from
// the data can.
type Phrases map[string]string

// TeX is like the function [TeX], but replaces each phrase that stands as whole
// words. Of phrases that start together, the longest wins.
func (p Phrases) TeX(text string) string {
	var b strings.Builder
	done := 0
	for i := range text {
		if i < done {
			continue
		}
		if phrase := p.at(text, i); phrase != "" {
			b.WriteString(TeX(text[done:i]) + "{" + p[phrase] + "}")
			done = i + len(phrase)
		}
	}
	return b.String() + TeX(text[done:])
}

// at returns the longest phrase that starts at a position, or "".
func (p Phrases) at(text string, i int) (longest string) {
	for phrase := range p {
		if len(phrase) > len(longest) && strings.HasPrefix(text[i:], phrase) && !insideWord(text, i) && !insideWord(text, i+len(phrase)) {
			longest = phrase
		}
	}
	return longest
}

func insideWord(text string, i int) bool {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i:])
	return inWord(before) && inWord(after)
}

func accented(r rune) string {
	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) == 2 && parts[0] <= unicode.MaxASCII && unicode.IsLetter(parts[0]) && texAccents[parts[1]] != "" {
		return `\` + texAccents[parts[1]] + "{" + string(parts[0]) + "}"
	}
	return fmt.Sprintf(`{\ifdefined\Umathcode %c\else[U+%04X]\fi}`, r, r)
}
