package runner

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"syscall"
	"time"

	"reprise/runner/store"
	"reprise/runner/trial"
	"reprise/systems/step"
)

// ErrFailFast ends the work at the first failure, if the options ask for that.
var ErrFailFast = errors.New("stopped at the first failure")

// Execute computes the plans' wanted runs that the sink lacks, round by round: a
// search's points first, and then the runs that take its choice. It calls planned
// whenever a plan may have gained runs. A run that fails is recorded and the
// others go on; see [Plan.Unfinished].
func (r *Runner) Execute(ctx context.Context, plans []*Plan, sink Sink, planned func(*Plan) error) error {
	for round := 0; ; round++ {
		var runs []*Run
		for _, p := range plans {
			known := len(p.Runs())
			if err := p.Update(sink); err != nil {
				return err
			}
			if round == 0 || len(p.Runs()) != known {
				if err := planned(p); err != nil {
					return err
				}
			}
			runs = append(runs, p.Runs()...)
		}
		jobs := r.Jobs(runs)
		if len(jobs) == 0 {
			return nil
		}
		if err := r.Do(ctx, jobs, sink); errors.Is(err, ErrFailFast) {
			for _, p := range plans {
				err = cmp.Or(p.attach(sink), err)
			}
			return err
		} else if err != nil {
			return err
		}
	}
}

// Do computes jobs and hands their runs' results to the sink. Its error is what
// stopped the work as a whole; a run's own failure is in the run.
func (r *Runner) Do(ctx context.Context, jobs []*Job, sink Sink) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	e := execution{resolver: r.newResolver(), sink: sink, stop: stop, finished: make(chan finished, 64)}
	saved := make(chan error)
	go func() { saved <- e.save() }()
	e.schedule(ctx, jobs, func(w work, job *Job) error {
		var err error
		if job.Step != nil {
			err = e.get(w, job.Step).err
		} else {
			err = e.score(w, job)
		}
		switch {
		case ctx.Err() != nil:
			return ErrReported
		case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
			stop(err)
			return ErrReported
		case err != nil && r.FailFast && job.Step == nil:
			stop(ErrFailFast)
		}
		return err
	})
	close(e.finished)
	return cmp.Or(<-saved, context.Cause(ctx))
}

type execution struct {
	*resolver
	sink     Sink
	stop     context.CancelCauseFunc
	finished chan finished
}

// A finished is a job's results. Its lock is held until they have been saved.
type finished struct {
	bundles  []*store.Bundle
	failures []store.Failure
	unlock   func(done bool)
}

// score fits a model and scores it for each of the job's runs.
func (e execution) score(w work, job *Job) error {
	unlock, err := e.lock(w.ctx, job.Key, job.Name)
	if err != nil {
		e.stop(err)
		return err
	}
	f := finished{unlock: unlock}
	defer func() { e.finished <- f }()

	keys := make([]string, len(job.Runs))
	for i, run := range job.Runs {
		keys[i] = run.EvaluationKey
	}
	stored, err := e.sink.Evaluations(keys)
	if err != nil {
		e.stop(err)
		return err
	}
	var first error
	for _, run := range job.Runs {
		if stored[run.EvaluationKey] != nil {
			continue
		}
		c := e.get(w, run.evaluation.Node())
		switch {
		case c.err == nil:
			b := e.bundle(w, run, c)
			f.bundles, stored[b.Key] = append(f.bundles, b), &b.Evaluation
		case w.ctx.Err() != nil:
			f.unlock = func(bool) { unlock(false) }
			return c.err
		default:
			run.Failure, run.Cause, first = c.err.Error(), c.err, cmp.Or(first, c.err)
			f.failures = append(f.failures, store.Failure{EvaluationKey: run.EvaluationKey, Message: run.Failure, Log: c.entry.Log})
		}
	}
	return first
}

