package header

import (
	"bytes"
	"strings"
	"unicode"

	"openloops/parser/internal/charset"
	"openloops/parser/internal/transfer"
)

// Text decodes the encoded words in a value (RFC 2047) that is valid UTF-8, and
// makes it one line with no control characters.
func Text(s string) string {
	if isPlain(s) {
		return strings.TrimSpace(s)
	}
	if strings.Contains(s, "=?") {
		s = decodeWords(s)
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s))
}

// isPlain reports whether s is printable ASCII with no encoded word, as most values are.
func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '=' {
			return false
		}
	}
	return true
}

// Senders split characters across encoded words, against RFC 2047 §5, so the
// bytes of neighbouring words are joined first and converted once.
func decodeWords(s string) string {
	var (
		out     = make([]byte, 0, len(s))
		pending []byte
		label   string
	)
	flush := func() {
		// ISO-2022-JP forbids the empty switch that joining two words makes.
		pending = bytes.ReplaceAll(pending, []byte("\x1b(B\x1b$B"), nil)
		out, pending = append(out, charset.Short(pending, label)...), pending[:0]
	}
	for afterWord := false; ; {
		i := strings.Index(s, "=?")
		if i < 0 {
			flush()
			return string(append(out, s...))
		}
		w, rest, ok := cutWord(s[i:])
		if !ok {
			flush()
			out, s, afterWord = append(out, s[:i+2]...), s[i+2:], false
			continue
		}
		if !afterWord || strings.TrimSpace(s[:i]) != "" {
			flush()
			out = append(out, s[:i]...)
		} else if !charset.Same(w.label, label) {
			flush()
		}
		pending, label, s, afterWord = w.appendBytes(pending), w.label, rest, true
	}
}

type word struct {
	label, text string
	base64      bool
}

// cutWord reads "=?charset?encoding?text?=". The last word of a value that was
// cut short may lack its end.
func cutWord(s string) (w word, rest string, ok bool) {
	label, rest, _ := strings.Cut(s[2:], "?")
	if len(rest) < 2 || rest[1] != '?' || rest[0]|0x20 != 'b' && rest[0]|0x20 != 'q' || strings.Contains(label, " ") {
		return w, s, false
	}
	w.label, _, _ = strings.Cut(label, "*") // RFC 2231 §5 adds a language
	w.base64 = rest[0]|0x20 == 'b'
	w.text, rest, _ = strings.Cut(rest[2:], "?=")
	return w, rest, true
}

func (w word) appendBytes(dst []byte) []byte {
	if w.base64 {
		dst, _ = transfer.AppendBase64(dst, []byte(strings.ReplaceAll(w.text, " ", "")))
		return dst
	}
	return transfer.AppendQuotedPrintable(dst, []byte(strings.ReplaceAll(w.text, "_", " ")))
}
