package plot

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image/png"
	"maps"
	"slices"
	"sync"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"reprise/reports/table"
)

const dotsPerInch = 200

// PNG draws the plot for slides and web pages.
func (p *Plot) PNG() ([]byte, error) {
	f := p.figure()
	c := vgimg.NewWith(vgimg.UseWH(p.Size, f.height), vgimg.UseDPI(dotsPerInch))
	f.draw(draw.New(c))
	var b bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, c.Image())
	return b.Bytes(), err
}

// PDF draws the plot with its font embedded.
func (p *Plot) PDF() ([]byte, error) {
	f := p.figure()
	c := newPDF(p.Size, f.height)
	f.drawOnWhite(draw.NewCanvas(c, p.Size, f.height))
	var b bytes.Buffer
	err := c.doc.Output(&b)
	return b.Bytes(), err
}

// SVG draws the plot with the characters that it uses embedded as a font. The
// whole font, which vgsvg would embed, is half a megabyte.
func (p *Plot) SVG() ([]byte, error) {
	f := p.figure()
	c := letterCollector{vgsvg.New(p.Size, f.height), map[rune]bool{}}
	f.drawOnWhite(draw.New(c))
	var b bytes.Buffer
	if _, err := c.WriteTo(&b); err != nil {
		return nil, err
	}
	head := fmt.Sprintf(`<title>%s</title>
<style>@font-face{font-family:Plot;src:url(data:font/ttf;base64,%s)}
text{font-family:Plot,"Liberation Sans",Arial,sans-serif!important;font-kerning:none;text-rendering:geometricPrecision}</style>
<g `, html.EscapeString(table.OneLine(p.Caption)), subset(string(slices.Sorted(maps.Keys(c.beyondASCII)))))
	return bytes.Replace(b.Bytes(), []byte("<g "), []byte(head), 1), nil
}

type letterCollector struct {
	*vgsvg.Canvas
	beyondASCII map[rune]bool
}

func (c letterCollector) FillString(f font.Face, at vg.Point, line string) {
	for _, r := range line {
		if r > '~' {
			c.beyondASCII[r] = true
		}
	}
	c.Canvas.FillString(f, at, line)
}

var subsets sync.Map // of further characters to a font in base 64

// subset returns a font with ASCII and some further characters.
func subset(further string) string {
	if known, ok := subsets.Load(further); ok {
		return known.(string)
	}
	letters := further
	for r := ' '; r <= '~'; r++ {
		letters += string(r)
	}
	// fpdf writes into the font that it is given.
	encoded := base64.StdEncoding.EncodeToString(fpdf.UTF8CutFont(bytes.Clone(fontData), letters))
	subsets.Store(further, encoded)
	return encoded
}
