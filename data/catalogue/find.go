package catalogue

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"reprise/data"
	"reprise/data/sample"
)

// A Finder locates corpora on this machine. It is safe for concurrent use.
type Finder struct {
	DataDir string // holds the corpora, directly or as an nltk_data folder does
	MemoDir string // keeps digests from one run to the next; may be empty
}

// A Missing is the error for a corpus that is not on this machine.
type Missing struct {
	Corpus  Corpus
	DataDir string
	Partial []string // what was wrong with each folder or zip that had the right name
}

func (m *Missing) Error() string {
	folder := m.Corpus.Folders[0]
	where := fmt.Sprintf("is not in %s (looked there and under corpora/ for %s/ and %s.zip)", m.DataDir, folder, folder)
	switch {
	case m.DataDir == "":
		where = "was not found, since no data folder is set"
	case len(m.Partial) > 0:
		where = "is incomplete: " + strings.Join(m.Partial, "; ")
	}
	if !m.Corpus.Fetchable() {
		return fmt.Sprintf("the corpus %s %s. %s Put your copy in %s/ in the data folder, as %s",
			m.Corpus.Name, where, m.Corpus.Terms, folder, strings.Join(m.Corpus.Files, " and "))
	}
	return fmt.Sprintf("the corpus %s %s; get it with `reprise data fetch %s`, or point --data-dir at the folder that holds it",
		m.Corpus.Name, where, m.Corpus.Name)
}

// Find returns a corpus of the catalogue, or a [*Missing].
func (f Finder) Find(name string) (data.Source, error) {
	c, err := Lookup(name)
	if err != nil {
		return data.Source{}, err
	}
	if name == Sample {
		return sampleSource()
	}
	return f.find(c)
}

func (f Finder) find(c Corpus) (data.Source, error) {
	missing := &Missing{Corpus: c, DataDir: f.DataDir}
	var unknown []data.Source
	for _, place := range f.places(c) {
		found, err := open(c, place)
		if err != nil {
			missing.Partial = append(missing.Partial, err.Error())
			continue
		}
		digest, err := f.memoised(found)
		if err != nil {
			return data.Source{}, err
		}
		source := c.source(found, digest)
		if source.Known {
			return source, nil
		}
		unknown = append(unknown, source)
	}
	if len(unknown) == 0 {
		return data.Source{}, missing
	}
	return unknown[0], nil
}

func (c *Corpus) source(found *holding, digest string) data.Source {
	return data.Source{
		Digest: digest, Name: c.Name, Title: c.Title, Licence: c.Licence, Citation: c.Citation,
		Open: c.Open(), Known: digest == c.Digest, Path: found.path(), FS: found.fs,
	}
}

// places returns the folders and zips that are named like the corpus, a folder
// before its zip.
func (f Finder) places(c Corpus) []string {
	if f.DataDir == "" {
		return nil
	}
	var places []string
	for _, shelf := range []string{".", "corpora", "nltk_data/corpora", "packages/corpora"} {
		dir := filepath.Join(f.DataDir, shelf)
		entries, _ := os.ReadDir(dir) // a shelf that cannot be listed holds nothing
		for _, e := range entries {
			name, zipped := strings.CutSuffix(e.Name(), ".zip")
			named := slices.ContainsFunc(c.Folders, func(pattern string) bool {
				ok, _ := path.Match(pattern, name)
				return ok
			})
			if named && (zipped || !e.Type().IsRegular()) {
				places = append(places, filepath.Join(dir, e.Name()))
			}
		}
	}
	return places
}

// A holding is a corpus in a folder or a zip.
type holding struct {
	place  string // the folder or zip
	zipped bool
	root   string   // of the corpus within the place
	fs     fs.FS    // rooted there
	files  []string // those that are read, sorted
}

func (h *holding) path() string { return filepath.Join(h.place, filepath.FromSlash(h.root)) }

// open finds the corpus's files in a folder or zip: at the top or one folder
// down, as archives have them, and there or where its repository has them.
func open(c Corpus, place string) (*holding, error) {
	h := &holding{place: place}
	info, err := os.Stat(place)
	if err != nil {
		return nil, err
	}
	whole := os.DirFS(place)
	h.zipped = !info.IsDir()
	if h.zipped {
		if whole, err = openZip(place); err != nil {
			return nil, err
		}
	}
	entries, err := fs.ReadDir(whole, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	tops := []string{"."}
	for _, e := range entries {
		if !e.Type().IsRegular() {
			tops = append(tops, e.Name())
		}
	}
	nearest := c.Files
	for _, top := range tops {
		for _, h.root = range slices.Compact([]string{top, path.Join(top, c.Origin.Folder)}) {
			if h.fs, err = fs.Sub(whole, h.root); err != nil {
				return nil, fmt.Errorf("%s: %w", place, err)
			}
			var lacking []string
			h.files, lacking = match(h.fs, c.Files)
			if len(lacking) == 0 {
				return h, nil
			}
			if len(lacking) < len(nearest) {
				nearest = lacking
			}
		}
	}
	return nil, errors.New(place + " lacks " + strings.Join(nearest, " and "))
}

// match returns the files that the patterns match, sorted, and the patterns
// that match none.
func match(fsys fs.FS, patterns []string) (files, lacking []string) {
	for _, pattern := range patterns {
		names, _ := fs.Glob(fsys, pattern) // fails only for a malformed pattern
		if len(names) == 0 {
			lacking = append(lacking, pattern)
		}
		files = append(files, names...)
	}
	slices.Sort(files)
	return files, lacking
}

var sampleSource = sync.OnceValues(func() (data.Source, error) {
	c, err := Lookup(Sample)
	if err != nil {
		return data.Source{}, err
	}
	h := &holding{place: Sample, fs: sample.FS()}
	err = fs.WalkDir(h.fs, ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			h.files = append(h.files, name)
		}
		return err
	})
	if err != nil {
		return data.Source{}, err
	}
	c.Digest, err = h.digest()
	source := c.source(h, c.Digest)
	source.Sample = true
	return source, err
})
