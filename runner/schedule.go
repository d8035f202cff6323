package runner

import (
	"context"
	"slices"
	"time"

	"reprise/systems/step"
)

// settling is how long a job is given to take its memory before the next is started.
const settling = 100 * time.Millisecond

// A queue holds the jobs that have not started. Jobs are known by their place in the plan.
type queue struct {
	ready   []int   // sorted
	waitsOn []int   // for each job, the number of unfinished jobs that it needs
	awaited [][]int // for each job, the jobs that need it
}

func newQueue(jobs []*Job) *queue {
	q := &queue{waitsOn: make([]int, len(jobs)), awaited: make([][]int, len(jobs))}
	index := map[*Job]int{}
	for i, job := range jobs {
		index[job] = i
		for _, before := range job.After {
			if k, ok := index[before]; ok {
				q.waitsOn[i]++
				q.awaited[k] = append(q.awaited[k], i)
			}
		}
		if q.waitsOn[i] == 0 {
			q.ready = append(q.ready, i)
		}
	}
	return q
}

// finish makes ready the jobs that waited for this one alone.
func (q *queue) finish(job int) {
	for _, i := range q.awaited[job] {
		q.waitsOn[i]--
		if q.waitsOn[i] == 0 {
			at, _ := slices.BinarySearch(q.ready, i)
			q.ready = slices.Insert(q.ready, at, i)
		}
	}
}

// A started job holds a share of the machine.
type started struct {
	job int
	share
}

// next removes the earliest ready job for which the machine has room.
func (q *queue) next(jobs []*Job, m *machine) (started, bool) {
	var refused []step.Needs
	for at := 0; at < len(q.ready) && !m.full(); at++ {
		i := q.ready[at]
		if slices.Contains(refused, jobs[i].Needs) {
			continue
		}
		if s, ok := m.take(jobs[i].Needs); ok {
			copy(q.ready[1:], q.ready[:at])
			q.ready = q.ready[1:]
			return started{i, s}, true
		}
		refused = append(refused, jobs[i].Needs)
	}
	return started{}, false
}

// plenty is the memory above which a value is not held between the jobs that use it.
const plenty = 512 << 20

// schedule calls do for each job once those before it have ended, and releases each value
// after its last use. It starts no job once the context is done.
func (r *resolver) schedule(ctx context.Context, jobs []*Job, do func(work, *Job) error) {
	uses := newUses(jobs)
	r.Observer.Add(len(jobs))

	q, m := newQueue(jobs), &machine{cores: r.Cores, memory: r.Memory, gpus: localGPUs}
	ended, ticker := make(chan started), time.NewTicker(settling)
	defer ticker.Stop()
	// Jobs start a few at a time, so that the memory which they take can be seen.
	for starts := 2; ; {
		for ; starts > 0 && ctx.Err() == nil; starts-- {
			s, ok := q.next(jobs, m)
			if !ok {
				break
			}
			job := jobs[s.job]
			uses.start(job)
			go func() {
				progress, done := r.Observer.Start(job.Name)
				w := work{name: job.Name, ctx: ctx, limit: job.limit, progress: progress, gpus: s.gpus}
				if job.Needs.Cores > 0 {
					w.cores = s.cores
				}
				done(do(w, job))
				ended <- s
			}()
		}
		if m.running == 0 {
			return
		}
		if LiveBytes() > plenty {
			r.unload(uses.takeIdle())
		}
		select {
		case <-ticker.C:
			starts = m.running
		case s := <-ended:
			starts = 2
			m.giveBack(s.share)
			q.finish(s.job)
			for _, node := range uses.end(jobs[s.job]) {
				r.release(node)
			}
		}
	}
}
