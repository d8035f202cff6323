package shard

import (
	"fmt"
	"strings"
	"testing"
)

func TestSumVisitsEachItemOnceWhateverTheWorkers(t *testing.T) {
	for _, n := range []int{0, 1, 7, 1000} {
		var first float64
		for workers := range 5 {
			visits := make([]int, n)
			got := Sum(workers, n, 7, func(worker, start, end int) (sum float64) {
				if worker >= max(1, workers) {
					t.Errorf("worker %d of %d", worker, workers)
				}
				for i := start; i < end; i++ {
					visits[i]++
					sum += 1 / float64(i+1)
				}
				return sum
			})
			if workers == 0 {
				first = got
			}
			if got != first {
				t.Errorf("%d workers sum to %v, one to %v", workers, got, first)
			}
			for i, v := range visits {
				if v != 1 {
					t.Fatalf("item %d was visited %d times", i, v)
				}
			}
		}
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if p := fmt.Sprint(recover()); !strings.Contains(p, "second worker") {
			t.Errorf("recovered %q", p)
		}
	}()
	started := make(chan struct{})
	Each(2, 2, func(worker, _ int) {
		if worker == 1 {
			close(started)
			panic("second worker")
		}
		<-started
	})
}
