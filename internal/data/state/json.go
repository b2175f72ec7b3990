package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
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
// order and every value of a repeated name. The text is known to be valid, so
// only strings and brackets need following.
func (n node) members() []member {
	var members []member
	name, start, depth := "", 1, 0
	for i := 1; i < len(n.raw); i++ {
		switch c := n.raw[i]; {
		case c == '"':
			for i++; n.raw[i] != '"'; i++ {
				if n.raw[i] == '\\' {
					i++
				}
			}
		case c == '{', c == '[':
			depth++
		case depth > 0:
			if c == '}' || c == ']' {
				depth--
			}
		case c == ':':
			_ = json.Unmarshal(n.raw[start:i], &name)
			start = i + 1
		case c == ',', c == '}', c == ']':
			if value := trimmed(n.raw[start:i], n.offset+start); len(value.raw) > 0 {
				members = append(members, member{name, value})
			}
			start = i + 1
		}
	}
	return members
}

// trimmed is the node in text, which starts at offset, without the space around it.
func trimmed(text []byte, offset int) node {
	const space = " \t\r\n"
	raw := bytes.TrimLeft(text, space)
	return node{bytes.TrimRight(raw, space), offset + len(text) - len(raw)}
}

// toUTF8 undoes what editors add. Windows PowerShell's > writes UTF-16.
func toUTF8(data []byte) ([]byte, error) {
	if len(data) >= 2 {
		var err error
		switch first, second := data[0], data[1]; {
		case first == 0xFF && second == 0xFE, first != 0 && second == 0:
			data, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
		case first == 0xFE && second == 0xFF, first == 0 && second != 0:
			data, err = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
		}
		if err != nil {
			return nil, err
		}
	}
	return bytes.TrimLeft(data, "\uFEFF"), nil
}

// position is the line and column of an offset as an editor shows them.
func position(text []byte, offset int) (line, column int) {
	before := text[:min(max(offset, 0), len(text))]
	line = 1 + bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r")) - bytes.Count(before, []byte("\r\n"))
	return line, 1 + utf8.RuneCount(before[bytes.LastIndexAny(before, "\r\n")+1:])
}
