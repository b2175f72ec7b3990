package parser

import (
	"bytes"

	"openloops/parser/internal/mime"
)

// visitAlternatives takes the text of the first that says anything. Plain text
// comes first by RFC 2046 §5.1.4, and needs no converting.
func (w *bodyWalk) visitAlternatives(parts []mime.Part, at standing) {
	start, wasBroken := len(w.text), w.broken
	w.broken = false
	for i := range parts {
		at.mute = at.mute || i > 0 && !w.broken && !mayBeStub(w.text[start:], w.m.Subject)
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

// mayBeStub reports whether an alternative is empty, or may be only a notice, a phone's footer or the subject.
func mayBeStub(text []byte, title string) bool {
	const longestStub = 300
	if len(text) > longestStub {
		return false
	}
	if text = bytes.TrimSpace(text); !bytes.ContainsFunc(text, isLetterOrDigit) || hasPrefixFold(text, "sent from my") || string(text) == title {
		return true
	}
	for i := 0; i+1 < len(text); i++ {
		for _, word := range stubWords[pairHash(text[i], text[i+1])] {
			if hasPrefixFold(text[i:], word) {
				return true
			}
		}
	}
	return false
}

// stubWords give away a plain part that only points to the HTML one. They are
// filed by their first two bytes, so that one pass looks for them all.
var stubWords = func() (index [256][]string) {
	for _, word := range []string{
		"html", "mime", "browser", "plain text", "text version", "text content", "online", "not support", "undefined", "null", "mail client", "mail reader",
		"mail program", "mail software", "rich text", "rich content", "be displayed", "to view this", "empty message", "no text",
		"浏览器", "瀏覽器", "不支持", "不支援", "无法显示", "無法顯示", "客户端",
	} {
		at := pairHash(word[0], word[1])
		index[at] = append(index[at], word)
	}
	return index
}()

// pairHash ignores letter case.
func pairHash(a, b byte) byte { return (a|0x20)*31 + (b | 0x20) }
