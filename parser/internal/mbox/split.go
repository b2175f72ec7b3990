// Package mbox splits a mailbox file into messages.
//
// No one mbox format exists (RFC 4155 §2): writers disagree on the separator
// line, on line ends, and on whether a body's "From " lines are escaped. So a
// line separates only where it has the shape of a separator and a header block
// follows it.
package mbox

import (
	"bytes"
	"io"
	"iter"

	"openloops/parser/internal/window"
)

// Condenser reduces a message that is too large to hold. Its writes cannot fail.
type Condenser interface {
	io.Writer
	Bytes() []byte
}

// Splitter says what becomes of large messages.
type Splitter struct {
	// MaxHeld is the size above which a message goes through a Condenser.
	MaxHeld      int
	NewCondenser func() Condenser
}

// Message is one entry of a mailbox. Its bytes are valid until the next is
// read, unless they are borrowed from the window.
type Message struct {
	// Offset and Size span the entry in the stream, separator included.
	Offset, Size int64
	// Separator is the "From " line without its line end. It is nil for whatever
	// precedes the first one.
	Separator []byte
	Raw       []byte
	Ending    Ending
}

// Split yields the messages in w, up to its end or its first error.
func (s Splitter) Split(w *window.Window) iter.Seq[Message] {
	return func(yield func(Message) bool) {
		w.Discard(leadingBlank(w.Peek(lookahead)))
		c := cursor{Splitter: s, w: w}
		if first, ok := parseOpening(c.ahead(0), true); ok {
			c.opening, c.style = first, first.shape
		}
		for len(w.Peek(1)) > 0 {
			if !yield(c.next()) {
				return
			}
		}
	}
}

// Starts reports whether head is the start of a mailbox.
func Starts(head []byte) bool {
	head = head[leadingBlank(head):]
	_, ok := parseOpening(head[:min(len(head), lookahead)], true)
	return ok
}

// Contains reports whether a message starts on any line of head.
func Contains(head []byte) bool {
	for from := 0; ; {
		i := indexMarker(head[from:])
		if i < 0 {
			return false
		}
		from += i
		examined := len(marker)
		if startsLine(head[:from]) {
			o, ok := parseOpening(head[from:], false)
			if ok && o.shape == dated {
				return true
			}
			examined = max(examined, o.body)
		}
		from += examined
	}
}

// cursor stands at the start of a message.
type cursor struct {
	Splitter
	w       *window.Window
	opening opening
	// style is the shape of the first separator.
	style shape

	// A large message leaves the window piece by piece, into these.
	condenser Condenser
	separator []byte
}

func (c *cursor) next() Message {
	m := Message{Offset: c.w.Offset()}
	end, following := c.findEnd()
	buf := c.w.Peek(end + 1)
	if len(buf) == end {
		m.Ending = c.ending(buf)
	}
	entry := trimBlankLine(buf[:end])
	if end > c.MaxHeld || c.condenser != nil {
		c.condense(entry)
		m.Separator, m.Raw = c.separator, c.condenser.Bytes()
		c.separator, c.condenser = nil, nil
	} else {
		m.Separator, m.Raw = c.opening.cut(entry)
	}
	c.w.Discard(end)
	c.opening = following
	m.Size = c.w.Offset() - m.Offset
	return m
}

// findEnd returns where the next message starts, or the stream ends.
func (c *cursor) findEnd() (int, opening) {
	if end, following, ok := c.declaredEnd(); ok {
		return end, following
	}
	from := c.opening.body
	for {
		buf := c.w.Peek(from + len(marker))
		if len(buf) < from+len(marker) {
			return len(buf), opening{}
		}
		if i := indexMarker(buf[from:]); i < 0 {
			from = len(buf) - len(marker) + 1
		} else if following, ok := c.separatorAt(from + i); ok {
			return from + i, following
		} else {
			from += i + max(len(marker), following.body)
		}
		if from > c.MaxHeld && from > c.opening.body+lookbehind {
			c.condense(c.w.Peek(from)[:from-lookbehind])
			c.w.Discard(from - lookbehind)
			from = lookbehind
		}
	}
}

// declaredEnd follows Content-Length, which mboxcl2 writes in place of escaping
// the body. Other mailboxes carry stale ones, so it must point at a separator
// or at the end of the stream.
func (c *cursor) declaredEnd() (int, opening, bool) {
	if c.opening.length <= 0 || c.opening.length > c.MaxHeld {
		return 0, opening{}, false
	}
	end := c.opening.body + c.opening.length
	buf := c.w.Peek(end + lookbehind + 1)
	if len(buf) < end {
		return 0, opening{}, false
	}
	gap := buf[end:min(len(buf), end+lookbehind)]
	end += len(gap) - len(bytes.TrimLeft(gap, "\r\n"))
	if end == len(buf) {
		return end, opening{}, true
	}
	following, ok := c.separatorAt(end)
	return end, following, ok
}

func (c *cursor) separatorAt(at int) (opening, bool) {
	if !startsLine(c.w.Peek(at)[:at]) {
		return opening{}, false
	}
	o, ok := parseOpening(c.ahead(at), false)
	return o, ok && o.separates(c.style)
}

// ahead returns the same bytes however the stream arrives.
func (c *cursor) ahead(at int) []byte {
	buf := c.w.Peek(at + lookahead)[at:]
	return buf[:min(len(buf), lookahead)]
}

// condense takes the next piece of a large message.
func (c *cursor) condense(piece []byte) {
	if c.condenser == nil {
		c.separator, piece = c.opening.cut(piece)
		c.separator, c.condenser, c.opening = bytes.Clone(c.separator), c.NewCondenser(), opening{}
	}
	_, _ = c.condenser.Write(piece)
}

// indexMarker finds "From " by leaping in turn to the next space and the next
// F. Base64 has no spaces and prose has few capital Fs, so one of the two
// vectorised searches always leaps far, where bytes.Index would crawl.
func indexMarker(b []byte) int {
	const space = len(marker) - 1
	for at := 0; at+space < len(b); at++ {
		i := bytes.IndexByte(b[at+space:], ' ')
		if i < 0 {
			break
		}
		at += i
		if i = bytes.IndexByte(b[at:], 'F'); i < 0 {
			break
		}
		at += i
		if hasMarker(b[at:]) {
			return at
		}
	}
	return -1
}

// startsLine allows for the byte order mark that joined files carry along.
func startsLine(before []byte) bool {
	before = bytes.TrimSuffix(before, bom)
	return len(before) > 0 && (before[len(before)-1] == '\n' || before[len(before)-1] == '\r')
}

func leadingBlank(head []byte) int {
	head = head[:min(len(head), lookahead)]
	return len(head) - len(bytes.TrimLeft(head, "\ufeff \t\r\n"))
}

// trimBlankLine removes the empty line that writers put before a separator.
func trimBlankLine(entry []byte) []byte {
	entry = bytes.TrimSuffix(entry, bom)
	for _, blank := range blankLines {
		if bytes.HasSuffix(entry, blank) {
			return entry[:len(entry)-len(blank)/2]
		}
	}
	return entry
}

var (
	bom        = []byte("\ufeff")
	blankLines = [][]byte{[]byte("\n\n"), []byte("\r\n\r\n"), []byte("\r\r\n\r\r\n"), []byte("\r\r")}
)
