// Package results answers three questions about a database: what is this figure,
// what is its interval, and does it differ from that one? It knows nothing of
// tables, plots or pages, which are its clients.
//
// Every [Figure] has an [Address]: an experiment, split, setup, system, variant,
// category and metric. The runs at an address are a [Group]. They differ in nothing
// but seed and fold; folds are pooled, and seeds are averaged. A table or a plot is
// a [View], which is a choice of addresses from one experiment or several. So a
// figure, its interval and its footnotes are the same wherever it shows.
//
//	e, err := results.New(db).Experiment("mine")
//	a := e.Address("crf")
//	crf, _ := e.Figure(a)
//	baseline, _ := e.Figure(a.With(results.BySystem, "most_frequent"))
//	fmt.Println(crf.Value, crf.Interval(), results.Pair{crf, baseline}.Difference())
//
// Everything here is safe for concurrent use.
package results

import (
	"cmp"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"reprise/metrics/stats"
	"reprise/runner/store"
)

// Results are the experiments of a database. They are read on demand, so the
// database must stay open.
type Results struct {
	db   *store.Store
	read func(experiment string) (*store.Results, error)
	memo stats.Memo

	mu          sync.Mutex // guards what follows
	experiments map[string]func() (*Experiment, error)
	err         error
}

// New returns the current results of a database.
func New(db *store.Store) *Results {
	return &Results{db: db, read: db.Results, experiments: map[string]func() (*Experiment, error){}}
}

// WithHistory is like [New], but [Results.Find] also finds superseded runs. The
// function gives the words of licensed sentences; see [store.Results].
func WithHistory(db *store.Store, localWords func(corpusStep, sentenceID string) []string) *Results {
	r := New(db)
	r.read = func(experiment string) (*store.Results, error) {
		history, err := db.History(experiment)
		if err == nil {
			history.LocalWords = localWords
		}
		return history, err
	}
	return r
}

// Experiment returns one experiment's results. The error wraps [store.ErrNoResults]
// if it has none.
func (r *Results) Experiment(name string) (*Experiment, error) {
	r.mu.Lock()
	load := r.experiments[name]
	if load == nil {
		load = sync.OnceValues(func() (*Experiment, error) { return r.load(name) })
		r.experiments[name] = load
	}
	r.mu.Unlock()
	return load()
}

// Err returns the first error in reading outcomes, sentences and other detail. What
// could not be read counts as empty, so check Err before you show anything.
func (r *Results) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

func (r *Results) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = cmp.Or(r.err, err)
}

// InParallel calls job with each number below n, on all cores. Resampling is slow
// enough to be worth that.
func InParallel(n int, job func(i int)) {
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		g.Go(func() error {
			job(i)
			return nil
		})
	}
	g.Wait() //nolint:errcheck // no job returns one
}
