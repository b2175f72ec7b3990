package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// node is a valid JSON value and where it starts in the file.
type node struct {
	raw    json.RawMessage
	offset int
}

// member is a value in an object, or in a list when it has no name.
type member struct {
	name string
	node
}

// flaw is a mistake at a place in the file.
type flaw struct {
	offset     int
	what, hint string
}

func (f *flaw) Error() string { return f.what }

func (n node) flaw(hint, format string, args ...any) error {
	return &flaw{n.offset, fmt.Sprintf(format, args...), hint}
}

func (n node) is(opening byte) bool { return n.raw[0] == opening }

// members lists what an object or a list holds. Unlike a map, it keeps the
// order and every value of a repeated name. A node is valid, so nothing fails.
func (n node) members() (members []member) {
	decoder := json.NewDecoder(bytes.NewReader(n.raw))
	for _, _ = decoder.Token(); decoder.More(); {
		var m member
		if n.is('{') {
			name, _ := decoder.Token()
			m.name, _ = name.(string)
		}
		_ = decoder.Decode(&m.raw)
		m.offset = n.offset + int(decoder.InputOffset()) - len(m.raw)
		members = append(members, m)
	}
	return members
}

// trimmed is the node in text, without the space around it.
func trimmed(text []byte) node {
	const space = " \t\r\n"
	raw := bytes.TrimLeft(text, space)
	return node{bytes.TrimRight(raw, space), len(text) - len(raw)}
}

// toUTF8 undoes what editors add. Windows PowerShell's > writes UTF-16.
func toUTF8(data []byte) ([]byte, error) {
	unmarked := encoding.Nop
	// JSON starts with ASCII, so in UTF-16 one of its first two bytes is zero (RFC 4627 §3).
	if len(data) >= 2 && (data[0] == 0) != (data[1] == 0) {
		unmarked = unicode.UTF16(unicode.Endianness(data[1] == 0), unicode.IgnoreBOM)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	return bytes.TrimLeft(text, "\uFEFF"), err
}

// position is the line and column of an offset as an editor shows them.
func position(text []byte, offset int) (line, column int) {
	before := text[:min(max(offset, 0), len(text))]
	line = 1 + bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r")) - bytes.Count(before, []byte("\r\n"))
	return line, 1 + utf8.RuneCount(before[bytes.LastIndexAny(before, "\r\n")+1:])
}
