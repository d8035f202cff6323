package step

import (
	"crypto/sha256"
	"encoding/hex"
	"reflect"
	"slices"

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
	layouts map[reflect.Type][]field
	buffer  []byte
}

// NewPlanner returns a planner for which code gives the digest of a package
// and of all that it imports.
func NewPlanner(finder Finder, code func(pkg string) string) *Planner {
	return &Planner{finder: finder, code: code, nodes: map[string]*Node{}, sources: map[string]data.Source{}, layouts: map[reflect.Type][]field{}}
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
	w := walker{planner: p, node: node, bytes: p.buffer[:0]}
	w.walk(reflect.ValueOf(&declaration).Elem())

	fields := len(w.bytes)
	slices.Sort(w.packages)
	for _, pkg := range w.packages {
		w.text(p.code(pkg))
	}
	for _, input := range node.Inputs {
		w.text(input.Code)
	}
	node.Key, node.Code, p.buffer = digest(w.bytes), digest(w.bytes[fields:]), w.bytes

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

func digest(bytes []byte) string {
	sum := sha256.Sum256(bytes)
	return hex.EncodeToString(sum[:16])
}
