package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// The shares of what is live by which the heap may grow. A desk makes few and large copies.
const (
	scanGrowth = 40
	deskGrowth = 10
)

// paceCollector lets the heap grow between collections by a fixed amount plus a
// share of what is live. What a scan keeps only grows, so Go's default of
// doubling would waste a gigabyte on a large mailbox, and a smaller constant
// share would collect a small one too often. GOGC overrides it.
func paceCollector(percent int32) {
	if os.Getenv("GOGC") == "" && growth.Swap(percent) == 0 {
		pace(&growth)
	}
}

// growth is the share that was last asked for.
var growth atomic.Int32

func pace(percent *atomic.Int32) {
	const fixed = 40 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(percent.Load()) + int(100*fixed/max(live[0].Value.Uint64(), fixed/2)))
	// An unreachable object's cleanup runs after the next collection.
	runtime.AddCleanup(new([64]byte), pace, percent)
}
