package catalogue

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"reprise/data"
)

// A Fetcher downloads corpora into its data folder, through the proxy that the
// environment names, if any.
type Fetcher struct {
	Finder
	// Mirror is the address of a data folder that is served over HTTP, to be
	// used instead of the pinned sources. It need not be trusted: what it sends
	// is checked like any download.
	Mirror   string
	Accepted []string       // the corpora whose terms the user accepts
	Progress func(Progress) // may be nil
}

// Progress is the state of one file's download.
type Progress struct {
	File        string
	Done, Total int64 // bytes; Total is -1 if the server does not say
	Retry       error // why the download is about to be tried again, if it is
}

// Unaccepted is the error for a corpus whose terms the user has not accepted.
type Unaccepted struct{ Corpus Corpus }

func (e *Unaccepted) Error() string {
	return fmt.Sprintf("%s is not openly licensed. %s To accept, run `%s`", e.Corpus.Name, e.Corpus.Terms, e.Corpus.FetchCommand())
}

// FetchCommand returns the command that fetches the corpus and accepts its terms.
func (c *Corpus) FetchCommand() string {
	if c.Open() {
		return "reprise data fetch " + c.Name
	}
	return "reprise data fetch " + c.Name + " --accept " + c.Name
}

// Fetch downloads a corpus, unless a copy is already there. Nothing is put in
// place until it is whole and has the known release's contents, and nothing is
// ever overwritten. An interrupted download resumes at the next call.
func (f Fetcher) Fetch(ctx context.Context, name string) (data.Source, error) {
	source, err := f.Find(name)
	if missing, ok := errors.AsType[*Missing](err); ok && missing.Corpus.Fetchable() {
		return f.fetch(ctx, missing.Corpus)
	}
	return source, err
}

func (f Fetcher) fetch(ctx context.Context, c Corpus) (data.Source, error) {
	if !c.Open() && !slices.Contains(f.Accepted, c.Name) {
		return data.Source{}, &Unaccepted{c}
	}
	if f.DataDir == "" {
		return data.Source{}, errors.New("name the folder to fetch into with --data-dir")
	}
	entry, parts, err := c.parts(f.Mirror)
	if err != nil {
		return data.Source{}, err
	}
	// Staging on the same file system makes the last step one rename.
	staging := filepath.Join(f.DataDir, ".partial", c.Folders[0])
	if err := os.MkdirAll(filepath.Dir(staging), 0o777); err != nil {
		return data.Source{}, err
	}
	lock := flock.New(staging+".lock", flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return data.Source{}, err
	}
	defer lock.Close()
	if source, err := f.find(c); err == nil {
		return source, nil // whoever held the lock has fetched it
	}
	target := filepath.Join(f.DataDir, entry)
	if _, err := os.Lstat(target); err == nil {
		return data.Source{}, fmt.Errorf("%s is in the way and does not hold all of %s; move it, and fetch again", target, c.Name)
	}
	if err := f.stage(ctx, c, parts, staging); err != nil {
		return data.Source{}, fmt.Errorf("fetching %s: %w", c.Name, err)
	}
	if err := os.Rename(filepath.Join(staging, entry), target); err != nil {
		return data.Source{}, err
	}
	if err := os.RemoveAll(staging); err != nil {
		return data.Source{}, err
	}
	return f.find(c)
}

// stage fills a data folder of its own with the corpus, and checks it. Wrong
// contents get a second try from nothing, since the fault may lie in what an
// earlier call left.
func (f Fetcher) stage(ctx context.Context, c Corpus, parts []part, staging string) error {
	var wrong error
	for range 2 {
		if wrong != nil {
			f.report(Progress{File: c.Name, Retry: wrong})
		}
		for _, p := range parts {
			if err := f.download(ctx, p, filepath.Join(staging, filepath.FromSlash(p.name))); err != nil {
				return err
			}
		}
		if wrong = verify(c, staging); wrong == nil {
			return nil
		}
		if err := os.RemoveAll(staging); err != nil {
			return err
		}
	}
	return fmt.Errorf("%s sent something other than the known release, so nothing was kept: %w", parts[0].address.Host, wrong)
}

func verify(c Corpus, staging string) error {
	source, err := Finder{DataDir: staging}.find(c)
	if missing, ok := errors.AsType[*Missing](err); ok {
		return errors.New(strings.Join(missing.Partial, "; "))
	}
	switch {
	case err != nil:
		return err
	case c.SharesArchive != "":
		other, err := Lookup(c.SharesArchive)
		if err != nil {
			return err
		}
		return verify(other, staging)
	case !source.Known:
		return fmt.Errorf("its digest is %s, not %s", source.Digest, c.Digest)
	}
	return nil
}

func (f Fetcher) report(p Progress) {
	if f.Progress != nil {
		f.Progress(p)
	}
}

// CheckMirror says what is wrong with the mirror's address, if anything.
func (f Fetcher) CheckMirror() (err error) {
	if f.Mirror != "" {
		_, err = parseMirror(f.Mirror)
	}
	return err
}

func parseMirror(mirror string) (*url.URL, error) {
	base, err := url.Parse(mirror)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("the mirror must be an address that starts with https:// or http://; for a folder on this machine, use --data-dir")
	}
	return base, nil
}

// A part is one file to download.
type part struct {
	address *url.URL
	name    string // within a data folder; always the catalogue's, never the server's
}

// parts returns the folder or zip that the corpus becomes, and the files that
// make it up. A few loose files are fetched one by one, which spares the rest of
// their repository.
func (c *Corpus) parts(mirror string) (entry string, parts []part, err error) {
	o := c.Origin
	raw := &url.URL{Scheme: "https", Host: "raw.githubusercontent.com", Path: path.Join("/", o.Repository, o.Commit)}
	entry = c.Folders[0] + ".zip"
	switch {
	case o.Zip != "":
		parts = []part{{raw.JoinPath(o.Zip), entry}}
	case strings.Contains(strings.Join(c.Files, ""), "*"):
		parts = []part{{&url.URL{Scheme: "https", Host: "codeload.github.com", Path: path.Join("/", o.Repository, "zip", o.Commit)}, entry}}
	default:
		entry = c.Folders[0]
		for _, file := range c.Files {
			parts = append(parts, part{raw.JoinPath(o.Folder, file), path.Join(entry, file)})
		}
	}
	if mirror == "" {
		return entry, parts, nil
	}
	base, err := parseMirror(mirror)
	if err != nil {
		return "", nil, err
	}
	for i := range parts {
		parts[i].address = base.JoinPath(parts[i].name)
	}
	return entry, parts, nil
}
