package header

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"openloops/parser/internal/limit"
)

// mend reads a block that scan gave up on. A line that is not a header is joined
// to the one before if more headers follow, as when a gateway wraps a long
// line; if none follow, the blank line is missing and it starts the body.
func (h *Header) mend(raw []byte) (body []byte, err error) {
	h.reset()
	fieldsEnd := endOfFields(raw[:min(len(raw), limit.Header)])
	var previous []byte // the last line that was taken
	at, keep := 0, false
	for whole := range bytes.Lines(raw) {
		line := bytes.TrimRight(whole, "\r\n")
		name, isField := cutName(line)
		folded := len(line) > 0 && isSpace(line[0]) && previous != nil
		switch {
		case len(line) == 0:
			return raw[at+len(whole):], nil
		case !isField && !folded && at >= fieldsEnd && !isLostFold(line, previous):
			if at > 0 && isCutName(bytes.TrimSpace(raw[at:])) {
				return nil, nil
			}
			return raw[at:], nil
		case at+len(whole) > limit.Header:
			return nil, ErrTooLarge
		case isField:
			if keep, previous = h.begin(fieldNamed(name)), line; keep {
				h.extend(line[bytes.IndexByte(line, ':')+1:])
			}
		case folded, previous != nil && !isSeparator(line) && bytes.ContainsFunc(line, unicode.IsLetter):
			if previous = line; keep {
				h.extend(line)
			}
		}
		at += len(whole)
	}
	return nil, nil
}

// endOfFields finds the end of the last line before a blank one that is surely a header.
func endOfFields(raw []byte) (end int) {
	at := 0
	for line := range bytes.Lines(raw) {
		at += len(line)
		if len(bytes.TrimRight(line, "\r\n")) == 0 {
			break
		}
		if name, ok := cutName(line); ok && (fieldNamed(name) != unknown || bytes.HasPrefix(name, []byte("X-"))) {
			end = at
		}
	}
	return end
}

// cutName allows the obsolete space before the colon (RFC 5322 §4.5).
func cutName(line []byte) (name []byte, ok bool) {
	n := nameLength(line)
	return line[:n], n > 0 && bytes.HasPrefix(bytes.TrimLeft(line[n:], " \t"), []byte(":"))
}

// isCutName reports whether all that is left of a message is the start of a field's name.
func isCutName(rest []byte) bool {
	if len(rest) == 0 || len(rest) >= len(byLength) || nameLength(rest) < len(rest) {
		return false
	}
	start := strings.ToLower(string(rest))
	return strings.HasPrefix(start, "x-") || slices.ContainsFunc(slices.Concat(names[:]...), func(name string) bool {
		return strings.HasPrefix(name, start)
	})
}

// isLostFold spots a parameter or an address that lost the space before it.
func isLostFold(line, previous []byte) bool {
	return bytes.HasSuffix(previous, []byte(";")) && bytes.Contains(line, []byte("=")) ||
		bytes.HasSuffix(previous, []byte(",")) && bytes.Contains(line, []byte("@"))
}

func isSeparator(line []byte) bool {
	_, isField := cutName(line)
	return !isField && bytes.HasPrefix(bytes.TrimLeft(line, ">"), []byte("From "))
}

// Start skips the byte order marks, blank lines and mbox "From " lines that may
// stand above a message's headers, and returns the first such line too.
func Start(raw []byte) (rest, separator []byte) {
	for len(raw) > 0 {
		switch raw[0] {
		case '\r', '\n':
			raw = raw[1:]
			continue
		case "\ufeff"[0]:
			if after, ok := bytes.CutPrefix(raw, []byte("\ufeff")); ok {
				raw = after
				continue
			}
		case 'F', '>':
			if isSeparator(raw) {
				line, after, _ := bytes.Cut(raw, []byte("\n"))
				if raw = after; separator == nil {
					separator = line
				}
				continue
			}
		}
		break
	}
	return raw, separator
}

// StartsWithField reports whether the first line of raw has the form of a header.
func StartsWithField(raw []byte) bool {
	name, ok := cutName(raw)
	return ok && unicode.IsLetter(rune(name[0]))
}
