package mime

import (
	"bytes"

	"openloops/parser/internal/limit"
)

// delimiters is what splitInPlace learnt of a multipart.
type delimiters struct {
	closed bool
	// irregular is set by mixed line ends, and by a line that is nearly a delimiter.
	irregular bool
}

// lineKind is what a line is to one boundary (RFC 2046 §5.1.1).
type lineKind uint8

const (
	content lineKind = iota
	opening
	closing
	nearMiss
)

func classify(line []byte, boundary string) lineKind {
	end := 2 + len(boundary)
	if len(line) < end || line[0] != '-' || line[1] != '-' || string(line[2:end]) != boundary {
		return content
	}
	switch string(bytes.TrimRight(line[end:], " \t\r\n")) {
	case "":
		return opening
	case "--":
		return closing
	}
	if c := line[end]; c == '-' || c <= ' ' {
		return nearMiss
	}
	return content // a longer boundary
}

// splitInPlace is the fast path: it appends the entities of a multipart body.
// It looks for "-", which base64 lacks, so attachments pass at memory speed.
func splitInPlace(entities [][]byte, body []byte, boundary string) ([][]byte, delimiters) {
	var found delimiters
	var eol []byte // of the first delimiter
	start, most := -1, len(entities)+limit.Parts
	for at := 0; boundary != "" && len(entities) <= most; {
		dash := bytes.IndexByte(body[at:], '-')
		if dash < 0 {
			break
		}
		dash += at
		at = len(body)
		if n := bytes.IndexByte(body[dash:], '\n'); n >= 0 {
			at = dash + n + 1
		}
		if dash > 0 && body[dash-1] != '\n' {
			continue
		}
		line := body[dash:at]
		kind := classify(line, boundary)
		if kind == content || kind == nearMiss {
			found.irregular = found.irregular || kind == nearMiss
			continue
		}
		if start < 0 {
			eol = lineEnd(line)
		} else {
			before := lineEnd(body[start:dash])
			entities = append(entities, body[start:dash-len(before)])
			found.irregular = found.irregular || !bytes.Equal(before, eol)
		}
		found.irregular = found.irregular || !endsAlike(line, eol)
		if found.closed = kind == closing; found.closed {
			return entities, found
		}
		start = at
	}
	if start >= 0 {
		entities = append(entities, body[start:])
	}
	return entities, found
}

// endsAlike reports whether a delimiter ends in eol or nothing, with no stray CR.
func endsAlike(line, eol []byte) bool {
	return !bytes.ContainsAny(bytes.TrimSuffix(line, eol), "\r\n")
}

func lineEnd(text []byte) []byte {
	rest := bytes.TrimSuffix(text, []byte("\n"))
	if len(rest) < len(text) {
		rest = bytes.TrimSuffix(rest, []byte("\r"))
	}
	return text[len(rest):]
}

// guessBoundary is for a multipart whose header names none, or the wrong one.
// It looks for a line of "--" and more, followed by a part's header.
func guessBoundary(body []byte) string {
	const prefix = "content-"
	var previous []byte
	for line := range bytes.Lines(body) {
		if boundary, ok := bytes.CutPrefix(previous, []byte("--")); ok &&
			len(line) > len(prefix) && bytes.EqualFold(line[:len(prefix)], []byte(prefix)) {
			return string(bytes.TrimRight(boundary, " \t\r\n"))
		}
		previous = line
	}
	return ""
}
