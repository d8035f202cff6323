// Package step declares work as a graph of steps that are named by content.
//
// A step is a struct with a Compute method. Its key is a digest of all its
// fields, exported or not, and of the code that Compute can reach. Fields of type
// [Step] are its inputs, and files count by their bytes. Since Compute can read
// nothing but those fields, a cached value is never stale. A field that cannot
// change the value is tagged `key:"-"`.
//
// A [Reading] step is the exception. It runs as soon as it is declared, and its key
// is a digest of its value. So what follows it depends on what was read, and not on
// the file's bytes or on the reader.
//
// Declaring any other step computes nothing. The runner decides what must run, and
// keeps values on disk with encoding/gob, so a value has exported fields or implements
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

// Known returns the step's value if that is at hand while planning, as new text and
// the values of reading steps are. Steps that it does not call for then need not be
// declared.
func (s Step[T]) Known(p *Planner) (T, bool) {
	value := s.node.Known
	if value == nil && s.node.ByContent {
		// A value that cannot be had now gives its error when a step needs it.
		value, _ = p.Reader.Value(s.node)
	}
	known, ok := value.(T)
	return known, ok
}

// A Mode says when a step runs and whether its value is kept.
type Mode int

// The modes.
const (
	Cached    Mode = iota // kept on disk
	Reading               // kept on disk, and run before any training, so that a bad file stops the run early
	Transient             // cheap or bulky: held in memory while it is needed
)

// Needs are what a step asks of the machine. The zero value asks for one core.
type Needs struct {
	Cores, GPUs int
	Memory      uint64 // bytes
	GPUIfAny    bool   // it uses a GPU if its machine has one, but does not ask a cluster for one
}

// Max returns the needs that satisfy both n and other.
func (n Needs) Max(other Needs) Needs {
	return Needs{max(n.Cores, other.Cores), max(n.GPUs, other.GPUs), max(n.Memory, other.Memory), n.GPUIfAny || other.GPUIfAny}
}

// A Demanding step, or model, says what it needs of the machine.
type Demanding interface {
	Needs() Needs
}

// A Node is a step as the runner sees it, without the type of its value.
type Node struct {
	Key       string
	ByContent bool // the key is a digest of the value
	Name      string
	Mode      Mode
	Needs     Needs
	Inputs    []*Node
	Opens     []data.Source // the corpora that it reads itself
	Sources   []data.Source // the corpora that it and its inputs read
	Programs  []Program     // the outside programs that it and its inputs run
	Code      string        // a digest of our code that it and its inputs run

	Unreadable error // why a reading step failed while it was declared
	Known      Value // nil unless the value was computed before other steps were declared on it

	Compute func(*Env) (Value, error)
	Decode  func(io.Reader) (Value, error)

	number int // its place among the planner's nodes
}

// A Value is what a step computes. Only [Step] knows its type.
type Value any

// Encode writes a value in the form that [Decode] reads.
func Encode(w io.Writer, v Value) error { return gob.NewEncoder(w).Encode(v) }

// Decode reads a value of type T.
func Decode[T any](r io.Reader) (Value, error) {
	var value T
	err := gob.NewDecoder(r).Decode(&value)
	return value, err
}

// New declares a step. The name is for people: "word vectors", "tagger".
func New[T any](p *Planner, mode Mode, name string, c Computer[T]) Step[T] {
	node := &Node{
		Name:    name,
		Mode:    mode,
		Compute: func(env *Env) (Value, error) { return c.Compute(env) },
		Decode:  Decode[T],
	}
	if demanding, ok := c.(Demanding); ok {
		node.Needs = demanding.Needs()
	}
	return Step[T]{handle{p.add(c, node)}}
}

// ByContent declares a reading step with the value of another step. Steps that
// take it as their input are then keyed by that value.
func ByContent[T any](p *Planner, s Step[T]) Step[T] {
	if !s.IsSet() || s.node.ByContent {
		return s
	}
	return New(p, Reading, s.node.Name, sameAs[T]{s})
}

type sameAs[T any] struct{ step Step[T] }

func (s sameAs[T]) Compute(env *Env) (T, error) { return s.step.Get(env) }
