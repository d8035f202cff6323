package reports

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reprise/reports/folder"
	"reprise/reports/ordered"
	"reprise/reports/page"
	"reprise/reports/results"
	"reprise/runner/store"
)

// A Publisher keeps an output folder in step with a database: a folder for each
// experiment's report, and the index.
type Publisher struct {
	DB    *store.Store
	Out   string
	Cache string // a folder for the renderings, which spare it from doing anything twice
}

// A Printout is what a terminal shows of a report.
type Printout struct {
	Tables  string
	Remarks []string // on plots that are left out
}

// A rendering is what this program made of an experiment's results.
type rendering struct {
	Program string
	Results string // a fingerprint of the experiment's, and of those that its tables and plots draw on
	Entry   page.Entry

	Files string // a listing of the folder; empty unless the whole report was written
	Printout
}

// Publish writes the reports of the named experiments in every format, and returns
// their printouts. It also writes the index, and every other report that has been
// written before and no longer matches the database, so that no file outlives its results.
//
// If a file of the user's is in the way, it writes all the others and returns the
// printouts together with a [folder.Conflict].
func (p Publisher) Publish(names ...string) ([]Printout, error) {
	stored, err := p.DB.Experiments()
	if err != nil {
		return nil, err
	}
	renderings, errs := make([]rendering, len(stored)), make([]error, len(stored))
	results.InParallel(len(stored), func(i int) { renderings[i], errs[i] = p.renderCurrent(stored[i], slices.Contains(names, stored[i])) })
	var entries []page.Entry
	for i, r := range renderings {
		if errs[i] != nil && !errors.As(errs[i], new(*folder.Conflict)) {
			return nil, errs[i]
		}
		entries = append(entries, r.Entry)
	}
	index, err := page.Index(entries)
	if err != nil {
		return nil, err
	}
	errs = append(errs, folder.Apply(p.Out, folder.Update{
		Files:  map[string][]byte{page.IndexName: index},
		Covers: func(name string) bool { return name == page.IndexName },
		Adopts: page.IsIndex,
	}))
	var printouts []Printout
	for _, name := range names {
		if i := slices.Index(stored, name); i >= 0 {
			printouts = append(printouts, renderings[i].Printout)
		}
	}
	return printouts, errors.Join(errs...)
}

// Refresh is like [Publisher.Publish] without names, but does nothing where no report
// has been written yet.
func (p Publisher) Refresh() error {
	stored, err := p.DB.Experiments()
	if err != nil || !slices.ContainsFunc(stored, func(name string) bool { return folder.Written(filepath.Join(p.Out, name)) }) {
		return err
	}
	_, err = p.Publish()
	return err
}

// renderCurrent renders again if another program changes the results meanwhile: that
// program may already have written its newer report. After a few attempts it must be
// in the middle of a run, and will write the report when it ends.
func (p Publisher) renderCurrent(name string, asked bool) (r rendering, err error) {
	const attempts = 3
	for range attempts {
		r, err = p.render(name, asked)
		if now, _ := p.fingerprint(name); now == r.Results || err != nil {
			break
		}
	}
	return r, err
}

// render returns an experiment's entry in the index. It writes the report if that is
// asked for, or if the files that are there show other results.
func (p Publisher) render(name string, asked bool) (rendering, error) {
	fingerprint, err := p.fingerprint(name)
	if err != nil {
		return rendering{}, err
	}
	dir, last := filepath.Join(p.Out, name), p.load(name)
	unchanged := last.Results == fingerprint
	if unchanged && last.Program == program && (!asked || last.Files != "" && last.Files == listing(dir)) {
		return last, nil
	}
	e, err := results.New(p.DB).Experiment(name)
	if err != nil {
		return rendering{}, err
	}
	now := rendering{Program: program, Results: fingerprint, Entry: page.NewEntry(e)}
	if asked || !unchanged && folder.Written(dir) {
		report := New(e)
		var tables strings.Builder
		err = cmp.Or(report.Print(&tables, "text"), report.Write(dir))
		now.Tables = tables.String()
		_, now.Remarks = report.charts()
		if err == nil {
			now.Files = listing(dir)
		}
	}
	if err == nil || errors.As(err, new(*folder.Conflict)) {
		p.save(name, now)
	}
	return now, err
}

func (p Publisher) fingerprint(name string) (string, error) {
	declaration, err := p.DB.Declaration(name)
	if err != nil {
		return "", err
	}
	var all string
	for _, experiment := range ordered.Union([]string{name}, declaration.Report.Experiments()) {
		fingerprint, err := p.DB.Fingerprint(experiment)
		if err != nil {
			return "", err
		}
		all += fingerprint
	}
	return all, nil
}

// load and save ignore errors: a rendering that cannot be read or written only costs time.
func (p Publisher) load(name string) rendering {
	var r rendering
	text, err := os.ReadFile(filepath.Join(p.Cache, name+".json"))
	if err != nil || json.Unmarshal(text, &r) != nil {
		return rendering{}
	}
	return r
}

func (p Publisher) save(name string, r rendering) {
	text, _ := json.Marshal(r)
	_ = os.MkdirAll(p.Cache, 0o777)
	_ = os.WriteFile(filepath.Join(p.Cache, name+".json"), text, 0o666) // half a file is no JSON, and is not loaded
}

// program tells this executable from others. It is taken at the start, since the
// file may be replaced during a run.
var program = func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return rand.Text()
	}
	return describeFile(path, info)
}()

// listing changes whenever a file of a folder does.
func listing(dir string) string {
	var list strings.Builder
	_ = filepath.Walk(dir, func(path string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			list.WriteString(describeFile(path, info))
		}
		return err
	})
	return list.String()
}

func describeFile(path string, info os.FileInfo) string {
	return fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
}

// Remove removes the files of an experiment's report that are as they were written.
func Remove(out, experiment string) error { return folder.Remove(filepath.Join(out, experiment)) }
