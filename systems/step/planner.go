package step

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"maps"
	"reflect"
	"slices"
	"strings"

	"reprise/data"
)

// A Finder locates the corpora of the catalogue.
type Finder interface {
	Find(name string) (data.Source, error)
}

// A Planner collects steps. Steps with the same key are one node. It is not
// safe for concurrent use.
type Planner struct {
	finder  Finder
	code    func(pkg string) string
	nodes   map[string]*Node
	sources map[string]data.Source // by digest
}

// NewPlanner returns a planner for which code gives the digest of a package
// and of all that it imports.
func NewPlanner(finder Finder, code func(pkg string) string) *Planner {
	return &Planner{finder: finder, code: code, nodes: map[string]*Node{}, sources: map[string]data.Source{}}
}

// Corpus finds a corpus of the catalogue. A step that holds the source, or one
// of its files, in a field depends on its contents.
func (p *Planner) Corpus(name string) (data.Source, error) {
	// Finding an unpacked FrameNet looks at thousands of files, and every run asks.
	for _, source := range p.sources {
		if source.Name == name {
			return source, nil
		}
	}
	source, err := p.finder.Find(name)
	if err == nil {
		p.sources[source.Digest] = source
	}
	return source, err
}

// intern completes node from the declaration's fields and returns the one node
// with its key.
func (p *Planner) intern(declaration any, node *Node) *Node {
	w := walker{planner: p, hash: sha256.New(), node: node, packages: map[string]bool{}}
	w.walk(reflect.ValueOf(&declaration).Elem())

	code := sha256.New()
	for _, pkg := range slices.Sorted(maps.Keys(w.packages)) {
		fmt.Fprintln(code, p.code(pkg))
	}
	for _, input := range node.Inputs {
		fmt.Fprintln(code, input.Code)
	}
	node.Code = hex.EncodeToString(code.Sum(nil)[:16])
	fmt.Fprintln(w.hash, node.Code)
	node.Key = hex.EncodeToString(w.hash.Sum(nil)[:16])

	if known := p.nodes[node.Key]; known != nil {
		// A value that anyone wants kept is kept.
		if known.Mode == Transient {
			known.Mode = node.Mode
		}
		return known
	}
	p.nodes[node.Key] = node
	return node
}

// A walker digests a declaration field by field, and notes the inputs, corpora
// and packages that it meets.
type walker struct {
	planner  *Planner
	hash     hash.Hash
	node     *Node
	packages map[string]bool
}

func (w *walker) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		w.walkStruct(v)
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			fmt.Fprint(w.hash, "nil;")
			return
		}
		fmt.Fprintf(w.hash, "%s:", v.Elem().Type())
		w.walk(v.Elem())
	case reflect.Slice, reflect.Array:
		fmt.Fprintf(w.hash, "%d:", v.Len())
		for i := range v.Len() {
			w.walk(v.Index(i))
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		fmt.Fprintf(w.hash, "%d:", v.Len())
		for _, k := range keys {
			w.walk(k)
			w.walk(v.MapIndex(k))
		}
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		panic(fmt.Sprintf("step %q: a %s cannot be part of a key", w.node.Name, v.Type()))
	default:
		fmt.Fprintf(w.hash, "%#v;", v)
	}
}

func (w *walker) walkStruct(v reflect.Value) {
	t := v.Type()
	switch t {
	case reflect.TypeFor[handle]():
		w.walkInput(v.Field(0))
		return
	case reflect.TypeFor[data.Source](), reflect.TypeFor[data.File]():
		if source, ok := w.planner.sources[v.FieldByName("Digest").String()]; ok {
			w.addSource(source)
		}
	}
	if t.PkgPath() != "" {
		w.packages[t.PkgPath()] = true
	}
	for i := range t.NumField() {
		if field := t.Field(i); field.Tag.Get("key") != "-" {
			fmt.Fprintf(w.hash, "%s=", field.Name)
			w.walk(v.Field(i))
		}
	}
}

// walkInput finds the node by its key, because reflection does not hand out a
// pointer that it reached through an unexported field.
func (w *walker) walkInput(pointer reflect.Value) {
	if pointer.IsNil() {
		fmt.Fprint(w.hash, "nil;")
		return
	}
	input := w.planner.nodes[pointer.Elem().FieldByName("Key").String()]
	fmt.Fprintf(w.hash, "%s;", input.Key)
	if !slices.Contains(w.node.Inputs, input) {
		w.node.Inputs = append(w.node.Inputs, input)
	}
	for _, source := range input.Sources {
		w.addSource(source)
	}
}

func (w *walker) addSource(source data.Source) {
	if !slices.ContainsFunc(w.node.Sources, func(s data.Source) bool { return s.Digest == source.Digest }) {
		w.node.Sources = append(w.node.Sources, source)
	}
}
