package store

import (
	"math"
	"slices"
	"sync"

	"reprise/data"
	"reprise/metrics"
)

// recentRows limits the outcome rows in memory, at about 150 bytes each.
const recentRows = 500_000

// recent holds outcomes that were saved or read lately, so that a report need not
// read what its run has just written. Stored outcomes never change.
type recent struct {
	mu    sync.Mutex
	byKey map[string][]metrics.Outcome
	rows  int
}

// asRead returns outcomes as they would come back from the database, which joins the
// ranges of a span that touch.
func asRead(outcomes []metrics.Outcome) (read []metrics.Outcome, err error) {
	read = slices.Clone(outcomes)
	for i := 0; i < len(read) && err == nil; i++ {
		if o := &read[i]; len(o.Span) > 1 {
			o.Span, err = data.ParseSpan(o.Span.String(), math.MaxInt)
		}
	}
	return read, err
}

func (r *recent) find(key string) ([]metrics.Outcome, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	outcomes, ok := r.byKey[key]
	return outcomes, ok
}

func (r *recent) keep(key string, outcomes []metrics.Outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byKey == nil {
		r.byKey = map[string][]metrics.Outcome{}
	}
	r.rows += len(outcomes) - len(r.byKey[key])
	delete(r.byKey, key)
	for other, rows := range r.byKey {
		if r.rows <= recentRows {
			break
		}
		r.rows -= len(rows)
		delete(r.byKey, other)
	}
	r.byKey[key] = outcomes
}
