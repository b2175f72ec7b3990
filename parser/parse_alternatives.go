package parser

import (
	"bytes"
	"slices"

	"openloops/parser/internal/mime"
)

// visitAlternatives takes the text of the first that says anything. Plain text
// comes first by RFC 2046 §5.1.4, and needs no converting.
func (w *bodyWalk) visitAlternatives(parts []mime.Part, at standing) {
	start, wasBroken := len(w.text), w.broken
	w.broken = false
	for i := range parts {
		at.mute = at.mute || i > 0 && !w.broken && !mayBeStub(w.text[start:])
		earlier, earlierBroken := len(w.text), w.broken
		w.broken = false
		w.visit(&parts[i], at)
		if len(w.text) == earlier {
			w.broken = earlierBroken || w.broken && earlier == start
		} else if earlier > start {
			w.text = append(w.text[:start], bytes.TrimPrefix(w.text[earlier:], []byte("\n"))...)
		}
	}
	w.broken = w.broken || wasBroken
}

// stubWords give away a plain part that only points to the HTML one.
var stubWords = [][]byte{
	[]byte("html"), []byte("mime"), []byte("browser"), []byte("in plain text"), []byte("text version"),
	[]byte("mail client"), []byte("mail reader"), []byte("浏览器"), []byte("瀏覽器"),
}

// mayBeStub reports whether an alternative is empty, or may be only a notice.
func mayBeStub(text []byte) bool {
	const longestStub = 300
	if len(text) > longestStub {
		return false
	}
	if !bytes.ContainsFunc(text, isLetterOrDigit) {
		return true
	}
	var room [longestStub]byte
	lower := room[:copy(room[:], text)]
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] |= 0x20
		}
	}
	return slices.ContainsFunc(stubWords, func(word []byte) bool { return bytes.Contains(lower, word) })
}
