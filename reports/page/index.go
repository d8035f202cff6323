package page

import (
	"bytes"
	"net/url"

	"reprise/reports/results"
)

// IndexName is the name of the index in the output folder.
const IndexName = "index.html"

// An Entry is what the index says of an experiment.
type Entry struct {
	Name, Title, Link, Task string
	Runs                    int
	Opening                 Opening
}

// NewEntry returns an experiment's entry in the index.
func NewEntry(e *results.Experiment) Entry {
	return Entry{
		Name: e.Name, Title: e.Title, Link: "./" + url.PathEscape(e.Name) + "/" + FileName,
		Task: e.Task, Runs: len(e.Runs), Opening: newOpening(e),
	}
}

// Index returns the page that links to each experiment's page.
func Index(entries []Entry) ([]byte, error) {
	return execute("index.html", struct {
		assets
		Experiments []Entry
	}{Experiments: entries})
}

// IsIndex recognises an index by its head. The first release kept no record of having
// written one.
func IsIndex(content []byte) bool {
	return bytes.Contains(content, []byte(`content="default-src 'none'; img-src data:; font-src data:;`)) &&
		bytes.Contains(content, []byte("</style>\n<title>Experiments</title>"))
}
