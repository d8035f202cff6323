// Package runner plans experiments and computes what has not been computed yet.
//
// A [Plan] expands systems, setups, variants, folds and seeds into runs. Each run
// ends in an evaluation step that is named by content, so finished work is found
// again whichever experiment, process or machine did it. Runs that need the
// outcome of a search join the plan once its points have been scored.
//
// The runner knows no task and no model by name.
package runner

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"time"

	"reprise/data"
	"reprise/experiments"
	"reprise/metrics"
	"reprise/runner/cache"
	"reprise/runner/code"
	"reprise/runner/store"
	"reprise/runner/trial"
	"reprise/systems"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Options say where a runner works and with what.
type Options struct {
	Context   context.Context // stops the reading of files while a plan is made
	Tasks     []task.Type
	Finder    step.Finder
	Cache     cache.Cache
	Cores     int
	Memory    uint64 // bytes that steps which run at once should stay under; zero for no limit
	FailFast  bool
	TimeLimit time.Duration // for each step, in place of the experiment's
	Version   string        // of the program, recorded with each result
	Kept      []Edit        // the edits to programs that change no result
	Observer  Observer
	Source    code.Trees // from which the steps' keys derive; nil for [Source]
}

// An Observer is told how the work goes, from several goroutines.
type Observer interface {
	// Add announces further jobs.
	Add(jobs int)
	// Start returns functions for a job's share that is done, and for its end.
	Start(name string) (progress func(float64), done func(error))
	Warn(message string)
}

// A Sink holds finished evaluations: the database, or a worker's folder of bundles.
type Sink interface {
	Evaluations(keys []string) (map[string]*store.Evaluation, error)
	Save(bundles []*store.Bundle, failures []store.Failure) error
}

// A Runner plans and executes. Its plans share their steps.
type Runner struct {
	Options
	schemas  []experiments.TaskSchema
	digester *code.Digester
	planner  *step.Planner
	reader   *reader
	recalled map[string]string    // digests of files that may be gone, by name; see [Runner.Recall]
	files    map[string]data.File // digested, by path
	fields   map[reflect.Type][]reflect.StructField
}

// Source returns the embedded source of everything that a step can run.
func Source() code.Trees {
	return code.Trees{
		"reprise/data": data.Code, "reprise/metrics": metrics.Code, "reprise/systems": systems.Code, "reprise/runner/trial": trial.Code,
	}
}

// New returns a runner for the given tasks.
func New(o Options) (*Runner, error) {
	schemas, err := Schemas(o.Tasks)
	if err != nil {
		return nil, err
	}
	if o.Observer == nil {
		o.Observer = silent{}
	}
	if o.Context == nil {
		o.Context = context.Background()
	}
	o.Cores = max(1, o.Cores)
	source := o.Source
	if source == nil {
		source = Source()
	}
	digester := code.New(source)
	r := &Runner{
		Options: o, schemas: schemas, digester: digester, planner: step.NewPlanner(o.Finder, digester.Digest),
		files: map[string]data.File{}, fields: map[reflect.Type][]reflect.StructField{},
	}
	r.reader = r.newReader()
	r.planner.Reader = r.reader
	r.planner.Kept = map[string]string{}
	for _, edit := range o.Kept {
		r.planner.Kept[edit.After] = edit.Before
	}
	return r, nil
}

// Load reads and checks a shipped experiment or a file.
func (r *Runner) Load(name string, overrides []string) (*experiments.Experiment, error) {
	return experiments.Load(name, overrides, r.schemas)
}

func (r *Runner) task(name string) (task.Type, experiments.TaskSchema) {
	i := slices.IndexFunc(r.Tasks, func(t task.Type) bool { return t.Name == name })
	return r.Tasks[i], r.schemas[i]
}

func platform() string {
	return fmt.Sprintf("%s/%s %s", runtime.GOOS, runtime.GOARCH, runtime.Version())
}

type silent struct{}

func (silent) Add(int)     {}
func (silent) Warn(string) {}
func (silent) Start(string) (func(float64), func(error)) {
	return func(float64) {}, func(error) {}
}
