package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

var pacing sync.Once

// paceCollector sets how much garbage may gather before the next collection, and does
// so again after each one. Go's rule is as much as there is live data. That makes a
// small command collect all the time, and doubles the memory of a large one.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	debug.SetGCPercent(garbagePercent(sample[0].Value.Uint64()))
	// The next collection frees this object, which holds a pointer so that it is allocated alone.
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}

// garbagePercent allows as much garbage as there is live data, within two bounds. Past
// the upper bound it allows a quarter, so that collecting stays a fixed share of the work.
func garbagePercent(live uint64) int {
	const smallestHeap, least, most = 4 << 20, 64 << 20, 256 << 20
	live = max(live, smallestHeap)
	garbage := max(min(max(live, least), most), live/4)
	return int(100 * garbage / live)
}
