package parser

import (
	"io"
	"os"
	"sync"
	"sync/atomic"
)

// meter reports progress for all goroutines, one call at a time.
type meter struct {
	report      func(done, total int64)
	done, total atomic.Int64
	mu          sync.Mutex
}

const (
	// unknownTotal stays negative whatever is added to it.
	unknownTotal = -1 << 62
	progressStep = 1 << 20
	// maxSized is the most files in a folder whose sizes are looked up.
	maxSized = 5000
)

func (m *meter) add(n int64) {
	if m.report == nil {
		return
	}
	if done := m.done.Add(n); done/progressStep != (done-n)/progressStep && m.mu.TryLock() {
		defer m.mu.Unlock()
		m.report(m.done.Load(), max(0, m.total.Load()))
	}
}

func (m *meter) finish() {
	if m.report != nil {
		m.report(m.done.Load(), m.done.Load())
	}
}

// expect adds files to the total, unless that would itself take a while.
func (m *meter) expect(files []folderFile) {
	if m.report == nil {
		return
	}
	if len(files) > maxSized {
		m.total.Store(unknownTotal)
		return
	}
	for _, file := range files {
		if info, err := os.Stat(file.at.file); err == nil {
			m.total.Add(info.Size())
		}
	}
}

// meteredReader counts what is read of an input, and stops when the context ends.
type meteredReader struct {
	*session
	src io.Reader
}

func (m *meteredReader) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.src.Read(p)
	m.meter.add(int64(n))
	return n, err
}
