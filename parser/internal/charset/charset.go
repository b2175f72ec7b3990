// Package charset turns text into UTF-8.
package charset

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

var (
	replacement = []byte("\ufffd")
	utf8BOM     = []byte("\ufeff")
)

// UTF8 returns text as valid UTF-8: text itself if it needs no change. The
// label may be empty, and yields to text that is evidently Unicode.
func UTF8(text []byte, label string) []byte { return toUTF8(text, label, true) }

// Short is UTF8 for a name or a header's value. Those are too short and too many
// for the detector, so a script with no label is taken for Simplified Chinese.
func Short(text []byte, label string) []byte { return toUTF8(text, label, false) }

func toUTF8(text []byte, label string, detect bool) []byte {
	if wide, ok := fromUTF16(text); ok {
		return wide
	}
	text = bytes.TrimPrefix(text, utf8BOM)
	valid := utf8.Valid(text)
	if valid && strings.EqualFold(label, "utf-8") {
		return text
	}
	if strings.EqualFold(label, "utf-7") || strings.EqualFold(label, "unicode-1-1-utf-7") {
		text = fromUTF7(text)
	}
	enc := lookup(label)
	switch {
	case valid && (bytes.Contains(text, []byte("\x1b$B")) || bytes.Contains(text, []byte("\x1b$@"))):
		return convert(text, japanese.ISO2022JP)
	case enc == simplifiedchinese.HZGB2312 && IsASCII(text), isUTF16(enc) && (!valid || bytes.IndexByte(text, 0) >= 0):
		return convert(text, enc)
	case valid && (!isEastAsian(enc) || !couldBeAccident(text)):
		return text
	case enc == nil:
		enc = lookup(guess(text, chinese, detect))
	case enc == charmap.Windows1252: // what programs write when they do not know
		enc = lookup(guess(text, label, detect))
	}
	if enc == nil {
		return bytes.ToValidUTF8(text, replacement)
	}
	if out := convert(text, enc); !valid || !bytes.Contains(out, replacement) {
		return out
	}
	return text
}

// fromUTF16 converts text that starts with a UTF-16 byte order mark.
func fromUTF16(text []byte) ([]byte, bool) {
	if len(text) < 2 || string(text[:2]) != "\xff\xfe" && string(text[:2]) != "\xfe\xff" {
		return nil, false
	}
	return convert(text, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)), true
}

// IsASCII reports whether text is seven-bit and free of the escapes that
// switch character set.
func IsASCII[T string | []byte](text T) bool {
	for i := range len(text) {
		if c := text[i]; c >= utf8.RuneSelf || c == '\x1b' {
			return false
		}
	}
	return true
}

func isUTF16(enc encoding.Encoding) bool {
	return enc == unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM) ||
		enc == unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
}

func convert(text []byte, enc encoding.Encoding) []byte {
	out, err := enc.NewDecoder().Bytes(text)
	if err != nil {
		return bytes.ToValidUTF8(text, replacement)
	}
	return out
}

// couldBeAccident reports whether valid UTF-8 may really be a double-byte
// charset: 谢谢 in GBK is "лл". That happens only to a few two-byte characters
// that are not part of a Latin word.
func couldBeAccident(text []byte) bool {
	found := 0
	for i, c := range text {
		if c < 0xC0 {
			continue
		}
		inWord := i > 0 && isLetter(text[i-1]) || i+2 < len(text) && isLetter(text[i+2])
		if found++; c >= 0xE0 || found > 6 || inWord {
			return false
		}
	}
	return found > 0
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
