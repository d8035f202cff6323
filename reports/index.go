package reports

import (
	"net/url"
	"os"
)

// An IndexLine is what index.html says of an experiment.
type IndexLine struct {
	Name, Title, Link, Task, Summary string
	Runs                             int
	Warnings                         []string
}

// IndexLine reads no outcomes.
func (r *Report) IndexLine() IndexLine {
	l := IndexLine{r.Name, r.Title, "./" + url.PathEscape(r.Name) + "/" + pageName, r.Task, "", len(r.results.Runs), r.warnings()}
	if judgements := r.judgeAll(); judgements != nil {
		l.Summary = r.summary(judgements)
	}
	return l
}

// WriteIndex writes index.html, which links to each experiment's page.
func WriteIndex(outDir string, lines []IndexLine) error {
	page, err := execute("index.html", struct {
		assets
		Experiments []IndexLine
	}{Experiments: lines})
	if err != nil {
		return err
	}
	return inFolder(outDir, func(root *os.Root) error { return replace(root, "index.html", page) })
}