func (e execution) bundle(w work, run *Run, scoring computed) *store.Bundle {
	fit := e.get(w, run.fitted.Node())
	result, record := scoring.value.(*trial.Result), fit.entry.Record
	if scoring.entry.Record.Trained {
		record = scoring.entry.Record
	}
	b := &store.Bundle{
		Key: run.EvaluationKey, Gold: result.Gold, Predictions: result.Predictions, TrainedOn: result.TrainedOn,
		CorpusStep: run.data.sentenceSteps(), Open: run.task.corpus.Open, Tallies: result.Tallies,
		Notes: scoring.entry.Record.Notes, Cautions: scoring.entry.Record.Cautions, Log: fit.entry.Log + scoring.entry.Log,
		PredictSeconds: scoring.entry.Seconds, Version: e.Version, Platform: platform(), Finished: time.Now(),
		Fit:    store.Fit{Key: run.FitKey, Features: record.Features, Iterations: len(record.Curve), Objective: math.NaN()},
		Scores: result.Scores, Outcomes: result.Outcomes, Curve: record.Curve,
		Sentences: make([]store.Sentence, len(result.Sentences)),
	}
	for _, node := range run.modelSteps() {
		part := e.get(w, node)
		b.Fit.Seconds += part.entry.Seconds
		b.Fit.Bytes += part.size()
	}
	if record.Trained {
		b.Fit.Seconds, b.Fit.Bytes, b.PredictSeconds = scoring.entry.Seconds, 0, 0
	}
	if n := len(record.Curve); n > 0 {
		b.Fit.Objective = record.Curve[n-1]
	}
	for _, weight := range record.Heaviest {
		b.Heaviest = append(b.Heaviest, store.Weight(weight))
	}
	for i := range result.Sentences {
		s := &result.Sentences[i]
		b.Sentences[i] = store.Sentence{ID: s.ID, Document: s.Document}
		if b.Open {
			b.Sentences[i].Words = s.Forms
		}
	}
	return b
}

// modelSteps returns the steps that make up a run's model: its fit, and any part of a
// pipeline or an ensemble. Word vectors and other steps that do not learn from the
// training data are not among them.
func (r *Run) modelSteps() []*step.Node {
	return slices.DeleteFunc(slices.Clone(r.evaluation.Node().Inputs), func(node *step.Node) bool {
		learns := node.Mode == step.Cached && slices.Contains(node.Inputs, r.data.training.Node())
		return !learns && node != r.fitted.Node()
	})
}

// size returns the bytes of a value as the cache keeps it, and zero if it cannot be kept.
func (c computed) size() int64 {
	counted := byteCounter(cmp.Or(c.entry.Record.Bytes, c.entry.Bytes))
	if counted == 0 && step.Encode(&counted, c.value) != nil {
		return 0
	}
	return int64(counted)
}

type byteCounter int64

func (n *byteCounter) Write(p []byte) (int, error) {
	*n += byteCounter(len(p))
	return len(p), nil
}

// gather is how long results wait for others to share a transaction with.
const gather = 200 * time.Millisecond

// save writes results as they come, many in one transaction if they come fast.
func (e execution) save() error {
	var failed error
	for first := range e.finished {
		batch, timer := []finished{first}, time.After(gather)
		for open := true; open && len(batch) < 256; {
			select {
			case f, ok := <-e.finished:
				if open = ok; ok {
					batch = append(batch, f)
				}
			case <-timer:
				open = false
			}
		}
		var bundles []*store.Bundle
		var failures []store.Failure
		for _, f := range batch {
			bundles, failures = append(bundles, f.bundles...), append(failures, f.failures...)
		}
		if failed == nil && len(bundles)+len(failures) > 0 {
			if failed = e.sink.Save(bundles, failures); failed != nil {
				e.stop(failed)
			}
		}
		for _, f := range batch {
			f.unlock(failed == nil && f.failures == nil)
		}
	}
	return failed
}
