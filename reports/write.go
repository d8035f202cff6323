package reports

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"reprise/reports/folder"
	"reprise/reports/ordered"
	"reprise/reports/page"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/reports/thesis"
)

// Formats are the formats that [Report.Write] takes.
var Formats = slices.Concat(table.PrintFormats, []string{"html", "svg", "pdf", "png"})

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
//	tabulars/NAME.tex the bare tabular
//	plots/NAME.*      svg, pdf and png, with their numbers as csv
//	macros.tex        every figure, for the prose of a thesis
//	notes.tex         what the tables withhold, if any do
//	references.bib    the corpora and the methods
//
// It removes the files that it once wrote and no longer would. It leaves alone what
// it did not write, and returns a [folder.Conflict] if that is in the way.
func (r *Report) Write(dir string, formats ...string) error {
	if unknown := ordered.Without(formats, Formats...); len(unknown) > 0 {
		return fmt.Errorf("cannot write %q; the formats are %s", unknown[0], strings.Join(Formats, ", "))
	}
	wants := func(some ...string) bool {
		return formats == nil || slices.ContainsFunc(some, func(format string) bool { return slices.Contains(formats, format) })
	}
	covers := func(name string) bool {
		return wants(formatOf(name)) || wants("svg", "pdf", "png") && path.Dir(name) == "plots" && formatOf(name) == "csv"
	}
	files := r.tableFiles()
	if wants("html", "svg", "pdf", "png", "csv") {
		files = append(files, r.plotFiles()...)
	}
	files = slices.DeleteFunc(files, func(f file) bool { return !covers(f.name) })

	contents, errs := make([][]byte, len(files)), make([]error, len(files))
	results.InParallel(len(files), func(i int) { contents[i], errs[i] = files[i].content() })
	update := folder.Update{Files: map[string][]byte{}, Covers: covers}
	for i, f := range files {
		if errs[i] != nil {
			return fmt.Errorf("%s: %w", f.name, errs[i])
		}
		update.Files[f.name] = contents[i]
	}
	if err := r.experiment.Err(); err != nil {
		return err
	}
	return folder.Apply(dir, update)
}

func (r *Report) tableFiles() []file {
	files := []file{
		textFile("macros.tex", func() string { return thesis.Macros(r.experiment, r.tables()) }),
		textFile("references.bib", func() string { return thesis.Bibliography(r.experiment) }),
	}
	if notes := thesis.Notes(r.tables()); notes != "" {
		files = append(files, textFile("notes.tex", func() string { return notes }))
	}
	for _, t := range r.tables() {
		name := "tables/" + t.Name
		files = append(files,
			textFile(name+".txt", t.Text), textFile(name+".md", t.Markdown), textFile(name+".csv", t.CSV),
			textFile(name+".tex", t.LaTeX), textFile("tabulars/"+t.Name+".tex", t.Tabular),
			file{name + ".json", func() ([]byte, error) {
				var b bytes.Buffer
				err := table.EncodeJSON(&b, t.Table)
				return b.Bytes(), err
			}})
	}
	return files
}

// plotFiles includes the page, which holds the plots.
func (r *Report) plotFiles() []file {
	var files []file
	charts, remarks := r.charts()
	for _, c := range charts {
		name := "plots/" + c.Name
		files = append(files, file{name + ".png", c.PNG}, file{name + ".pdf", c.PDF}, file{name + ".svg", c.SVG},
			textFile(name+".csv", func() string { return c.Numbers().CSV() }))
	}
	content := page.Content{Tables: r.tables(), Charts: charts, Remarks: remarks}
	return append(files, file{page.FileName, func() ([]byte, error) { return page.Render(r.experiment, content) }})
}
