package cli

import (
	"cmp"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"reprise/runner"
)

var pacing sync.Once

// paceCollector sets how much garbage may gather before the next collection, and does
// so again after each one. Go's rule is as much as there is live data. That makes a
// small command collect all the time, and doubles the memory of a large one.
//
// For a large heap it also sets Go's soft limit a little above that, within the budget.
// Without a limit, Go is slow to give freed memory back to the system.
func paceCollector(budget uint64) {
	live := runner.LiveBytes()
	percent := garbagePercent(live)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		const leastLimit, spare = 1700 << 20, 64 << 20
		limit := max(leastLimit, live+live*uint64(percent)/100+spare)
		debug.SetMemoryLimit(int64(min(limit, cmp.Or(budget, limit))))
	}
	// The next collection frees this object, which holds a pointer so that it is allocated alone.
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector(budget) }, struct{}{})
}

// garbagePercent allows as much garbage as there is live data, within two bounds. Past
// the upper bound it allows a quarter, so that collecting stays a fixed share of the work.
func garbagePercent(live uint64) int {
	const smallestHeap, least, most = 4 << 20, 64 << 20, 256 << 20
	live = max(live, smallestHeap)
	garbage := max(min(max(live, least), most), live/4)
	return int(100 * garbage / live)
}
