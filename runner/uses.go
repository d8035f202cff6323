package runner

import (
	"maps"
	"slices"

	"reprise/systems/step"
)

// uses counts the jobs that use each step's value.
type uses struct {
	unfinished, running map[*step.Node]int
	idle                map[*step.Node]bool // a job has used it and another will, but none does now
}

func newUses(jobs []*Job) uses {
	u := uses{map[*step.Node]int{}, map[*step.Node]int{}, map[*step.Node]bool{}}
	for _, job := range jobs {
		for _, node := range job.uses {
			u.unfinished[node]++
		}
	}
	return u
}

func (u uses) start(job *Job) {
	for _, node := range job.uses {
		u.running[node]++
		delete(u.idle, node)
	}
}

// end returns the steps of which this job was the last user.
func (u uses) end(job *Job) (spent []*step.Node) {
	for _, node := range job.uses {
		u.running[node]--
		u.unfinished[node]--
		if u.unfinished[node] == 0 {
			spent = append(spent, node)
		} else if u.running[node] == 0 {
			u.idle[node] = true
		}
	}
	return spent
}

// takeIdle returns the steps that have become idle since the last call.
func (u uses) takeIdle() []*step.Node {
	idle := slices.Collect(maps.Keys(u.idle))
	clear(u.idle)
	return idle
}
