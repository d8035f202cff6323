package data

import (
	"embed"
	"io/fs"
	"path"
	"path/filepath"
)

// Code is the source of this package and its subpackages, from which the
// runner derives the keys of the steps that use them.
//
//go:embed *
var Code embed.FS

// A Source is a corpus of the catalogue, as found on this machine. Only its
// digest enters a step's key.
type Source struct {
	Digest string // of the contents of the files that are read

	Name     string `key:"-"`
	Title    string `key:"-"`
	Licence  string `key:"-"`
	Citation string `key:"-"` // BibTeX
	Open     bool   `key:"-"` // its sentences may be shown in a report
	Sample   bool   `key:"-"` // the embedded, model-labelled sample
	Known    bool   `key:"-"` // the digest is that of the known release
	Path     string `key:"-"` // the folder or zip, for messages
	FS       fs.FS  `key:"-"`
}

// File returns one file of the corpus by its slash-separated name.
func (s Source) File(name string) File {
	return File{
		Digest: s.Digest,
		Name:   path.Clean(name),
		Path:   filepath.Join(s.Path, filepath.FromSlash(name)),
		FS:     s.FS,
	}
}
