package mime

import (
	"bytes"

	"openloops/parser/internal/limit"
)

// lineKind is what a line is to one boundary (RFC 2046 §5.1.1).
type lineKind uint8

const (
	content lineKind = iota
	opening
	closing
)

// classify ignores what follows a delimiter after a space, as the RFC allows.
// Without the space it is a longer boundary, which senders nest in a shorter.
func classify(line []byte, boundary string) lineKind {
	end := 2 + len(boundary)
	if len(line) < end || line[0] != '-' || line[1] != '-' || string(line[2:end]) != boundary {
		return content
	}
	switch rest, closes := bytes.CutPrefix(line[end:], []byte("--")); {
	case len(rest) > 0 && rest[0] > ' ':
		return content
	case closes:
		return closing
	}
	return opening
}

// split appends the entities of a multipart body, and reports whether it has its
// closing delimiter. It looks for "-", which base64 lacks, so attachments pass
// at memory speed.
func split(entities [][]byte, body []byte, boundary string) (_ [][]byte, closed bool) {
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
		kind := classify(body[dash:at], boundary)
		if kind == content || dash > 0 && body[dash-1] != '\n' && body[dash-1] != '\r' {
			continue
		}
		if start >= 0 {
			entities = append(entities, bytes.TrimSuffix(bytes.TrimSuffix(body[start:dash], []byte("\n")), []byte("\r")))
		}
		if kind == closing {
			return entities, true
		}
		start = at
	}
	if start >= 0 {
		entities = append(entities, body[start:])
	}
	return entities, false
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
