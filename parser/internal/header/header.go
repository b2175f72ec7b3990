// Package header reads a block of mail headers, and the values in them.
//
// A well-formed block is read in one pass that copies only the fields that
// matter. Any other is mended in a second.
package header

import (
	"bytes"
	"fmt"
	"iter"

	"openloops/parser/internal/limit"
)

// ErrTooLarge is a block of more than limit.Header bytes.
var ErrTooLarge = fmt.Errorf("the headers are over the limit of %d MiB", limit.Header>>20)

// Header holds the unfolded, undecoded values of one block. It can be reused,
// and strings taken from it stay valid.
type Header struct {
	first  [fieldCount]int32 // 1 + an index into values, or 0
	values []value
	buf    []byte
	text   string // buf, once the block is read
	// everyHop keeps each Received, and not just the latest with a date.
	everyHop bool
}

type value struct {
	field      Field
	start, end int
}

// Read replaces h with the block at the start of raw, and returns what follows
// it. The body is nil if raw ends within the block. With ErrTooLarge, h has the
// fields before the limit.
func (h *Header) Read(raw []byte) (body []byte, err error) {
	body, ok := h.scan(raw)
	if !ok {
		body, err = h.mend(raw)
	}
	h.text = string(h.buf)
	return body, err
}

// Hops yields every Received of the block at the start of raw, the latest first.
// They are most of a block and seldom wanted, so Read keeps only one.
func Hops(raw []byte) iter.Seq[string] {
	h := Header{everyHop: true}
	_, _ = h.Read(raw) // the hops before the limit will do
	return h.All(Received)
}

// Empty reports whether the block had no field that matters.
func (h *Header) Empty() bool { return len(h.values) == 0 }

// Has reports whether the field is there, even with no value.
func (h *Header) Has(f Field) bool { return h.first[f] != 0 }

// Get returns the field's first value, or "".
func (h *Header) Get(f Field) string {
	if !h.Has(f) {
		return ""
	}
	v := h.values[h.first[f]-1]
	return h.text[v.start:v.end]
}

// All yields each value of a field that may come several times.
func (h *Header) All(f Field) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !h.Has(f) {
			return
		}
		for _, v := range h.values[h.first[f]-1:] {
			if v.field == f && !yield(h.text[v.start:v.end]) {
				return
			}
		}
	}
}

func (h *Header) reset() {
	h.first, h.values, h.buf = [fieldCount]int32{}, h.values[:0], h.buf[:0]
}

// scan is the fast path. It gives up on anything but well-formed lines.
func (h *Header) scan(raw []byte) (body []byte, ok bool) {
	h.reset()
	block := raw[:min(len(raw), limit.Header)]
	keep := false
	for at := 0; at < len(raw); {
		n := bytes.IndexByte(block[at:], '\n')
		if n < 0 {
			return nil, false
		}
		line := block[at : at+n]
		if n > 0 && line[n-1] == '\r' {
			line = line[:n-1]
		}
		switch {
		case len(line) == 0:
			return raw[at+n+1:], true
		case !isSpace(line[0]):
			colon := nameLength(line)
			if colon == 0 || colon == len(line) || line[colon] != ':' {
				return nil, false
			}
			keep, line = h.begin(fieldNamed(line[:colon])), line[colon+1:]
		case at == 0:
			return nil, false
		}
		if keep {
			h.extend(line)
		}
		at += n + 1
	}
	return nil, true
}

// begin starts a field, and reports whether its value is wanted.
func (h *Header) begin(f Field) bool {
	if f == Received && h.Has(f) && !h.everyHop {
		// Only its date is wanted, which some servers leave out.
		if v := h.values[h.first[f]-1]; bytes.IndexByte(h.buf[v.start:v.end], ';') < 0 {
			h.first[f] = 0
		}
	}
	if f == unknown || h.Has(f) && !f.repeats() && (f != Received || !h.everyHop) {
		return false
	}
	h.values = append(h.values, value{f, len(h.buf), len(h.buf)})
	if !h.Has(f) {
		h.first[f] = int32(len(h.values))
	}
	return f.hasValue()
}

// extend adds a line to the latest value.
func (h *Header) extend(line []byte) {
	for len(line) > 0 && isSpace(line[0]) {
		line = line[1:]
	}
	for len(line) > 0 && isSpace(line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	v := &h.values[len(h.values)-1]
	if v.end > v.start && len(line) > 0 {
		h.buf = append(h.buf, ' ')
	}
	h.buf = append(h.buf, line...)
	v.end = len(h.buf)
}

// nameLength counts the leading bytes that a field name may hold (RFC 5322 §2.2).
func nameLength(line []byte) int {
	for i, c := range line {
		if c-'!' > '~'-'!' || c == ':' {
			return i
		}
	}
	return len(line)
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }
