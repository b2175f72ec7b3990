package owntext

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Some phones and gateways make plain text of HTML by dropping the tags, so that
// the reply, its footer, the heading and the quote share a line.

// runOnHeading finds "Ann <ann@example.com> wrote:" or "From: … Sent: … To: …" inside a line.
func (r *reader) runOnHeading(l line) (heading, bool) {
	const reach = 4 << 10 // bytes, which keeps an endless line cheap
	text := r.text(l)
	text = text[:min(len(text), reach)]
	var fields meaning
	from := -1
	for at := 0; ; {
		colon, size := nextColon(text[at:])
		if colon < 0 {
			return heading{}, false
		}
		before := text[:at+colon]
		if at += colon + size; at == len(text) && from < 0 || before == "" || unicode.IsDigit(lastRune(before)) {
			continue
		}
		if r.endsAttribution(before) {
			return heading{start: l.start + r.runOnStart(before), end: l.start + at}, true
		}
		field, start := r.lastField(before)
		if field&fromField != 0 && from < 0 {
			from, fields = start, 0
		}
		if fields |= field; from >= 0 && fields&subjectField != 0 && bits.OnesCount32(uint32(fields)) >= 3 && (fields&sentField != 0 || hasAddress(before[from:])) {
			return heading{start: l.start + from, end: l.start + at}, true
		}
	}
}

func nextColon(text string) (at, size int) {
	if at = strings.IndexByte(text, ':'); at >= 0 {
		text = text[:at]
	}
	if wide := strings.Index(text, "："); wide >= 0 {
		return wide, len("：")
	}
	return at, 1
}

// endsAttribution wants the verb right after an address, or after a date and time.
func (r *reader) endsAttribution(text string) bool {
	const verb, whole = 16, 120 // bytes
	text = strings.TrimRight(text, " \u00a0")
	tail := text[max(0, len(text)-verb):]
	for hit := range r.words.All(tail) {
		if hit.Value&attributionVerb != 0 && hit.End == len(tail) {
			text = text[max(0, len(text)-whole) : len(text)-len(tail)+hit.Start]
			return strings.HasSuffix(strings.TrimRight(text, " ,，"), ">") && hasAddress(text) || hasClock(text) && hasDate(text)
		}
	}
	return false
}

// lastField returns the header field whose label ends a text, and where that starts.
func (r *reader) lastField(text string) (field meaning, start int) {
	const longest = 16 // bytes
	text = strings.TrimRight(text, " ")
	for start = max(0, len(text)-longest); start < len(text); start++ {
		if first := firstRune(text[start:]); unicode.IsUpper(first) || isWide(first) {
			if field = r.openings.Exact(text[start:]) & anyField; field != 0 {
				return field, start
			}
		}
	}
	return 0, 0
}

// runOnStart returns where an attribution starts in the text that it ends: at the
// "On" before its date, or else at a phone's footer or the end of the sentence before it.
func (r *reader) runOnStart(text string) (start int) {
	const longest = 160 // bytes
	from := max(0, len(text)-longest)
	if opening, n := r.openings.Prefix(text); from == 0 && opening&attributionStart != 0 && dateFollows(text[n:]) {
		return 0
	}
	if address := strings.LastIndexByte(text, '<'); address > from {
		text = text[:address]
	}
	for i, c := range text[from:] {
		if i += from; i == 0 || !unicode.IsUpper(c) && !isWide(c) {
			continue
		}
		if opening, n := r.openings.Prefix(text[i:]); opening&attributionStart != 0 && dateFollows(text[i+n:]) && hasClock(text[i:]) {
			return i
		}
		// Not the stop of "Dr.", "Feb." or "Ann.Lee@example.com".
		word, _, _ := strings.Cut(text[i:], " ")
		if before := strings.TrimRight(text[:i], " "); endsSentence(before) && (lastRune(before) != '.' || isFullWord(lastWord(before)) && !hasAddress(lastWord(before)+word)) {
			start = i
		}
	}
	for hit := range r.mobile.All(text[from:]) {
		start = from + hit.Start
	}
	return start
}

func isFullWord(word string) bool {
	return utf8.RuneCountInString(word) > len("Prof.") || unicode.IsLower(firstRune(word)) && strings.Count(word, ".") == 1
}

// dateFollows reports a digit within a weekday and a month of the start, in the same sentence.
func dateFollows(text string) bool {
	digit := strings.IndexAny(text[:min(len(text), longestLabel)], "0123456789")
	return digit >= 0 && !strings.ContainsAny(text[:digit], "?!") && !strings.Contains(text[:digit], "On ")
}

// cutRunOnFooter takes "Sent from my Galaxy" off the end of the line above a quote.
func (r *reader) cutRunOnFooter(l *line) {
	from := max(l.start, l.end-widestWrap)
	for hit := range r.mobile.All(r.body[from:l.end]) {
		start := from + hit.Start
		footer := line{start: start, end: l.end, opening: mobileFooter, openingEnd: from + hit.End}
		if start > l.start && !unicode.IsLower(firstRune(r.text(footer))) && r.isMobileFooter(footer) {
			_, l.end = trim(r.body, l.start, start)
			l.openingEnd = min(l.openingEnd, l.end)
			return
		}
	}
}
