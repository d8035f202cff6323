// Package code digests the source that computes a step, so that a change to a
// learner invalidates its results without anyone bumping a number.
//
// The digest of one of our packages covers its tokens and those of every package
// that it imports; comments, layout and tests do not count. A released module
// counts by its version. A package whose source is not at hand, such as a model
// in a user's program, counts by the bytes of the whole executable.
package code

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"hash"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
)

// Trees maps an import path to the source of that package and of those below it.
type Trees map[string]fs.FS

// A Digester remembers the digests of packages. It is not safe for concurrent use.
type Digester struct {
	trees   Trees
	digests map[string]string
}

// New returns a digester for the given source.
func New(trees Trees) *Digester { return &Digester{trees: trees, digests: map[string]string{}} }

// Digest returns the digest of a package and of all that it imports.
func (d *Digester) Digest(pkg string) string {
	digest, ok := d.digests[pkg]
	if !ok {
		if digest, ok = d.ours(pkg); !ok {
			digest = foreign(pkg)
		}
		d.digests[pkg] = digest
	}
	return digest
}

func (d *Digester) ours(pkg string) (string, bool) {
	for root, tree := range d.trees {
		rest, ok := strings.CutPrefix(pkg+"/", root+"/")
		if !ok {
			continue
		}
		dir := path.Clean("./" + rest)
		entries, err := fs.ReadDir(tree, dir)
		if err != nil {
			return "", false
		}
		h := sha256.New()
		for _, entry := range entries {
			name := entry.Name()
			if entry.IsDir() || strings.HasSuffix(name, "_test.go") || strings.ContainsAny(name[:1], "._#") || strings.HasSuffix(name, "~") {
				continue
			}
			text, err := fs.ReadFile(tree, path.Join(dir, name))
			if err != nil {
				return "", false
			}
			if strings.HasSuffix(name, ".go") {
				d.addGo(h, text)
			} else {
				h.Write(text)
			}
		}
		return hex.EncodeToString(h.Sum(nil)), true
	}
	return "", false
}

func (d *Digester) addGo(h hash.Hash, text []byte) {
	files := token.NewFileSet()
	if header, err := parser.ParseFile(files, "", text, parser.ImportsOnly); err == nil {
		for _, spec := range header.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			fmt.Fprintln(h, d.Digest(imported))
		}
	}
	var s scanner.Scanner
	s.Init(files.AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	tokens := make([]byte, 0, len(text))
	for {
		switch _, kind, literal := s.Scan(); {
		case kind == token.EOF:
			h.Write(tokens)
			return
		case kind != token.COMMENT || strings.HasPrefix(literal, "//go:"):
			tokens = append(append(append(tokens, byte(kind)), literal...), 0)
		}
	}
}

var build = sync.OnceValue(func() *debug.BuildInfo {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info
	}
	return &debug.BuildInfo{}
})

// foreign digests a package that is not ours. The standard library counts for nothing.
func foreign(pkg string) string {
	var module *debug.Module
	for _, m := range append([]*debug.Module{&build().Main}, build().Deps...) {
		if strings.HasPrefix(pkg+"/", m.Path+"/") && (module == nil || len(m.Path) > len(module.Path)) {
			module = m
		}
	}
	switch {
	case module == nil && pkg != "main":
		return ""
	case module != nil && module != &build().Main && module.Replace == nil && module.Sum != "":
		return module.Path + "@" + module.Version
	}
	return Executable()
}

// Executable returns the digest of the running program.
var Executable = sync.OnceValue(func() string {
	h := sha256.New()
	name, err := os.Executable()
	if err == nil {
		var f *os.File
		if f, err = os.Open(name); err == nil {
			defer f.Close()
			_, err = io.Copy(h, f)
		}
	}
	if err != nil {
		// Without a digest nothing may be reused.
		return rand.Text()
	}
	return hex.EncodeToString(h.Sum(nil))
})
