package plot

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"reprise/reports/table"
)

// Sizes of type, in points. A plot is drawn at the size at which it is printed.
const (
	labelSize vg.Length = 8
	noteSize  vg.Length = 7
	leading             = 1.15 // a line's height in sizes
	descent             = 0.22
)

var typeface = font.Font{Typeface: "Liberation", Variant: "Sans"}

var fontData = liberationsansregular.TTF

var sans = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(fontData)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return f
})

var advances sync.Map // of rune to vg.Length

// advance returns a character's width in sizes, or -1 if the font lacks it.
func advance(r rune) vg.Length {
	if known, ok := advances.Load(r); ok {
		return known.(vg.Length)
	}
	const units = 2048
	width := vg.Length(-1)
	if glyph, err := sans().GlyphIndex(nil, r); err == nil && glyph != 0 && r <= math.MaxUint16 {
		if a, err := sans().GlyphAdvance(nil, glyph, units, 0); err == nil {
			width = vg.Length(a) / units
		}
	}
	advances.Store(r, width)
	return width
}

// measure returns the width of the widest line.
func measure(lines string, size vg.Length) vg.Length {
	var widest vg.Length
	for line := range strings.SplitSeq(lines, "\n") {
		var width vg.Length
		for _, r := range line {
			width += advance(r)
		}
		widest = max(widest, width*size)
	}
	return widest
}

func height(lines string, size vg.Length) vg.Length {
	return vg.Length(1+strings.Count(lines, "\n")) * leading * size
}

// drawable writes a character that the font lacks as its code point, so that it
// does not vanish.
func drawable(label string) string {
	var b strings.Builder
	for _, r := range norm.NFC.String(table.OneLine(label)) {
		if advance(r) < 0 {
			fmt.Fprintf(&b, "[U+%04X]", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// wrap breaks a label into lines no wider than width: at spaces if it can, then
// after punctuation, then anywhere. It reports whether every word stayed whole.
func wrap(label string, size, width vg.Length) (wrapped string, whole bool) {
	fits := func(line string) bool { return measure(line, size) <= width }
	var lines []string
	whole = true
	for _, line := range table.Wrap(drawable(label), fits) {
		for !fits(line) {
			cut := 0
			for i := range line {
				if cut > 0 && !fits(line[:i]) {
					break
				}
				cut = i
			}
			if cut == 0 {
				break
			}
			if i := strings.LastIndexAny(line[:cut], "_-/|.,"); i > 0 {
				cut = i + 1
			}
			lines, line, whole = append(lines, line[:cut]), line[cut:], false
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), whole
}

func wrapped(label string, size, width vg.Length) string {
	lines, _ := wrap(label, size, width)
	return lines
}

// A typesetter is gonum's plain text handler with even leading and without
// kerning, which the PDF does not apply.
type typesetter struct{ text.Plain }

func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: (leading - descent) * f.Size, Descent: descent * f.Size, Height: leading * f.Size}
}

func (t typesetter) Box(line string, f font.Font) (width, height, depth vg.Length) {
	e := t.Extents(f)
	return measure(line, f.Size), e.Ascent, e.Descent
}

// Draw puts the last baseline at the foot of the box, as gonum's axes expect.
func (t typesetter) Draw(c vg.Canvas, lines string, style text.Style, at vg.Point) {
	size := style.Font.Size
	c.SetColor(style.Color)
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = vg.Point{}
	}
	y := at.Y + height(lines, size)*vg.Length(1+style.YAlign)
	for line := range strings.SplitSeq(lines, "\n") {
		if y -= leading * size; line != "" {
			c.FillString(font.Face{Font: style.Font, Face: sans()}, vg.Point{X: at.X + vg.Length(style.XAlign)*measure(line, size), Y: y}, line)
		}
	}
}

func textStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: color.Black, Font: font.From(typeface, size), XAlign: x, YAlign: y, Handler: typesetter{}}
}

// write draws lines whose box, descenders included, is aligned on a point.
func write(c draw.Canvas, style text.Style, x, y vg.Length, lines string) {
	if style.Rotation == 0 {
		y += descent * style.Font.Size
	} else {
		x -= descent * style.Font.Size
	}
	style.Handler.Draw(c, lines, style, vg.Point{X: x, Y: y})
}
