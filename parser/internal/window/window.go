// Package window reads a stream into a ring of buffers that other goroutines
// can borrow, so that each byte is read once and then hashed, split and decoded
// where it lies.
package window

import (
	"errors"
	"io"
	"sync"
)

const (
	ringSize = 6
	// readSize is small enough that what was read is still in the processor's
	// cache when it is searched.
	readSize = 256 << 10
	// A block has room for what it takes over from the last, and this much more.
	minSpare, maxSpare = 1 << 20, 2 << 20
)

type block struct {
	buf       []byte
	borrowers sync.WaitGroup
}

// Window is a buffered reader whose bytes can outlive the next read: see Lend.
// The zero value is ready for Reset.
type Window struct {
	// Recall, if set, is called before waiting for lent bytes, so that the owner
	// can pass on any loans that it still holds.
	Recall func()

	ring       [ringSize]block
	current    int
	start, end int // the unread bytes of the current block

	src    io.Reader
	digest *Digest
	offset int64
	err    error
}

// Reset turns to a new stream, all of which goes to digest unless that is nil.
// Bytes lent from earlier streams stay valid.
func (w *Window) Reset(src io.Reader, digest *Digest) {
	w.src, w.digest = src, digest
	w.start, w.offset, w.err = w.end, 0, nil
}

// Peek returns the unread bytes in the buffer: at least n, unless the stream
// ends sooner. They must not be changed, and are valid until the next Peek.
func (w *Window) Peek(n int) []byte {
	for w.end-w.start < n && w.err == nil {
		w.fill()
	}
	return w.ring[w.current].buf[w.start:w.end:w.end]
}

// Discard passes over n bytes that Peek returned.
func (w *Window) Discard(n int) {
	w.start += n
	w.offset += int64(n)
}

// Lend keeps the bytes that Peek last returned valid until Done is called.
func (w *Window) Lend() Loan {
	borrowers := &w.ring[w.current].borrowers
	borrowers.Add(1)
	return Loan{borrowers}
}

// Offset is the position in the stream of the first unread byte.
func (w *Window) Offset() int64 { return w.offset }

// Err is what ended the stream early, or nil.
func (w *Window) Err() error {
	if errors.Is(w.err, io.EOF) {
		return nil
	}
	return w.err
}

func (w *Window) Read(p []byte) (int, error) {
	buf := w.Peek(1)
	if len(buf) == 0 {
		return 0, w.err
	}
	n := copy(p, buf)
	w.Discard(n)
	return n, nil
}

// WriteTo passes the rest of the stream to dst without copying it.
func (w *Window) WriteTo(dst io.Writer) (total int64, err error) {
	for buf := w.Peek(1); len(buf) > 0; buf = w.Peek(1) {
		n, err := dst.Write(buf)
		w.Discard(n)
		total += int64(n)
		if err != nil {
			return total, err
		}
	}
	return total, w.Err()
}

func (w *Window) fill() {
	if len(w.ring[w.current].buf)-w.end < readSize {
		w.advance()
	}
	room := w.ring[w.current].buf[w.end:][:readSize]
	var n int
	n, w.err = w.src.Read(room)
	w.end += n
	if w.digest != nil && n > 0 {
		w.digest.add(room[:n], w.Lend())
	}
}

// advance moves the unread bytes to the next block, once its borrowers are done.
// Waiting for them is what keeps the reader from running ahead without bound.
func (w *Window) advance() {
	unread := w.ring[w.current].buf[w.start:w.end]
	w.current = (w.current + 1) % ringSize
	next := &w.ring[w.current]
	if w.Recall != nil {
		w.Recall()
	}
	next.borrowers.Wait()
	if spare := min(max(minSpare, 4*len(unread)), maxSpare); len(next.buf) < len(unread)+spare/2 {
		next.buf = make([]byte, len(unread)+spare)
	}
	w.start, w.end = 0, copy(next.buf, unread)
}

// Loan is a claim on a Window's bytes. The zero Loan claims nothing.
type Loan struct{ borrowers *sync.WaitGroup }

// Done gives the bytes back.
func (l Loan) Done() {
	if l.borrowers != nil {
		l.borrowers.Done()
	}
}
