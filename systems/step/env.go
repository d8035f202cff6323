package step

import (
	"context"
	"fmt"
	"io"
)

// A Resolver computes or loads the value of a node.
type Resolver interface {
	Resolve(env *Env, node *Node) (Value, error)
}

// An Env is what a step has while it runs. Long loops return Context.Err() once
// it is set, which is how Ctrl-C and time limits reach them.
type Env struct {
	Context  context.Context
	Workers  int       // goroutines to compute with; no value may depend on it
	GPUs     []string  // those that are this step's alone, as CUDA_VISIBLE_DEVICES names them
	Log      io.Writer // kept with the run
	Record   Record
	Resolver Resolver

	// Progress is told the share of the step that is done, from 0 to 1.
	Progress func(done float64)
	// Tell shows the user a message now.
	Tell func(message string)
	// OpenFolder returns the folder in the cache that has this name, which is 32 hexadecimal
	// digits. The name must be a digest of all that the folder's contents depend on. The
	// folder holds what any earlier step left there, even one that failed or was killed.
	OpenFolder func(digest string) (Folder, error)
}

// A Folder is a step's alone until the step releases it.
type Folder struct {
	Path    string // absolute
	Release func()
}

// A Record is what a step says about its own work. It is stored with the runs
// that depend on the step.
type Record struct {
	Features int       // the number of weights
	Curve    []float64 // the objective after each iteration or epoch
	Heaviest []Weight  // of a linear model, for each label
	Notes    []string  // measured facts, such as the coverage of word vectors
	Cautions []string  // footnotes for every figure that rests on the step
	Seconds  float64   // if set, the step's time, in place of the measured time
	Bytes    int64     // if set, the model's size, in place of the size of the step's value
	Trained  bool      // a step that predicts did the training too, so its record is the fit's
}

// A Weight is one parameter of a linear model.
type Weight struct {
	Label, Feature string
	Value          float64
}

// Trace appends an iteration's objective to the training curve, and returns the
// context's error. It fits the learners' progress callbacks.
func (e *Env) Trace(objective float64) error {
	e.Record.Curve = append(e.Record.Curve, objective)
	return e.Context.Err()
}

// Notef records a fact for the report's methods section.
func (e *Env) Notef(format string, args ...any) {
	e.Record.Notes = append(e.Record.Notes, fmt.Sprintf(format, args...))
}

// Cautionf records a footnote that goes wherever a figure that rests on this step goes.
func (e *Env) Cautionf(format string, args ...any) {
	e.Record.Cautions = append(e.Record.Cautions, fmt.Sprintf(format, args...))
}
