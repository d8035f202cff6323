package plot

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

var gallery = flag.String("gallery", "", "a folder to draw the test plots into")

var (
	shortNames = strings.Fields("Rule CRF Words Chunks Tags Paths Both None Rare All Seen Core")
	longNames  = []string{
		"a_b & 50% #1", "<b>", "=1+1", "Müller κ Łódź", "Log-linear embedding with dependents and paths, refitted",
		"a_name_without_any_spaces_that_goes_on_and_on", "WSABIE (128 dimensions)", `back\slash (x)`, "中文",
		"Punyakanok et al. (2008), combined", "Extended CRF", "N-gram and position CRF",
	}
)

func example(form Form, size Size, names []string) *Plot {
	p := &Plot{
		Caption: "A <caption>", Form: form, Size: size, Legend: "System",
		X: Axis{Title: "Share of the training data (%)"}, Y: Axis{Title: "F1 on test (%)", Digits: 2},
		Notes: []string{"The sample corpus is model-labelled, and this note is long enough to need a second line in a column."},
	}
	p.Groups = append([]string{"Total"}, names[:min(6, len(names))]...)
	for i, name := range names {
		s := Series{Name: name}
		for k := range p.Groups {
			y := 40 + 3*float64(i) + 20*math.Sqrt(float64(k))/float64(1+i%3)
			point := Point{X: 100 * float64(k+1) / float64(len(p.Groups)), Y: y, Low: y - 3, High: y + 2, Shade: y / 130, Framed: i+k == 0}
			switch {
			case i == 1 && k == 1:
				point = At(point.X, math.NaN())
				point.Word = "undefined"
			case form == Effects:
				point.Y, point.Low, point.High = y/10-6, y/10-7, y/10-5
			case form == Scatter:
				point = At(y+float64(5*k-10), y)
			}
			s.Points = append(s.Points, point)
		}
		p.Series = append(p.Series, s)
	}
	return p
}

func eachExample(t *testing.T, f func(t *testing.T, p *Plot)) {
	for form, formName := range []string{"bars", "effects", "lines", "scatter", "heat"} {
		for _, size := range []Size{Column, Page} {
			for i, names := range [][]string{shortNames[:2], shortNames, longNames[3:5], longNames} {
				p := example(Form(form), size, names)
				p.Name = fmt.Sprintf("%s-%.0f-%d", formName, size, i)
				t.Run(p.Name, func(t *testing.T) { f(t, p) })
			}
		}
	}
}

// textBoxes records where text lands. Text is either level, or upended about a point.
type textBoxes struct {
	recorder.Canvas
	pivot *vg.Point
	lines []string
	boxes []vg.Rectangle
}

func (c *textBoxes) Translate(to vg.Point) { c.pivot = &to }
func (c *textBoxes) Pop()                  { c.pivot = nil }

func (c *textBoxes) FillString(f font.Face, at vg.Point, line string) {
	r := box(at.X, at.Y-0.2*f.Font.Size, at.X+f.Width(line), at.Y+0.75*f.Font.Size)
	if p := c.pivot; p != nil {
		r = box(p.X-r.Min.Y, p.Y+r.Min.X, p.X-r.Max.Y, p.Y+r.Max.X)
	}
	c.lines, c.boxes = append(c.lines, line), append(c.boxes, r)
}

func TestNoTextOverlapsOrIsClipped(t *testing.T) {
	eachExample(t, func(t *testing.T, p *Plot) {
		f, c := p.figure(), &textBoxes{}
		f.draw(draw.NewCanvas(c, p.Size, f.height))
		for i, a := range c.boxes {
			if a.Min.X < 0 || a.Min.Y < 0 || a.Max.X > p.Size || a.Max.Y > f.height {
				t.Errorf("%q is clipped", c.lines[i])
			}
			for k, b := range c.boxes[:i] {
				if a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y {
					t.Errorf("%q overlaps %q", c.lines[i], c.lines[k])
				}
			}
		}
		drawn := strings.ReplaceAll(strings.Join(c.lines, ""), " ", "")
		for _, label := range append(p.Notes, p.Series[0].Name, p.Series[len(p.Series)-1].Name) {
			if !strings.Contains(drawn, strings.ReplaceAll(label, " ", "")) {
				t.Errorf("%q is not drawn", label)
			}
		}
		if *gallery != "" {
			save(t, filepath.Join(*gallery, p.Name+".pdf"), p.PDF)
		}
	})
}

func save(t *testing.T, path string, render func() ([]byte, error)) []byte {
	t.Helper()
	content, err := render()
	if err = errors.Join(err, os.WriteFile(path, content, 0o666)); err != nil {
		t.Fatal(err)
	}
	return content
}

func TestSameBytesEveryTime(t *testing.T) {
	p, path := example(Lines, Column, longNames), filepath.Join(t.TempDir(), "plot")
	for format, render := range map[string]func() ([]byte, error){"svg": p.SVG, "pdf": p.PDF, "png": p.PNG} {
		first := save(t, path, render)
		subsets.Clear()
		if !bytes.Equal(first, save(t, path, render)) {
			t.Errorf("two %s files differ", format)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	p, dir := example(Bars, Page, longNames), t.TempDir()
	var inSVG strings.Builder
	for d := xml.NewDecoder(bytes.NewReader(save(t, filepath.Join(dir, "p.svg"), p.SVG))); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			inSVG.Write(text)
		}
	}
	check := func(format, text string) {
		for _, name := range append(longNames[:4:4], `back\slash (x)`, "[U+4E2D]") {
			if !strings.Contains(text, name) {
				t.Errorf("the %s lacks %q", format, name)
			}
		}
	}
	check("SVG", inSVG.String())
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	save(t, filepath.Join(dir, "p.pdf"), p.PDF)
	inPDF, err := exec.Command("pdftotext", "-raw", filepath.Join(dir, "p.pdf"), "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	check("PDF", string(inPDF))
}

func TestNumbers(t *testing.T) {
	p := example(Bars, Page, []string{"=A", "B"})
	p.Notes, p.X.Title = nil, "Category"
	want := "System,Category,F1 on test (%),F1 on test (%) low,F1 on test (%) high,Notes\n'=A,Total,40.00,37.00,42.00,\n"
	if got := p.Numbers().CSV(); !strings.HasPrefix(got, want) || !strings.Contains(got, "B,'=A,undefined,,,\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestFlatAndExtremeValues(t *testing.T) {
	for _, y := range []float64{0, 100, -3, 1e-12, 1e300} {
		for form := range Heat + 1 {
			p := &Plot{Form: form, Size: Column, Groups: []string{"g"}, Series: []Series{{Points: []Point{At(1, y)}}}}
			if svg, err := p.SVG(); err != nil || bytes.Contains(svg, []byte(",NaN")) {
				t.Errorf("form %d with the one value %g: %v", form, y, err)
			}
		}
	}
}

func BenchmarkRender(b *testing.B) {
	p := example(Bars, Page, shortNames[:6])
	for format, render := range map[string]func() ([]byte, error){"svg": p.SVG, "pdf": p.PDF, "png": p.PNG} {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				if _, err := render(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
