package step

import (
	"crypto/sha256"
	"encoding/hex"
	"reflect"
	"slices"
	"sync"

	"reprise/data"
)

// A Finder locates the corpora of the catalogue.
type Finder interface {
	Find(name string) (data.Source, error)
}

// A Reader computes reading steps while the planning goes on.
type Reader interface {
	// Read returns the [Digest] of a step's value.
	Read(node *Node) (string, error)
	// Value returns the value of a step that has been read.
	Value(node *Node) (Value, error)
}

// A Planner collects steps. Steps with the same key are one node. It is not
// safe for concurrent use.
type Planner struct {
	// Reader may be nil. Reading steps are then keyed like any other step.
	Reader Reader
	// Kept maps the digest of a program's file to an earlier digest, if the user has
	// declared that the edit between the two changed nothing.
	Kept map[string]string

	finder  Finder
	code    func([]reflect.Type) string
	nodes   []*Node
	byKey   map[string]*Node
	sources map[string]data.Source // by digest
	encoder encoder
	once    map[string]any // what [Once] has found, each a func() (T, error)
}

// NewPlanner returns a planner. The function code gives a digest of the code that a
// step can run, given the types in its fields.
func NewPlanner(finder Finder, code func([]reflect.Type) string) *Planner {
	return &Planner{finder: finder, code: code, byKey: map[string]*Node{}, sources: map[string]data.Source{}, once: map[string]any{}}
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

// Once calls find the first time that it is given a key, and later returns the same result.
// It is for what a model looks up outside while it is planned, which is done for every run.
func Once[T any](p *Planner, key string, find func() (T, error)) (T, error) {
	if p.once[key] == nil {
		p.once[key] = sync.OnceValues(find)
	}
	return p.once[key].(func() (T, error))()
}

// A Program is a source file of an outside program. In a step's field it counts as
// code, and not as data.
type Program struct {
	Digest string // of its bytes, or of the earlier bytes that the user has kept
	Actual string `key:"-"` // of its bytes
	Name   string `key:"-"` // as the user would write it
	OfSeed bool   `key:"-"` // other seeds of the same system have another file in its place
}

// Program describes a source file whose bytes have the given digest.
func (p *Planner) Program(name, digest string) Program {
	program := Program{Digest: digest, Actual: digest, Name: name}
	if earlier, ok := p.Kept[digest]; ok {
		program.Digest = earlier
	}
	return program
}

// add completes a node from its declaration, and returns the one node with its key.
func (p *Planner) add(declaration any, node *Node) *Node {
	p.describe(declaration, node)
	declared := identity(node)
	if known := p.byKey[declared]; known != nil {
		// A value that anyone wants kept is kept.
		if known.Mode == Transient && node.Mode != Transient {
			known.Mode = Cached
		}
		return known
	}
	if node.Mode == Reading && p.Reader != nil && !slices.ContainsFunc(node.Inputs, mustWait) {
		p.read(node)
	}
	if known := p.byKey[identity(node)]; known != nil {
		node = known
	} else {
		node.number = len(p.nodes)
		p.nodes = append(p.nodes, node)
		p.byKey[identity(node)] = node
	}
	p.byKey[declared] = node
	return node
}

// identity is the key together with what the record says of a step's origins. A user's
// copy of a corpus gives the same keys as the corpus, but has no licence or citation.
func identity(node *Node) string {
	text := node.Key
	for _, source := range node.Sources {
		text += source.Digest
	}
	for _, program := range node.Programs {
		text += program.Name + program.Actual
	}
	return text
}

// mustWait reports whether a value needs training, or a file that could not be read.
func mustWait(node *Node) bool {
	if node.Mode == Transient {
		return slices.ContainsFunc(node.Inputs, mustWait)
	}
	return !node.ByContent
}

// read keys a node by its value. If the reading fails, the node keeps the error for
// whoever needs the value: a bad file must not stop a system that does not read it.
func (p *Planner) read(node *Node) {
	content, err := p.Reader.Read(node)
	if err != nil {
		node.Unreadable = err
		return
	}
	node.Key = content
	node.Code = ""
	node.ByContent = true
}

// describe sets a node's key, code, inputs, corpora and programs.
func (p *Planner) describe(declaration any, node *Node) {
	var types []reflect.Type
	e := &p.encoder
	e.bytes = e.bytes[:0]
	e.visit = func(v reflect.Value) bool {
		if t := v.Type(); !slices.Contains(types, t) {
			types = append(types, t)
		}
		return p.note(node, v)
	}
	e.encode(reflect.ValueOf(&declaration).Elem())

	code := []string{p.code(types)}
	for _, input := range node.Inputs {
		if !input.ByContent {
			code = append(code, input.Code)
		}
	}
	slices.Sort(code)
	fields := len(e.bytes)
	for _, part := range slices.Compact(code) {
		e.text(part)
	}
	node.Key = shorten(sha256.Sum256(e.bytes))
	node.Code = shorten(sha256.Sum256(e.bytes[fields:]))
}

// note adds to a node the input, corpus or program that a field holds. It reports
// whether it has encoded the field.
func (p *Planner) note(node *Node, v reflect.Value) bool {
	// Reflection does not hand out what it reached through an unexported field.
	text := func(name string) string { return v.FieldByName(name).String() }
	switch v.Type() {
	case reflect.TypeFor[data.Source](), reflect.TypeFor[data.File]():
		if source, ok := p.sources[text("Digest")]; ok {
			node.Opens = withSource(node.Opens, source)
			node.Sources = withSource(node.Sources, source)
		}
	case reflect.TypeFor[Program]():
		node.Programs = with(node.Programs, Program{text("Digest"), text("Actual"), text("Name"), v.FieldByName("OfSeed").Bool()})
	case reflect.TypeFor[handle]():
		key := ""
		if pointer := v.Field(0); !pointer.IsNil() {
			input := p.nodes[pointer.Elem().FieldByName("number").Int()]
			node.addInput(input)
			key = input.Key
		}
		p.encoder.text(key)
		return true
	}
	return false
}

func (n *Node) addInput(input *Node) {
	n.Inputs = with(n.Inputs, input)
	for _, source := range input.Sources {
		n.Sources = withSource(n.Sources, source)
	}
	for _, program := range input.Programs {
		n.Programs = with(n.Programs, program)
	}
}

func with[T comparable](list []T, element T) []T {
	if slices.Contains(list, element) {
		return list
	}
	return append(list, element)
}

func withSource(sources []data.Source, source data.Source) []data.Source {
	if slices.ContainsFunc(sources, func(s data.Source) bool { return s.Digest == source.Digest }) {
		return sources
	}
	return append(sources, source)
}

func shorten(sum [sha256.Size]byte) string { return hex.EncodeToString(sum[:16]) }
