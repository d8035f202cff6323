package slurm

import (
	"cmp"
	"slices"

	"reprise/runner"
	"reprise/runner/store"
	"reprise/systems/step"
)

// A Task is one element of a job array.
type Task struct {
	Name  string
	Needs step.Needs
	Step  string // the key of a shared step; or else
	Runs  []TaskRun
}

// A TaskRun is a run that a task computes.
type TaskRun struct {
	store.RunID
	// Key is that of the run's evaluation or, if it waits for a search, of the one under
	// the search's first point. It shows a worker whether the data is still the same.
	Key string
}

// stages divides what a plan lacks into stages of tasks. Within a stage, tasks with the
// same needs stand together, so that they can share an array.
func stages(r *runner.Runner, p *runner.Plan) [][]Task {
	var stages [][]Task
	depth := map[*runner.Job]int{}
	planned := map[string]bool{}
	for _, job := range r.Jobs(p.Runs()) {
		for _, before := range job.After {
			depth[job] = max(depth[job], depth[before]+1)
		}
		if depth[job] == len(stages) {
			stages = append(stages, nil)
		}
		task := Task{Name: job.Name, Needs: job.Needs}
		if job.Step != nil {
			task.Step, planned[job.Key] = job.Key, true
		}
		for _, run := range job.Runs {
			task.Runs = append(task.Runs, TaskRun{run.Identity(), run.EvaluationKey})
		}
		stages[depth[job]] = append(stages[depth[job]], task)
	}
	if last := afterSearches(r, p, planned); last != nil {
		stages = append(stages, last)
	}
	for _, tasks := range stages {
		slices.SortStableFunc(tasks, func(a, b Task) int { return compareNeeds(a.Needs, b.Needs) })
	}
	return stages
}

// afterSearches returns the tasks for the runs that take their settings from a search.
// Such a task also computes each step of its runs that no earlier stage has planned.
func afterSearches(r *runner.Runner, p *runner.Plan, planned map[string]bool) []Task {
	var tasks []Task
	byFit := map[string]int{}
	for _, slot := range p.Slots {
		if slot.Run != nil || !slot.Wanted() {
			continue
		}
		run := slot.Expected()
		if _, ok := byFit[run.FitKey]; !ok {
			byFit[run.FitKey] = len(tasks)
			tasks = append(tasks, Task{Name: run.Name()})
		}
		task := &tasks[byFit[run.FitKey]]
		task.Runs = append(task.Runs, TaskRun{run.Identity(), run.EvaluationKey})
		for _, job := range r.Jobs([]*runner.Run{run}) {
			if !planned[job.Key] {
				task.Needs = task.Needs.Max(job.Needs)
			}
		}
	}
	return tasks
}

// compareNeeds orders needs by what sbatch is asked for.
func compareNeeds(a, b step.Needs) int {
	return cmp.Or(cmp.Compare(a.GPUs, b.GPUs), cmp.Compare(a.Cores, b.Cores), cmp.Compare(a.Memory, b.Memory))
}
