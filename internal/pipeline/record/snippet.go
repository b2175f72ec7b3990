package record

import (
	"strings"
	"unicode/utf8"

	"openloops/signals"
)

const (
	snippetLength = 240 // characters, by the contract
	ellipsis      = "…"
)

// snippet returns the text around a span, and the span's own text as a part of it.
func (p *packer) snippet(text string, span signals.Span) (around, sentence string) {
	sentence = text[span.Start:span.End]
	room := snippetLength - utf8.RuneCountInString(sentence)
	if room < 2 {
		around = p.Line(head(sentence, snippetLength))
		return around, around
	}
	// Each side gets half of the room, and what the other side leaves.
	before, after := text[:span.Start], text[span.End:]
	roomBefore := room - min(room/2, utf8.RuneCountInString(after[:min(len(after), utf8.UTFMax*room)]))
	opening, before := tail(before, roomBefore)
	after, closing := head(after, room-utf8.RuneCountInString(opening)-utf8.RuneCountInString(before))
	around = p.Line(opening, before, sentence, after, closing)
	return around, around[len(opening)+len(before):][:len(sentence)]
}

// wordReach is how many bytes a cut moves to fall between words.
const wordReach = 20

// head returns the start of s, and an ellipsis if that is not all: n characters at most.
func head(s string, n int) (kept, mark string) {
	if len(s) <= n {
		return s, ""
	}
	cut := 0
	for i := range s {
		if n--; n < 0 {
			if space := strings.LastIndexByte(s[:cut], ' '); space > 0 && cut-space < wordReach {
				cut = space
			}
			return s[:cut], ellipsis
		}
		cut = i
	}
	return s, ""
}

// tail is head for the end of s.
func tail(s string, n int) (mark, kept string) {
	start := len(s)
	for ; start > 0 && n > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	if start == 0 {
		return "", s
	}
	_, size := utf8.DecodeRuneInString(s[start:])
	s = s[start+size:]
	if space := strings.IndexByte(s, ' '); space >= 0 && space < wordReach {
		s = s[space+1:]
	}
	return ellipsis, s
}
