package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// The shares of what is live by which the heap may grow. A desk makes few and large copies.
const (
	scanGrowth = 25
	deskGrowth = 10
)

// pacer is the collector's settings, which are made anew after each collection.
var pacer struct {
	sync.Mutex
	// growth is the share that was last asked for, or 0 if Go keeps its own pace.
	growth int
	// expected is a size to which the heap is about to grow.
	expected int64
}

// paceCollector lets the heap grow between collections by a fixed amount plus a
// share of what is live. What a scan keeps only grows, so Go's default of
// doubling would waste a gigabyte on a large mailbox, and a smaller constant
// share would collect a small one too often. GOGC and GOMEMLIMIT override it.
func paceCollector(percent int) {
	pacer.Lock()
	defer pacer.Unlock()
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	if pacer.growth == 0 {
		paceAfterEachCollection()
	}
	pacer.growth = percent
	pace()
}

func paceAfterEachCollection() {
	// An unreachable object's cleanup runs after the next collection.
	runtime.AddCleanup(new([64]byte), func(int) {
		pacer.Lock()
		defer pacer.Unlock()
		pace()
		paceAfterEachCollection()
	}, 0)
}

// expectMessages spares the collections on the way to a mailbox of a known size, which would find little to free.
func expectMessages(count int) (done func()) {
	const bytesEach = 1450
	expect := func(bytes int64) {
		pacer.Lock()
		defer pacer.Unlock()
		pacer.expected = bytes
		pace()
	}
	expect(int64(count) * bytesEach)
	return func() { expect(0) }
}

func pace() {
	const fixed = 40 << 20
	if pacer.growth == 0 {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live, limit := int64(sample[0].Value.Uint64()), int64(math.MaxInt64)
	percent := pacer.growth + int(100*fixed/max(live, fixed/2))
	if pacer.expected > 2*(live+fixed) {
		percent, limit = -1, pacer.expected
	}
	debug.SetMemoryLimit(limit)
	debug.SetGCPercent(percent)
}
