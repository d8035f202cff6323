package runner

import (
	"context"
	"runtime/metrics"
	"slices"
	"time"

	"reprise/systems/step"
)

// settling is how long a job is given to take its memory before the next is started.
const settling = 100 * time.Millisecond

// schedule calls do for each job once those before it have ended, the earliest job
// first, and releases each value after its last use. Jobs that run at once share the
// cores through the Go scheduler; their number is held down when memory runs short.
// It starts no job once the context is done.
func (r *resolver) schedule(ctx context.Context, jobs []*Job, do func(work, *Job) error) {
	index, waits, next := map[*Job]int{}, make([]int, len(jobs)), make([][]int, len(jobs))
	users := map[*step.Node]int{}
	var ready []int // sorted
	for i, job := range jobs {
		index[job] = i
		for _, before := range job.After {
			if k, ok := index[before]; ok {
				waits[i], next[k] = waits[i]+1, append(next[k], i)
			}
		}
		if waits[i] == 0 {
			ready = append(ready, i)
		}
		for _, node := range job.uses {
			users[node]++
		}
	}
	r.Observer.Add(len(jobs))

	ended, running := make(chan int), 0
	ticker := time.NewTicker(settling)
	defer ticker.Stop()
	for room := 2; ; {
		for ; room > 0 && len(ready) > 0 && ctx.Err() == nil && r.admits(running); room-- {
			i := ready[0]
			ready, running = ready[1:], running+1
			go func() {
				progress, done := r.Observer.Start(jobs[i].Name)
				done(do(work{ctx, jobs[i].limit, progress}, jobs[i]))
				ended <- i
			}()
		}
		if running == 0 {
			return
		}
		select {
		case <-ticker.C:
			room = running
		case last := <-ended:
			running, room = running-1, 2
			for _, node := range jobs[last].uses {
				if users[node]--; users[node] == 0 {
					r.release(node)
				}
			}
			for _, i := range next[last] {
				if waits[i]--; waits[i] == 0 {
					at, _ := slices.BinarySearch(ready, i)
					ready = slices.Insert(ready, at, i)
				}
			}
		}
	}
}

// admits reports whether there are a core and memory for one more job, taking it to
// need as much as each of those that run.
func (r *Runner) admits(running int) bool {
	if running == 0 || running >= r.Cores || r.Memory == 0 {
		return running < r.Cores
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64()/uint64(running)*uint64(running+1) <= r.Memory
}
