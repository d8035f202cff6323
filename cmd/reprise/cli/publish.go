package cli

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"reprise/reports"
	"reprise/runner/cache"
	"reprise/runner/store"
	"reprise/systems/step"
)

// publish writes the experiments' reports in every format, and the index, and prints
// their tables.
func (a *app) publish(db *store.Store, names []string) error {
	stored, err := db.Experiments()
	if err != nil {
		return err
	}
	lines, texts := make([]reports.IndexLine, len(stored)), make([]string, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range stored {
		group.Go(func() error {
			r, err := a.render(db, name, slices.Contains(names, name))
			lines[i] = r.Line
			for k := range names {
				if names[k] == name {
					texts[k] = r.Text
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := reports.WriteIndex(a.out, lines); err != nil {
		return err
	}
	if _, err := io.WriteString(a.stdout, strings.Join(texts, "\n")); err != nil {
		return err
	}
	page := filepath.Join(a.out, "index.html")
	if len(names) == 1 {
		page = filepath.Join(a.out, names[0], "report.html")
	}
	fmt.Fprintln(a.stderr, "Report:", page)
	return nil
}

// A rendering is what a program made of an experiment's results. The last one is kept
// in the cache.
type rendering struct {
	Program, Results string
	Line             reports.IndexLine

	Files string // a listing of the folder; empty if only the line was made
	Text  string // the tables
}

// render returns an experiment's line of the index and, if whole is set, writes its files
// and returns its tables too. It repeats nothing that this program has done for these results.
func (a *app) render(db *store.Store, name string, whole bool) (rendering, error) {
	fingerprint, err := db.Fingerprint(name)
	if err != nil {
		return rendering{}, err
	}
	dir, kept := filepath.Join(a.out, name), cache.Cache{Dir: filepath.Join(a.cache().Dir, "renderings")}
	var last rendering
	now := rendering{Program: a.program, Results: fingerprint}
	// One that cannot be read or written only costs time.
	_, _, err = kept.Load(name, func(r io.Reader) (step.Value, error) { return nil, gob.NewDecoder(r).Decode(&last) })
	if err == nil && last.Program == now.Program && last.Results == now.Results && (!whole || last.Files != "" && last.Files == listing(dir)) {
		return last, nil
	}

	results, err := db.Results(name)
	if err != nil {
		return now, err
	}
	report, err := reports.New(results)
	if err != nil {
		return now, err
	}
	if now.Line = report.IndexLine(); whole {
		var text bytes.Buffer
		if err := cmp.Or(report.Write(dir), report.Print(&text, "text")); err != nil {
			return now, err
		}
		now.Files, now.Text = listing(dir), text.String()
	}
	// Another process may have changed the results meanwhile.
	if fingerprint, err = db.Fingerprint(name); err == nil && fingerprint == now.Results {
		_ = kept.Save(name, now, cache.Entry{})
	}
	return now, err
}

// programStamp changes when the executable is replaced, which may happen during a run.
func programStamp() string {
	if path, err := os.Executable(); err == nil {
		if info, err := os.Stat(path); err == nil {
			return version() + " " + describeFile(path, info)
		}
	}
	return rand.Text()
}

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
