package reports

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"reprise/reports/plot"
)

// Formats are the formats that Write takes.
var Formats = slices.Concat(PrintFormats, []string{"html", "svg", "pdf", "png"})

// A file is one output, made only if its format is wanted.
type file struct {
	name    string // slash-separated, within the report's folder
	content func() ([]byte, error)
}

func textFile(name string, render func() string) file {
	return file{name, func() ([]byte, error) { return []byte(render()), nil }}
}

// formatOf returns the format that a file belongs to.
func formatOf(name string) string {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return cmp.Or(map[string]string{"txt": "text", "bib": "tex"}[extension], extension)
}

// Write writes the report into dir in some formats, or in all if none is named:
//
//	report.html       everything on one page
//	tables/NAME.*     txt, md, tex, csv and json
//	plots/NAME.*      svg, pdf and png, with their numbers as csv
//	macros.tex        every figure, for the prose of a thesis
//	references.bib    the corpora and the methods
//
// It removes the files that it once wrote and no longer would, unless they have
// been changed since.
func (r *Report) Write(dir string, formats ...string) error {
	for _, format := range formats {
		if !slices.Contains(Formats, format) {
			return fmt.Errorf("cannot write %q; the formats are %s", format, strings.Join(Formats, ", "))
		}
	}
	formats = pick(formats, true, Formats)
	wants := func(some ...string) bool {
		return slices.ContainsFunc(some, func(format string) bool { return slices.Contains(formats, format) })
	}
	files := r.tableFiles()
	if wants("html", "svg", "pdf", "png", "csv") {
		files = append(files, r.plotFiles()...)
	}
	pictures := wants("svg", "pdf", "png")
	covered := func(name string) bool {
		return wants(formatOf(name)) || pictures && path.Dir(name) == "plots" && formatOf(name) == "csv"
	}
	files = slices.DeleteFunc(files, func(f file) bool { return !covered(f.name) })

	contents, jobs := make([][]byte, len(files)), make([]func(), len(files))
	for i, f := range files {
		jobs[i] = func() {
			var err error
			if contents[i], err = f.content(); err != nil {
				r.fail(fmt.Errorf("%s: %w", f.name, err))
			}
		}
	}
	if inParallel(jobs); r.err != nil {
		return r.err
	}
	return updateFolder(dir, files, contents, covered)
}

func (r *Report) tableFiles() []file {
	files := []file{textFile("macros.tex", r.macros), textFile("references.bib", r.bibliography)}
	for _, t := range r.tables() {
		name := "tables/" + t.Name
		files = append(files,
			textFile(name+".txt", t.Text), textFile(name+".md", t.Markdown), textFile(name+".tex", t.LaTeX), textFile(name+".csv", t.CSV),
			file{name + ".json", func() ([]byte, error) {
				var b bytes.Buffer
				err := encodeJSON(&b, t.Table)
				return b.Bytes(), err
			}})
	}
	return files
}

// A drawnPlot is drawn once for its file and for the page.
type drawnPlot struct {
	*plot.Plot
	svg func() ([]byte, error)
}

// plotFiles includes the page, which holds the plots.
func (r *Report) plotFiles() []file {
	var files []file
	var drawn []drawnPlot
	plots, remarks := r.buildPlots()
	for _, p := range plots {
		d, name := drawnPlot{p, sync.OnceValues(p.SVG)}, "plots/"+p.Name
		drawn = append(drawn, d)
		files = append(files, file{name + ".png", p.PNG}, file{name + ".pdf", p.PDF}, file{name + ".svg", d.svg},
			textFile(name+".csv", func() string { return p.Numbers().CSV() }))
	}
	return append(files, file{pageName, func() ([]byte, error) { return r.page(drawn, remarks) }})
}
