package mbox

import (
	"bytes"
	"strconv"
)

const (
	marker = "From "
	// lookahead is how much is examined after a "From ", and lookbehind before it.
	lookahead  = 32 << 10
	lookbehind = 16
	// maxSeparator is the longest line that RFC 5322 §2.1.1 allows.
	maxSeparator = 1000
	// maxRepeats bounds the "From " lines that pile up when a mailbox is imported
	// and exported again.
	maxRepeats = 4
)

// opening describes the start of a message, in offsets from its separator. The
// zero value stands for text that has no separator.
type opening struct {
	shape shape
	// separator is where that line ends, and header and body where those start.
	separator, header, body int
	// length is Content-Length, or 0.
	length int
}

func (o opening) cut(entry []byte) (separator, raw []byte) {
	if o.separator == 0 {
		return nil, entry
	}
	return entry[:min(o.separator, len(entry))], entry[min(o.header, len(entry)):]
}

// parseOpening reports whether a separator and a header block start b. Less
// evidence is needed on the first line of a file, where no body can be mistaken.
func parseOpening(b []byte, first bool) (opening, bool) {
	if !hasMarker(b) {
		return opening{}, false
	}
	text := newLines(b)
	line := text.next()
	if len(line) > maxSeparator || isFromField(line) {
		return opening{}, false
	}
	o := opening{shape: shapeOf(line[len(marker):]), separator: len(line)}
	text.skipRepeats()
	if o.shape == dated {
		text.skipBlank()
	}
	o.header = text.pos
	h := scanHeader(&text)
	o.body, o.length = text.pos, h.length

	ok := h.known >= 2
	switch o.shape {
	case dated:
		// A damaged message is still a message, to be reported and not swallowed.
		ok = ok || first || h.wellFormed && (h.known == 1 || h.unfinished) || h.binary
	case terse, patch:
		ok = ok || h.wellFormed && h.known == 1 && (first || h.unfinished)
	}
	if !ok {
		return opening{}, false
	}
	return o, true
}

func hasMarker(b []byte) bool {
	return len(b) >= len(marker) && string(b[:len(marker)]) == marker
}

// isFromField recognises the obsolete "From : name" of RFC 5322 §4.5.2.
func isFromField(line []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(line[len(marker):], " "), []byte(":"))
}

// shape is what follows "From ".
type shape uint8

const (
	// dated is a sender and a time, as RFC 4155 has it.
	dated shape = iota + 1
	// terse is a sender alone (Takeout), a dash or nothing (Thunderbird).
	terse
	// patch is the commit and fixed date that git format-patch writes.
	patch
	// prose is anything else: "From my end, ...".
	prose
)

func shapeOf(line []byte) shape {
	sender, rest, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
	switch {
	case len(sender) >= 40 && string(rest) == "Mon Sep 17 00:00:00 2001":
		return patch
	case isTimestamp(rest):
		return dated
	case len(rest) == 0 && !bytes.HasSuffix(sender, []byte(":")), string(sender) == "-":
		return terse
	}
	return prose
}

// isTimestamp looks for a time of day and a year, since the order and language
// of the rest vary, in too few words to be a sentence.
func isTimestamp(b []byte) bool {
	var clock, year bool
	digits, words := 0, 1
	for i, c := range b {
		if isDigit(c) {
			digits++
			year = year || digits == 4
			continue
		}
		clock = clock || c == ':' && digits > 0 && i+1 < len(b) && isDigit(b[i+1])
		if c == ' ' && i > 0 && b[i-1] != ' ' {
			words++
		}
		digits = 0
	}
	return clock && year && words <= 10 && !bytes.ContainsAny(b[len(b)-1:], ":.,?!")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// header is the evidence that some lines are a header block.
type header struct {
	// known counts fields that only mail has.
	known int
	// wellFormed means that the first line is a field, and binary that it is not
	// even text.
	wellFormed, binary bool
	// unfinished means that the bytes ran out before the block did.
	unfinished bool
	length     int
}

// scanHeader reads past the blank line that ends a header block, or up to a
// line that may start another message.
func scanHeader(text *lines) (h header) {
	for first := true; !hasMarker(text.rest()) || isFromField(text.rest()); first = false {
		if len(text.rest()) == 0 {
			h.unfinished = true
			break
		}
		line := text.next()
		if len(line) == 0 {
			break
		}
		if first {
			h.wellFormed = fieldName(line) != nil
			h.binary = bytes.IndexByte(line, 0) >= 0
		}
		// With the evidence in, only Content-Length is of interest.
		if h.known < 2 && isMailField(fieldName(line)) {
			h.known++
		} else if line[0]|0x20 == 'c' {
			h.length = max(h.length, contentLength(line))
		}
	}
	return h
}

// fieldName returns nil if line is not a header field (RFC 5322 §3.6.8).
func fieldName(line []byte) []byte {
	for i, c := range line {
		if c == ':' && i > 0 {
			return line[:i]
		}
		if c <= ' ' || c > '~' {
			break
		}
	}
	return nil
}

func isMailField(name []byte) bool {
	var lower [32]byte
	if len(name) < 2 || len(name) > len(lower) {
		return false
	}
	for i, c := range name {
		lower[i] = c | 0x20
	}
	switch string(lower[:len(name)]) {
	case "from", "to", "cc", "date", "subject", "sender", "reply-to", "message-id",
		"in-reply-to", "references", "received", "return-path", "delivered-to",
		"mime-version", "content-type", "dkim-signature":
		return true
	}
	return string(lower[:2]) == "x-"
}

func contentLength(line []byte) int {
	const name = "Content-Length:"
	if len(line) <= len(name) || line[len(name)-1] != ':' || !bytes.EqualFold(line[:len(name)], []byte(name)) {
		return 0
	}
	n, err := strconv.Atoi(string(bytes.TrimSpace(line[len(name):])))
	if err != nil {
		return 0
	}
	return n
}

// lines steps through text whose lines end as its first does: in LF after any
// number of CRs, or in CR alone.
type lines struct {
	text []byte
	pos  int
	end  byte
}

func newLines(text []byte) lines {
	first := text[:min(len(text), maxSeparator)]
	if i := bytes.IndexByte(first, '\n'); i >= 0 {
		first = first[:i]
	}
	if bytes.IndexByte(bytes.TrimRight(first, "\r"), '\r') >= 0 {
		return lines{text: text, end: '\r'}
	}
	return lines{text: text, end: '\n'}
}

func (l *lines) rest() []byte { return l.text[l.pos:] }

func (l *lines) next() []byte {
	line := l.rest()
	if i := bytes.IndexByte(line, l.end); i >= 0 {
		line = line[:i]
		l.pos++
	}
	l.pos += len(line)
	for len(line) > 0 && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	return line
}

// skipRepeats passes over further separators, escaped or not.
func (l *lines) skipRepeats() {
	for range maxRepeats {
		rest := bytes.TrimLeft(l.rest(), ">")
		if !hasMarker(rest) || isFromField(rest) {
			return
		}
		l.next()
	}
}

// skipBlank passes over an empty line that an exporter put above the headers.
func (l *lines) skipBlank() {
	below := *l
	if len(below.next()) > 0 {
		return
	}
	start := below.pos
	if h := scanHeader(&below); h.wellFormed && h.known >= 2 {
		l.pos = start
	}
}
