package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"reprise/data"
	"reprise/runner/cache"
	"reprise/systems/step"
)

// A resolver holds the values of steps while jobs need them. It loads a value from
// the cache if it can, and otherwise computes it, once.
type resolver struct {
	*Runner
	mu   sync.Mutex
	held map[*step.Node]func() computed
}

// A computed is the value of a step, or why it has none.
type computed struct {
	value step.Value
	entry cache.Entry
	err   error
}

// A work is the job on whose behalf steps are computed.
type work struct {
	name     string
	ctx      context.Context
	limit    time.Duration // for each step; zero for none
	progress func(float64)
	cores    int // zero for all
	gpus     []string
}

func (r *Runner) newResolver() *resolver {
	return &resolver{Runner: r, held: map[*step.Node]func() computed{}}
}

func (r *resolver) get(w work, node *step.Node) computed {
	r.mu.Lock()
	once := r.held[node]
	if once == nil {
		once = sync.OnceValue(func() computed { return r.obtain(w, node) })
		r.held[node] = once
	}
	r.mu.Unlock()
	return once()
}

func (r *resolver) release(node *step.Node) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.held, node)
}

// unload releases those values that the cache can give back.
func (r *resolver) unload(nodes []*step.Node) {
	for _, node := range nodes {
		if node.Mode == step.Cached && r.Cache.Has(node.Key) {
			r.release(node)
		}
	}
}

func (r *resolver) obtain(w work, node *step.Node) computed {
	if node.Known != nil {
		return computed{value: node.Known}
	}
	if node.Unreadable != nil {
		return computed{err: node.Unreadable}
	}
	if c, ok := r.load(node); ok {
		return c
	}
	if node.Mode == step.Transient {
		return r.compute(w, node)
	}
	unlock, err := r.lock(w.ctx, node.Key, node.Name)
	if err != nil {
		return computed{err: err}
	}
	c, ok := r.load(node)
	if !ok {
		if c = r.compute(w, node); c.err == nil {
			if err := r.Cache.Save(node.Key, c.value, &c.entry); err != nil {
				c.err = fmt.Errorf("%s: cannot write to the cache: %w", node.Name, err)
			}
		}
	}
	unlock(c.err == nil)
	return c
}

func (r *Runner) lock(ctx context.Context, key, name string) (func(done bool), error) {
	return r.Cache.Lock(ctx, key, func() { r.Observer.Warn(name + ": waiting for another reprise process, which is computing this step") })
}

func (r *resolver) load(node *step.Node) (c computed, ok bool) {
	c.value, c.entry, c.err = r.Cache.Load(node.Key, node.Decode)
	if errors.Is(c.err, cache.ErrDamaged) {
		r.Observer.Warn(fmt.Sprintf("%v; running %q again", c.err, node.Name))
		return c, false
	}
	return c, !errors.Is(c.err, fs.ErrNotExist)
}

// inputs resolves a running step's inputs, which have all been obtained.
type inputs map[*step.Node]step.Value

func (in inputs) Resolve(_ *step.Env, node *step.Node) (step.Value, error) {
	value, ok := in[node]
	if !ok {
		return nil, errors.New("a step asked for a value that is not among its fields")
	}
	return value, nil
}

// compute obtains the inputs first, so that a step's time is its own. It inherits
// their notes and cautions, and a failure with its log.
func (r *resolver) compute(w work, node *step.Node) computed {
	values := inputs{}
	var notes, cautions []string
	for _, input := range node.Inputs {
		c := r.get(w, input)
		if c.err != nil {
			return c
		}
		values[input] = c.value
		notes = appendNew(notes, c.entry.Record.Notes...)
		cautions = appendNew(cautions, c.entry.Record.Cautions...)
	}
	ctx := w.ctx
	if w.limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, w.limit, fmt.Errorf("stopped at the time limit of %v", w.limit))
		defer cancel()
	}
	log := new(tail)
	tell := func(message string) { r.Observer.Warn(cmp.Or(w.name, node.Name) + ": " + message) }
	env := &step.Env{
		Context: ctx, Workers: cmp.Or(w.cores, r.Cores), GPUs: w.gpus, Log: log, Resolver: values, Progress: w.progress, Tell: tell,
		OpenFolder: func(digest string) (step.Folder, error) {
			return r.Cache.OpenFolder(ctx, digest, node, func() { tell("waiting for another step that uses the same model") })
		},
	}
	start := time.Now()
	value, err := guard(env, node)
	c := computed{value: value, entry: cache.Entry{Name: node.Name, Seconds: time.Since(start).Seconds(), Log: log.String()}}
	if err == nil {
		err = r.checkUnchanged(node.Opens)
	}
	if err == nil {
		c.entry.Record = env.Record
		c.entry.Seconds = cmp.Or(env.Record.Seconds, c.entry.Seconds)
		c.entry.Record.Notes = appendNew(notes, env.Record.Notes...)
		c.entry.Record.Cautions = appendNew(cautions, env.Record.Cautions...)
		if i := slices.IndexFunc(env.Record.Curve, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }); i >= 0 {
			err = fmt.Errorf("the model diverged: its objective is %v at iteration %d", env.Record.Curve[i], i+1)
		}
	}
	if err != nil {
		c.err = fmt.Errorf("%s: %w", node.Name, err)
	}
	return c
}

// checkUnchanged returns an error if a corpus is not what it was when the plan was made.
// A user's own file is checked as it is read; see [data.File.Open].
func (r *Runner) checkUnchanged(corpora []data.Source) error {
	for _, planned := range corpora {
		now, err := r.Finder.Find(planned.Name)
		if err != nil {
			return err
		}
		if now.Digest != planned.Digest {
			return fmt.Errorf("%s changed while reprise was running; run the command again", planned.Path)
		}
	}
	return nil
}

// grace is how long a step has to wind up, and stop its child processes, before
// it is abandoned.
const grace = 2 * time.Second

// guard turns a panic into an error, and does not wait long for a step that ignores
// its context.
func guard(env *step.Env, node *step.Node) (step.Value, error) {
	if env.Context.Err() != nil {
		return nil, context.Cause(env.Context)
	}
	done := make(chan computed, 1)
	go func() {
		var c computed
		defer func() {
			if p := recover(); p != nil {
				fmt.Fprintf(env.Log, "panic: %v\n%s", p, debug.Stack())
				c.err = fmt.Errorf("panic: %v", p)
			}
			done <- c
		}()
		c.value, c.err = node.Compute(env)
	}()
	select {
	case c := <-done:
		if env.Context.Err() == nil {
			return c.value, c.err
		}
	case <-env.Context.Done():
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	return nil, context.Cause(env.Context)
}

// maxLog is how much of a step's log is kept.
const maxLog = 256 << 10

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.text = append(t.text, p...); len(t.text) > 2*maxLog {
		t.text = slices.Clone(t.text[len(t.text)-maxLog-1:])
	}
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.text) > maxLog {
		return "[the start of the log is left out]\n" + string(t.text[len(t.text)-maxLog:])
	}
	return string(t.text)
}
