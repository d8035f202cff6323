// Package step declares work as a graph of steps that are named by content.
//
// A step is a struct with a Compute method. Its key is a digest of all its
// fields, exported or not, and of the code of the packages that their types come
// from. Fields of type [Step] are its inputs, and files count by their bytes.
// Since Compute can read nothing but those fields, a cached value is never
// stale. A field that cannot change the value is tagged `key:"-"`.
//
// Declaring a step computes nothing. The runner decides what must run, and keeps
// values on disk with encoding/gob, so a value has exported fields or implements
// encoding.BinaryMarshaler. Values are shared: nobody may change one.
package step

import (
	"encoding/gob"
	"io"

	"reprise/data"
)

// A Computer is the declaration of a step.
type Computer[T any] interface {
	Compute(env *Env) (T, error)
}

// A Step is a handle on a value that will be computed or loaded when needed.
// The zero Step stands for an input that is not used.
type Step[T any] struct {
	handle
}

type handle struct{ node *Node }

// Node returns the step's place in the graph, and nil for the zero Step.
func (h handle) Node() *Node { return h.node }

// IsSet reports whether the step was declared.
func (h handle) IsSet() bool { return h.node != nil }

// Get returns the step's value.
func (s Step[T]) Get(env *Env) (T, error) {
	value, err := env.Resolver.Resolve(env, s.node)
	if err != nil {
		var zero T
		return zero, err
	}
	return value.(T), nil
}

// Known returns the step's value if that is at hand already, as new text is. Steps that
// it does not call for then need not be declared.
func (s Step[T]) Known() (T, bool) {
	value, ok := s.node.Known.(T)
	return value, ok
}

// A Mode says when a step runs and whether its value is kept.
type Mode int

// The modes.
const (
	Cached    Mode = iota // kept on disk
	Reading               // kept on disk, and run before any training, so that a bad file stops the run early
	Transient             // cheap or bulky: held in memory while it is needed
)

// A Node is a step as the runner sees it, without the type of its value.
type Node struct {
	Key     string
	Name    string
	Mode    Mode
	Inputs  []*Node
	Sources []data.Source // the corpora that it and its inputs read
	Code    string        // a digest of the code that it and its inputs run

	Known Value // nil unless the value was computed before other steps were declared on it

	Compute func(*Env) (Value, error)
	Decode  func(io.Reader) (Value, error)
}

// A Value is what a step computes. Only [Step] knows its type.
type Value any

// Encode writes a value in the form that [Node.Decode] reads.
func Encode(w io.Writer, v Value) error { return gob.NewEncoder(w).Encode(v) }

// New declares a step. The name is for people: "word vectors", "tagger".
func New[T any](p *Planner, mode Mode, name string, c Computer[T]) Step[T] {
	node := p.intern(c, &Node{
		Name:    name,
		Mode:    mode,
		Compute: func(env *Env) (Value, error) { return c.Compute(env) },
		Decode: func(r io.Reader) (Value, error) {
			var value T
			err := gob.NewDecoder(r).Decode(&value)
			return value, err
		},
	})
	return Step[T]{handle{node}}
}
