package runner

import (
	"slices"
	"time"

	"reprise/data"
	"reprise/systems/step"
)

// A Job is a unit of scheduling: one step whose value is kept on disk, or the runs
// that score one fitted model.
type Job struct {
	Name  string
	Key   string
	After []*Job // the jobs that must finish first
	Step  *step.Node
	Runs  []*Run
	Needs step.Needs

	uses  []*step.Node // the values that it holds in memory
	limit time.Duration
}

// A graph collects jobs, each after those that it needs.
type graph struct {
	*Runner
	jobs   []*Job
	byNode map[*step.Node]*Job // nil for a step that is in the cache
}

func (r *Runner) newGraph() *graph { return &graph{Runner: r, byNode: map[*step.Node]*Job{}} }

// Jobs returns what must be computed for those of the runs that are wanted and have
// no result, in an order in which it can be.
func (r *Runner) Jobs(runs []*Run) []*Job {
	var groups []*Job
	byFit := map[string]*Job{}
	for _, run := range runs {
		if !run.Wanted || run.Evaluation != nil || run.Failure != "" {
			continue
		}
		job := byFit[run.FitKey]
		if job == nil {
			job = &Job{Name: run.Name(), Key: run.FitKey + "-runs", limit: run.limit}
			if run.Training == data.Train+"+"+data.Dev {
				job.Name += ", refitted"
			}
			byFit[run.FitKey], groups = job, append(groups, job)
		}
		job.Runs = append(job.Runs, run)
	}
	g := r.newGraph()
	for _, job := range groups {
		for _, run := range job.Runs {
			// A fit is part of the job that scores it, unless another step builds on it.
			g.use(job, run.evaluation.Node(), run.fitted.Node())
		}
		if fit := job.Runs[0].fitted.Node(); fit.Mode != step.Transient {
			if _, known := g.byNode[fit]; !known {
				g.byNode[fit] = job
			}
		}
		g.jobs = append(g.jobs, job)
	}
	return g.jobs
}

// use notes that a job needs a value. The job itself computes it if it is transient
// or its own; any other value that is not in the cache gets a job.
func (g *graph) use(job *Job, node, own *step.Node) {
	if slices.Contains(job.uses, node) {
		return
	}
	job.uses = append(job.uses, node)
	// A model needs the same to predict as to be fitted. To load another job's value needs nothing.
	if node == own || node.Mode == step.Transient {
		job.Needs = job.Needs.Max(node.Needs)
	}
	maker, known := g.byNode[node]
	switch {
	case known:
	case node.Mode != step.Transient && g.Cache.Has(node.Key):
		g.byNode[node] = nil
	case node.Mode == step.Transient || node == own:
		for _, input := range node.Inputs {
			g.use(job, input, own)
		}
	default:
		maker = g.addStep(node, job.limit)
	}
	if maker != nil && !slices.Contains(job.After, maker) {
		job.After = append(job.After, maker)
	}
}

func (g *graph) addStep(node *step.Node, limit time.Duration) *Job {
	job := &Job{Name: node.Name, Key: node.Key, Step: node, limit: limit}
	g.use(job, node, node)
	g.byNode[node], g.jobs = job, append(g.jobs, job)
	return job
}
