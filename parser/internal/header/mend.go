package header

import (
	"bufio"
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/emersion/go-message/textproto"

	"openloops/parser/internal/limit"
)

func (h *Header) readWithLibrary(block []byte) error {
	h.reset()
	all, err := textproto.ReadHeader(bufio.NewReader(bytes.NewReader(block)))
	for fields := all.Fields(); fields.Next(); {
		if h.begin(fieldNamed([]byte(fields.Key()))) {
			h.extend([]byte(fields.Value()))
		}
	}
	return err
}

// mend makes a block that go-message accepts. A line that is not a header is
// joined to the one before if more headers follow, as when a gateway wraps a
// long line; if none follow, the blank line is missing and it starts the body.
func mend(raw []byte) (block, body []byte, err error) {
	fieldsEnd := endOfFields(raw[:min(len(raw), limit.Header)])
	at := 0
	for whole := range bytes.Lines(raw) {
		line := bytes.TrimRight(whole, "\r\n")
		_, isField := cutName(line)
		folded := len(line) > 0 && isSpace(line[0]) && len(block) > 0
		switch {
		case len(line) == 0:
			return block, raw[at+len(whole):], nil
		case !isField && !folded && at >= fieldsEnd && !isLostFold(line, block):
			if at > 0 && isCutName(bytes.TrimSpace(raw[at:])) {
				return block, nil, nil
			}
			return block, raw[at:], nil
		case at+len(whole) > limit.Header:
			return nil, nil, ErrTooLarge
		case isField || folded:
			block = append(append(block, line...), '\n')
		case len(block) > 0 && !isSeparator(line) && bytes.ContainsFunc(line, unicode.IsLetter):
			block = append(append(append(block, ' '), line...), '\n')
		}
		at += len(whole)
	}
	return block, nil, nil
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
func isLostFold(line, block []byte) bool {
	return bytes.HasSuffix(block, []byte(";\n")) && bytes.Contains(line, []byte("=")) ||
		bytes.HasSuffix(block, []byte(",\n")) && bytes.Contains(line, []byte("@"))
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
