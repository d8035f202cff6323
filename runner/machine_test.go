package runner

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"reprise/systems/step"
)

func TestJobsNeverShareAGPUAndAllRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		gpus := []string{"3", "5", "7"}[:rapid.IntRange(0, 3).Draw(t, "GPUs")]
		m := &machine{cores: 4, memory: 1 << 50, gpus: func() []string { return gpus }}
		jobs := make([]*Job, 20)
		for i := range jobs {
			jobs[i] = &Job{Needs: step.Needs{
				Cores: rapid.IntRange(0, 5).Draw(t, "cores"), GPUs: rapid.IntRange(0, 4).Draw(t, "gpus"),
				Memory: uint64(rapid.IntRange(0, 3).Draw(t, "memory")) << 49,
			}}
			if i > 0 && rapid.Bool().Draw(t, "waits") {
				jobs[i].After = []*Job{jobs[i-1]}
			}
		}
		q, done := newQueue(jobs), 0
		var running []started
		for {
			for s, ok := q.next(jobs, m); ok; s, ok = q.next(jobs, m) {
				if len(s.gpus) != min(jobs[s.job].Needs.GPUs, len(gpus)) {
					t.Fatalf("a job that needs %+v has the GPUs %q", jobs[s.job].Needs, s.gpus)
				}
				running = append(running, s)
			}
			var used []string
			cores, memory := 0, uint64(0)
			for _, s := range running {
				used, cores, memory = append(used, s.gpus...), cores+s.cores, memory+s.memory
			}
			slices.Sort(used)
			if len(slices.Compact(slices.Clone(used))) < len(used) || cores > 4 || len(running) > 1 && memory > 1<<50 {
				t.Fatalf("%d jobs hold the GPUs %q, %d cores and %d bytes", len(running), used, cores, memory)
			}
			if len(running) == 0 {
				break
			}
			i := rapid.IntRange(0, len(running)-1).Draw(t, "ends")
			m.giveBack(running[i].share)
			q.finish(running[i].job)
			running = slices.Delete(running, i, i+1)
			done++
		}
		if done != len(jobs) {
			t.Fatalf("%d of %d jobs ran", done, len(jobs))
		}
	})
}
