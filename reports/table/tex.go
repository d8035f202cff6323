package table

import (
	"fmt"
	"strings"
	"unicode"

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

func accented(r rune) string {
	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) == 2 && parts[0] <= unicode.MaxASCII && unicode.IsLetter(parts[0]) && texAccents[parts[1]] != "" {
		return `\` + texAccents[parts[1]] + "{" + string(parts[0]) + "}"
	}
	return fmt.Sprintf(`{\ifdefined\Umathcode %c\else[U+%04X]\fi}`, r, r)
}
