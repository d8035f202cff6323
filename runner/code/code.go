// Package code digests the source that a step can run, so that a change to a learner
// redoes that learner's results, and nothing else, without anyone raising a number.
//
// The digest covers declarations, found as a linker finds them. It starts from the types
// of the step's fields and from the method Compute. A declaration reaches every other one
// that it names. A method is reached once its type is, and reached code calls any method
// of that name. So a fit reaches its model's Fit, but not Predict or a reader.
// A method that takes a planner is never reached: all that it decides is in the step's fields.
//
// Comments, layout, help texts and tests do not count. A released module counts by its
// version. A package whose source is not at hand, such as a model in a user's program,
// counts by the bytes of the whole executable.
package code

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
)

// calledFromOutside lists the methods that are called by code which is not reached: by the
// runner, or by the standard library through an interface.
var calledFromOutside = strings.Fields(`Compute
	Error Unwrap Is As String GoString Format
	Read ReadAt ReadByte ReadFrom ReadRune Write WriteByte WriteString WriteTo Seek Close Open Stat ReadDir
	Len Less Swap Push Pop Uint64 Reset Transform
	MarshalBinary UnmarshalBinary MarshalText UnmarshalText MarshalJSON UnmarshalJSON GobEncode GobDecode`)

// Trees maps an import path to the source of that package and of those below it.
type Trees map[string]fs.FS

// find returns the tree and the folder of one of our packages, and nil for any other.
func (t Trees) find(importPath string) (fs.FS, string) {
	for root, tree := range t {
		if rest, ok := strings.CutPrefix(importPath+"/", root+"/"); ok {
			return tree, path.Clean("./" + rest)
		}
	}
	return nil, ""
}

// A Name is a declaration's package and identifier.
type Name struct{ Package, Identifier string }

// A Digester remembers the source that it has read. It is not safe for concurrent use.
type Digester struct {
	trees    Trees
	packages map[string]*source // nil for a package that is not ours

	// Known holds the digests by their lists of types. One build of the program may keep them
	// on disk, since parsing takes longer than all else in a command that computes nothing.
	Known map[string]string
}

// New returns a digester for the given source.
func New(trees Trees) *Digester {
	return &Digester{trees: trees, packages: map[string]*source{}, Known: map[string]string{}}
}

// Digest returns the digest of the code that a step with fields of these types can run.
func (d *Digester) Digest(types []reflect.Type) string {
	var key strings.Builder
	for _, t := range types {
		key.WriteString(t.PkgPath())
		key.WriteString(t.Name())
	}
	digest, ok := d.Known[key.String()]
	if !ok {
		names := make([]Name, len(types))
		for i, t := range types {
			identifier, _, _ := strings.Cut(t.Name(), "[") // less its type arguments
			names[i] = Name{t.PkgPath(), identifier}
		}
		digest = d.digest(names)
		d.Known[key.String()] = digest
	}
	return digest
}

func (d *Digester) digest(types []Name) string {
	s := search{Digester: d, names: map[Name]bool{}, called: map[Name]bool{}, waiting: map[Name][]*declaration{}, parts: map[string]bool{}}
	for _, method := range calledFromOutside {
		s.called[Name{Identifier: method}] = true
	}
	for _, name := range types {
		switch pkg := d.source(name.Package); {
		case pkg == nil:
			s.parts[foreign(name.Package)] = true
		case pkg.byName[name.Identifier] == nil: // declared in a test, or inside a function
			s.parts[Executable()] = true
		default:
			s.reachName(name)
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(slices.Sorted(maps.Keys(s.parts)), "\n")))
	return hex.EncodeToString(sum[:])
}

// source returns one of our packages, and nil for any other.
func (d *Digester) source(importPath string) *source {
	pkg, ok := d.packages[importPath]
	if ok {
		return pkg
	}
	if tree, dir := d.trees.find(importPath); tree != nil {
		pkg = readSource(importPath, tree, dir)
	}
	d.packages[importPath] = pkg
	return pkg
}

// A search collects the declarations that some types reach.
type search struct {
	*Digester
	names   map[Name]bool
	called  map[Name]bool           // the names of methods
	waiting map[Name][]*declaration // the methods of reached types that nothing calls yet
	parts   map[string]bool         // the digests of what has been reached
}

func (s *search) reachName(name Name) {
	if s.names[name] {
		return
	}
	s.names[name] = true
	pkg := s.source(name.Package)
	if pkg == nil {
		return
	}
	s.reachName(Name{name.Package, "init"})
	for _, d := range pkg.byName[name.Identifier] {
		s.reach(d)
	}
	for _, method := range pkg.methods[name.Identifier] {
		selector := pkg.selector(method.name)
		if s.called[selector] {
			s.reach(method)
		} else {
			s.waiting[selector] = append(s.waiting[selector], method)
		}
	}
}

func (s *search) reach(d *declaration) {
	d.analyse(s.trees)
	s.parts[d.digest] = true
	for _, name := range d.names {
		s.reachName(name)
	}
	for _, selector := range d.selectors {
		if s.called[selector] {
			continue
		}
		s.called[selector] = true
		for _, method := range s.waiting[selector] {
			s.reach(method)
		}
	}
}
