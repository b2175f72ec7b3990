package mbox

import "bytes"

// Ending is how the last entry of a mailbox stops.
type Ending uint8

// The endings, from the soundest down.
const (
	NotLast Ending = iota
	// BlankLine is how most writers close an entry.
	BlankLine
	LineEnd
	MidLine
	// Torn is within a separator, in the zeros of an unfinished download, or
	// short of Content-Length with no blank line.
	Torn
)

// ending takes the last entry, or the tail of one that is being condensed.
func (c *cursor) ending(entry []byte) Ending {
	const strayLineEnds = 2
	if len(trimBlankLine(entry)) < len(entry) {
		return BlankLine
	}
	lines := bytes.TrimRight(entry, "\r\n")
	lineEnds := bytes.Count(entry[min(c.opening.body, len(entry)):], []byte("\n"))
	// The length may have been counted with CRLF.
	missing := c.opening.body + c.opening.length - len(entry) - lineEnds
	switch {
	case c.opening.length > 0 && missing > strayLineEnds, bytes.HasSuffix(entry, []byte{0}), endsInSeparator(lines, len(lines) < len(entry)):
		return Torn
	case len(lines) < len(entry):
		return LineEnd
	}
	return MidLine
}

// endsInSeparator reports whether the last line follows a blank one, and is a
// separator or the start of one.
func endsInSeparator(lines []byte, whole bool) bool {
	start := bytes.LastIndexAny(lines, "\r\n") + 1
	above, last := lines[:start], lines[start:]
	if len(trimBlankLine(above)) == len(above) {
		return false
	}
	if !hasMarker(last) {
		return !whole && bytes.HasPrefix([]byte(marker), last)
	}
	shape := shapeOf(last[len(marker):])
	return shape == dated || shape == bare || !whole && shape == terse
}
