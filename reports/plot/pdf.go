package plot

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A pdfCanvas stands in for vgpdf's, which knows only the letters of Windows-1252
// and stamps each file with the time. It draws what this package needs: polygons
// and text. gonum counts y upwards, and fpdf downwards.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height float64
	alpha  uint8
}

func newPDF(width, height vg.Length) *pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	epoch := time.Unix(0, 0).UTC()
	doc.SetCreationDate(epoch)
	doc.SetModificationDate(epoch)
	doc.SetCatalogSort(true)
	doc.AddUTF8FontFromBytes("LiberationSans", "", bytes.Clone(fontData))
	doc.AddPage()
	return &pdfCanvas{doc: doc, height: height.Points(), alpha: 0xff}
}

func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	lengths := make([]float64, len(pattern))
	for i, l := range pattern {
		lengths[i] = l.Points()
	}
	c.doc.SetDashPattern(lengths, offset.Points())
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	n := color.NRGBAModel.Convert(colour).(color.NRGBA)
	r, g, b := int(n.R), int(n.G), int(n.B)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	if n.A != c.alpha {
		c.alpha = n.A
		c.doc.SetAlpha(float64(n.A)/0xff, "Normal")
	}
}

func (c *pdfCanvas) Rotate(radians float64) { c.doc.TransformRotate(radians*180/math.Pi, 0, c.height) }
func (c *pdfCanvas) Translate(by vg.Point)  { c.doc.TransformTranslate(by.X.Points(), -by.Y.Points()) }
func (c *pdfCanvas) Scale(x, y float64)     { c.doc.TransformScale(100*x, 100*y, 0, c.height) }
func (c *pdfCanvas) Push()                  { c.doc.TransformBegin() }
func (c *pdfCanvas) Stroke(p vg.Path)       { c.path(p, "D") }
func (c *pdfCanvas) Fill(p vg.Path)         { c.path(p, "F") }
func (c *pdfCanvas) Pop()                   { c.doc.TransformEnd() }

func (c *pdfCanvas) path(p vg.Path, style string) {
	for _, part := range p {
		x, y := part.Pos.X.Points(), c.height-part.Pos.Y.Points()
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetErrorf("plot: curves are not drawn in PDF")
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdfCanvas) FillString(f font.Face, at vg.Point, line string) {
	c.doc.SetFont("LiberationSans", "", f.Font.Size.Points())
	c.doc.Text(at.X.Points(), c.height-at.Y.Points(), line)
}

func (c *pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetErrorf("plot: images are not drawn in PDF")
}
