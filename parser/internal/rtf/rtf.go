// Package rtf reads the text of the Rich Text bodies that Outlook writes.
package rtf

import (
	"bytes"
	"encoding/hex"
	"html"
	"unicode/utf16"
	"unicode/utf8"

	"openloops/parser/internal/charset"
)

// deepest bounds the stack of groups. Deeper ones share the state of the last.
const deepest = 256

// Body is what a document says, in UTF-8.
type Body struct {
	Text []byte
	// HTML says that Text is the page that the document wraps ([MS-OXRTFEX]).
	HTML bool
	// Whole says that the document came to its end.
	Whole bool
}

// Read returns the zero Body for anything but RTF.
func Read(document []byte) Body {
	document = bytes.TrimLeft(document, " \r\n")
	if !bytes.HasPrefix(document, []byte(`{\rtf`)) {
		return Body{}
	}
	r := reader{rest: document, group: group{fallback: 1}, documentPage: 1252, fontPages: map[int]int{}}
	for len(r.rest) > 0 && !r.Whole {
		r.step()
	}
	r.flush()
	return r.Body
}

// group is the state that a closing brace restores.
type group struct {
	// ignored groups hold no text at all; hidden and rtfOnly can be switched off again.
	ignored, hidden, rtfOnly bool
	fontTable, markup        bool
	font                     int
	// fallback is how many characters follow each \u for older readers.
	fallback int
}

type reader struct {
	Body
	rest []byte

	group
	outer []group
	depth int
	// starred says that the next word names a group which may be ignored.
	starred bool

	documentPage, defaultFont int
	fontPages                 map[int]int
	// pending are bytes in pendingPage. A character may take two.
	pending     []byte
	pendingPage int
	// toSkip counts the fallback still to come, and high is half a surrogate pair.
	toSkip int
	high   rune
}

func (r *reader) take() byte {
	c := r.rest[0]
	r.rest = r.rest[1:]
	return c
}

func (r *reader) step() {
	switch c := r.take(); c {
	case '{':
		if r.depth++; r.depth <= deepest {
			r.outer = append(r.outer, r.group)
		}
	case '}':
		if r.depth--; r.depth < deepest {
			r.group, r.outer = r.outer[r.depth], r.outer[:r.depth]
		}
		r.Whole, r.toSkip = r.depth == 0, 0
	case '\\':
		if len(r.rest) > 0 {
			r.control()
		}
	case '\r', '\n', 0:
	default:
		r.putByte(c)
	}
}

func (r *reader) control() {
	if isLetter(r.rest[0]) {
		r.obey(r.word())
		return
	}
	switch c := r.take(); c {
	case '\'':
		var value [1]byte
		digits := r.rest[:min(2, len(r.rest))]
		if n, _ := hex.Decode(value[:], digits); n == 1 {
			r.putByte(value[0])
		}
		r.rest = r.rest[len(digits):]
	case '*':
		r.starred = true
	case '\\', '{', '}':
		r.putByte(c)
	case '~':
		r.put(' ')
	case '_':
		r.put('-')
	case '\r', '\n':
		r.put('\n')
	}
}

// word reads a control word and its number, which is 1 if left out.
func (r *reader) word() (name []byte, number int) {
	n := 0
	for n < len(r.rest) && isLetter(r.rest[n]) {
		n++
	}
	name, r.rest = r.rest[:n], r.rest[n:]
	sign, numbered := 1, false
	if len(r.rest) > 1 && r.rest[0] == '-' && isDigit(r.rest[1]) {
		sign, r.rest = -1, r.rest[1:]
	}
	for len(r.rest) > 0 && isDigit(r.rest[0]) {
		number, numbered = min(number*10+int(r.take()-'0'), 1e8), true
	}
	if r.rest = bytes.TrimPrefix(r.rest, []byte(" ")); !numbered {
		return name, 1
	}
	return name, sign * number
}

func (r *reader) shown() bool {
	return !r.ignored && !r.fontTable && (r.markup || !r.hidden && !r.rtfOnly)
}

func (r *reader) putByte(c byte) {
	if r.toSkip > 0 {
		r.toSkip--
		return
	}
	if !r.shown() {
		return
	}
	if c >= utf8.RuneSelf {
		page := r.fontPages[r.font]
		if page == 0 || r.markup {
			page = r.documentPage
		}
		if page != r.pendingPage {
			r.flush()
			r.pendingPage = page
		}
	}
	if (c == '<' || c == '&') && r.HTML && !r.markup {
		r.put(rune(c))
	} else {
		r.pending = append(r.pending, c)
	}
}

func (r *reader) put(c rune) {
	if !r.shown() {
		return
	}
	if r.flush(); r.HTML && !r.markup {
		r.Text = append(r.Text, html.EscapeString(string(c))...)
	} else {
		r.Text = utf8.AppendRune(r.Text, c)
	}
}

// putUnit takes a unit of UTF-16, which is written as a signed number.
func (r *reader) putUnit(number int) {
	const firstLow = 0xDC00
	switch unit := rune(uint16(number)); {
	case !utf16.IsSurrogate(unit):
		r.put(unit)
	case unit < firstLow:
		r.high = unit
	default:
		r.put(utf16.DecodeRune(r.high, unit))
	}
	r.toSkip = r.fallback
}

func (r *reader) flush() {
	r.Text, r.pending = append(r.Text, charset.FromCodePage(r.pending, r.pendingPage)...), r.pending[:0]
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
