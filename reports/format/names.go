package format

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"reprise/reports/results"
)

// Slug makes a name safe in a file name and in a LaTeX label: accents are dropped,
// and each run of other characters becomes a hyphen.
func Slug(name string) string {
	const longest = 80
	var b []byte
	for _, c := range norm.NFD.String(name) {
		switch {
		case c <= unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || c == '.' && len(b) > 0):
			b = append(b, byte(c))
		case !unicode.Is(unicode.Mn, c) && len(b) > 0 && b[len(b)-1] != '-':
			b = append(b, '-')
		}
	}
	return cmp.Or(strings.TrimRight(string(b[:min(len(b), longest)]), "-."), "x")
}

// FileNames hands out the names of the files in one folder.
type FileNames map[string]int

// Unique returns a name's slug. It adds a number if that is taken, also in another
// letter case, which some file systems ignore.
func (n FileNames) Unique(name string) string {
	name = Slug(name)
	key := strings.ToLower(name)
	n[key]++
	if n[key] > 1 {
		return n.Unique(fmt.Sprintf("%s-%d", name, n[key]))
	}
	return name
}

// Suffix tells apart the files of addresses that differ in some dimensions. A label
// such as -1 gets a digest, since its slug is that of another label.
func Suffix(l *results.Labeller, a results.Address, over ...results.Dimension) string {
	var text string
	for _, d := range over {
		value := a.Get(d)
		if l.Obvious(a, d) {
			continue
		}
		text += "-" + value
		if d == results.ByCategory && Slug(value) != value {
			text += fmt.Sprintf("-%.2x", sha256.Sum256([]byte(value)))
		}
	}
	return text
}
