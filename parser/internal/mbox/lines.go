package mbox

import "bytes"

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
	}
	if l.end == '\r' { // That may have been a stray CR, in text whose lines end in LF.
		line, _, _ = bytes.Cut(line, []byte("\n"))
	}
	l.pos = min(l.pos+len(line)+1, len(l.text))
	for len(line) > 0 && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	return line
}

// atSeparator reports whether the next line may be one.
func (l *lines) atSeparator() bool {
	rest := bytes.TrimPrefix(l.rest(), bom)
	return hasMarker(rest) && !isFromField(rest)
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
