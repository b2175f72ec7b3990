package mbox

import (
	"bytes"
	"slices"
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
	// technical is as in header.
	technical bool
}

// separates reports whether o starts a message in a mailbox whose first
// separator has the given shape. A sentence or a pasted patch can be followed by
// headers too, so the less usual shapes need that precedent.
func (o opening) separates(style shape) bool {
	return o.shape == dated || o.shape == bare || o.shape == style || o.shape == terse && o.technical
}

func (o opening) cut(entry []byte) (separator, raw []byte) {
	if o.separator == 0 {
		return nil, entry
	}
	return entry[:min(o.separator, len(entry))], entry[min(o.header, len(entry)):]
}

// parseOpening reports whether a separator and a header block start b. Less
// evidence is needed on the first line of a file, where no body can be mistaken.
// If they do not, no other line before the returned body is a separator either.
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
	if first || o.shape == dated || o.shape == bare {
		text.skipRepeats()
	}
	if o.shape == dated {
		text.skipBlank()
	}
	o.header = text.pos
	h := scanHeader(&text)
	o.body, o.length, o.technical = text.pos, h.length, h.technical

	ok := h.known >= 2
	switch o.shape {
	case dated:
		// A damaged message is still a message, to be reported and not swallowed.
		cutOff := h.unfinished && (h.wellFormed || bytes.IndexByte(b[o.header:], text.end) < 0)
		ok = ok || first || h.wellFormed && h.known == 1 || cutOff || h.binary
	case bare, terse, patch:
		ok = ok || h.wellFormed && h.known == 1 && (first || h.unfinished)
	}
	return o, ok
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
	// bare is Thunderbird's dash, or nothing.
	bare
	// terse is a sender with no time of day, as in some Takeouts.
	terse
	// patch is the commit and fixed date that git format-patch writes.
	patch
	// prose is anything else: "From my end, ...".
	prose
)

func shapeOf(line []byte) shape {
	sender, rest, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
	isAddress := bytes.IndexByte(sender, '@') > 0
	switch {
	case !isAddress && string(rest) == "Mon Sep 17 00:00:00 2001":
		return patch
	case isTimestamp(rest):
		return dated
	case len(sender) == 0, string(sender) == "-":
		return bare
	case bytes.HasSuffix(line, []byte(":")):
		return prose
	case len(rest) == 0, isAddress && isDigit(rest[len(rest)-1]):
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
	// technical means that one of them is not among those that people quote.
	technical bool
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
	for first := true; !text.atSeparator(); first = false {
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
			h.binary = !h.wellFormed && slices.ContainsFunc(line, func(c byte) bool { return c < '\b' })
		}
		// Once the evidence is in, only Content-Length is of interest.
		if h.known < 2 || !h.technical {
			h.weigh(fieldName(line))
		}
		if line[0]|0x20 == 'c' {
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

func (h *header) weigh(field []byte) {
	var buf [32]byte
	name := buf[:copy(buf[:], field)]
	for i := range name {
		name[i] |= 0x20
	}
	if bytes.HasPrefix(name, []byte("x-")) {
		name = name[:2]
	}
	switch string(name) {
	case "from", "to", "cc", "date", "subject", "sender", "reply-to":
		h.known++
	case "message-id", "in-reply-to", "references", "received", "return-path",
		"delivered-to", "mime-version", "content-type", "dkim-signature", "x-":
		h.known++
		h.technical = true
	}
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
