// Package shard spreads a loop over goroutines without changing its result.
//
// The work is cut into shards whose bounds depend on the job alone. Which worker
// takes a shard is left to chance, so a result that must be reproducible is
// stored by shard and combined in the order of the shards, as [Sum] does. The
// worker's number is for scratch space.
package shard

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Each calls do for the shards 0 to n-1, on at most workers goroutines, and
// returns when all are done. A worker is numbered below max(1, workers) and runs
// one shard at a time. If do panics, no further shard is started and Each panics
// on the caller's goroutine.
func Each(workers, n int, do func(worker, shard int)) {
	workers = min(workers, n)
	if workers <= 1 {
		for shard := range n {
			do(0, shard)
		}
		return
	}
	var next atomic.Int64
	var failure atomic.Pointer[error]
	work := func(worker int) {
		defer func() {
			if p := recover(); p != nil {
				err := fmt.Errorf("%v\n\nin a worker's %s", p, debug.Stack())
				failure.CompareAndSwap(nil, &err)
				next.Store(int64(n))
			}
		}()
		for shard := int(next.Add(1)) - 1; shard < n; shard = int(next.Add(1)) - 1 {
			do(worker, shard)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	if err := failure.Load(); err != nil {
		panic(*err)
	}
}

// Count returns the number of shards that [Ranges] makes.
func Count(n, size int) int { return (n + size - 1) / size }

// Ranges is [Each] for the items 0 to n-1, cut into shards of size items. A
// shard's number is start/size.
func Ranges(workers, n, size int, do func(worker, start, end int)) {
	Each(workers, Count(n, size), func(worker, shard int) {
		do(worker, shard*size, min(n, (shard+1)*size))
	})
}

// Sum is [Ranges] for a function with a value. It adds the values in the order
// of the shards.
func Sum(workers, n, size int, do func(worker, start, end int) float64) float64 {
	parts := make([]float64, Count(n, size))
	Ranges(workers, n, size, func(worker, start, end int) { parts[start/size] = do(worker, start, end) })
	sum := 0.0
	for _, part := range parts {
		sum += part
	}
	return sum
}
