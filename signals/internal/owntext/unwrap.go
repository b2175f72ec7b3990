package owntext

import (
	"strings"
	"unicode"
)

// Mail programs wrap at 72 to 80 columns; people and gateways go narrower.
const (
	narrowWrap = 52
	usualWrap  = 68
	widestWrap = 100
)

// unwrap joins the lines that a mail program broke.
func (r *reader) unwrap(lines []line) []line {
	joined := lines[:0]
	var above line
	for _, l := range lines {
		if len(joined) > 0 && l.after == lineEnd && r.continues(above, l) {
			joined[len(joined)-1].end = l.end
		} else {
			joined = append(joined, l)
		}
		above = l
	}
	return joined
}

// continues reports whether the break between two lines is only a wrap: the
// sentence goes on, and its next word would not have fitted.
func (r *reader) continues(above, below line) bool {
	first, second := r.text(above), r.text(below)
	if endsSentence(first) || endsWithColon(first) || r.standsAlone(below) {
		return false
	}
	columns, next := width(first), firstRune(second)
	if isWide(next) || isWide(lastRune(first)) {
		return columns >= narrowWrap && columns <= 2*widestWrap || columns > 24 && endsWithComma(first)
	}
	word, _, _ := strings.Cut(second, " ")
	needed := columns + 1 + len(word)
	lower := unicode.IsLower(next)
	switch {
	case columns <= widestWrap && needed > usualWrap && columns > 24 && !hasLabel(second) && !isURL(lastWord(first)):
		return true
	case lower && columns <= widestWrap && needed > narrowWrap && columns > 24:
		return true
	case lower && columns > 32 && (endsWithComma(first) || r.body[above.end] == ' '): // RFC 3676 §4.1
		return true
	}
	last := lastWord(first)
	return last != first && unicode.IsLower(firstRune(last)) && r.words.Exact(last)&dangling != 0
}

// standsAlone reports a line that starts afresh whatever is above it.
func (r *reader) standsAlone(l line) bool {
	text := r.text(l)
	return isListItem(text) || isSignatureMark(text) || r.isSignOff(l) ||
		l.opening&(mobileFooter|postscript) != 0 && !unicode.IsLower(firstRune(text))
}
