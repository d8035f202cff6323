// Package catalogue knows the corpora that the shipped experiments read: what
// they are, where they come from, and how to recognise them on disk.
//
// A corpus is a folder or a zip, and is read through io/fs, so the two are the
// same thing. A release is identified by the contents of the files that are
// read, never by an archive's hash: archives of one release differ in their top
// folder, their compression and the files that nobody reads.
package catalogue

import (
	"fmt"
	"slices"
	"strings"
)

// Sample is the name of the corpus that is built into the program.
const Sample = "sample"

// A Corpus is an entry of the catalogue.
type Corpus struct {
	Name     string
	Title    string
	Licence  string
	Terms    string // what a user must accept before it is fetched; empty if it is openly licensed
	Size     int64  // bytes in the files that are read; zero if that was never measured
	Credit   string // the authors and year of Citation
	Citation string // BibTeX
	Origin   Origin
	Files    []string // patterns of the files that are read; each must match
	Digest   string   // of the known release; empty if none is recorded

	// Folders are patterns for the name of its folder, or of its zip without
	// ".zip". The first is the name under which it is fetched.
	Folders []string
	// SharesArchive names the corpus whose digest vouches for the archive that
	// holds both.
	SharesArchive string
}

// An Origin is a place in a GitHub repository, at one commit.
type Origin struct {
	Repository string
	Commit     string
	Folder     string // where the corpus's files lie, if not at the top
	Zip        string // the path of a zip that holds them, if they are not loose
}

// Open reports whether the corpus is openly licensed.
func (c *Corpus) Open() bool { return c.Terms == "" }

// Fetchable reports whether the corpus has a public source.
func (c *Corpus) Fetchable() bool { return c.Origin.Repository != "" }

// Corpora returns the catalogue, in the order in which it is listed.
func Corpora() []Corpus { return slices.Clone(corpora) }

// Names returns the names of the corpora.
func Names() []string {
	names := make([]string, len(corpora))
	for i, c := range corpora {
		names[i] = c.Name
	}
	return names
}

// Lookup returns the entry of that name.
func Lookup(name string) (Corpus, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return Corpus{}, fmt.Errorf("the catalogue has no corpus %q; it has %s", name, strings.Join(Names(), ", "))
	}
	return corpora[i], nil
}
