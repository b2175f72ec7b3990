package owntext

import (
	"math/bits"
	"strings"

	"openloops/signals/internal/phrase"
)

// Bounds on how far a heading is looked for, which keep the work linear.
const (
	longestBlock       = 40 // lines, wrapped recipients included
	longestAttribution = 400
	longestLabel       = 24
)

// headerBlock reports whether a "From: / Sent: / To:" block starts at first,
// and where it ends.
func (r *reader) headerBlock(first line) (end int, found bool) {
	if r.field(first) == 0 {
		return r.foreignBlock(first)
	}
	var fields meaning
	addressed, strays := false, 0
	for at, n := first.start, 0; at < len(r.body) && n < longestBlock && strays <= 2; n++ {
		l, next := r.lineAt(at)
		text := r.text(l)
		switch field := r.field(r.withOpening(l)); {
		case field&fields&^otherField != 0 || isQuoted(text):
			n = longestBlock // a field comes again in the next message
		case field&fromField != 0 && hasClock(text) && !hasDate(text) && !hasAddress(text):
			return 0, false // a meeting's hours
		case field != 0:
			addressed = addressed || field&fromField != 0 && hasAddress(text)
			fields, end, strays = fields|field, next, 0
		case endsSentence(text):
			n = longestBlock
		case !strings.ContainsAny(text, "@;,"): // not more recipients
			strays++
		}
		at = next
	}
	return end, isHeaderBlock(fields, addressed)
}

// isHeaderBlock tells a mail's header from an itinerary's "From: / To: / Date:".
func isHeaderBlock(fields meaning, addressed bool) bool {
	has := func(these meaning) bool { return fields&these == these }
	count := bits.OnesCount32(uint32(fields &^ otherField))
	return addressed && count >= 2 || has(fromField|sentField) ||
		has(fromField|subjectField) && count >= 3 || has(toField|ccField|subjectField)
}

// field returns the header field that a line names, if any.
func (r *reader) field(l line) meaning {
	if l.opening&anyField == 0 {
		return 0
	}
	if rest := strings.TrimLeft(r.rest(l), " \t*\u00a0\u3000"); strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "：") {
		return l.opening & anyField
	}
	return 0
}

// foreignBlock knows a header block in any language by its shape: a labelled
// sender, then more labelled lines, one of them with a date and time.
func (r *reader) foreignBlock(first line) (end int, found bool) {
	text := r.text(first)
	if last := text[len(text)-1]; last != '>' && last != ']' && first.after != ruledLine || !hasLabel(text) {
		return 0, false
	}
	labelled, dated, addressed := 0, false, false
	for end = first.start; end < len(r.body) && labelled < 6; labelled++ {
		l, next := r.lineAt(end)
		if text = r.text(l); !hasLabel(text) {
			break
		}
		dated = dated || hasClock(text) && hasDate(text)
		addressed = addressed || hasAddress(text)
		end = next
	}
	return end, labelled >= 4 && dated && addressed
}

func hasLabel(text string) bool {
	colon := strings.IndexAny(text[:min(len(text), 2*longestLabel)], ":：")
	return colon > 0 && strings.Count(text[:colon], " ") <= 2 && !strings.ContainsAny(text[:colon], "0123456789<")
}

// notesSender returns where the header block at the last of lines really
// starts. Lotus Notes puts the sender and the time above it, with no labels.
func (r *reader) notesSender(lines []line) int {
	last := len(lines) - 1
	if last > 0 && r.text(lines[last-1]) == "Original" { // QQ Mail's marker
		return lines[last-1].start
	}
	if lines[last].opening&fromField != 0 {
		return lines[last].start
	}
	for i := last - 1; i >= max(0, last-4); i-- {
		text := r.text(lines[i])
		if !hasClock(text) || endsSentence(text) {
			continue
		}
		wrapped := !hasDate(text) && i > 0 && hasDate(r.text(lines[i-1]))
		if !wrapped && !hasDate(text) {
			continue
		}
		if i > 0 && (wrapped || phrase.IsDigit(text[0]) && !endsSentence(r.text(lines[i-1]))) {
			i--
		}
		return lines[i].start
	}
	return lines[last].start
}

// attribution reports whether "On Monday, Ann wrote:" ends with the last of
// lines, and where it starts.
func (r *reader) attribution(lines []line, next int) (start int, found bool) {
	last := lines[len(lines)-1]
	text := r.text(last)
	colon := endsWithColon(text)
	if !colon && (last.opening&attributionStart == 0 || endsSentence(text)) && !strings.HasSuffix(text, "--") {
		return 0, false
	}
	start = r.attributionStart(lines)
	if colon {
		start += r.runOnStart(r.body[start:last.end])
	}
	if text = r.body[start:last.end]; len(text) > longestAttribution {
		return 0, false
	}
	address, clock := hasAddress(text), hasClock(text)
	if !colon {
		return start, address && clock && r.hasVerb(lastWord(strings.TrimRight(text, "- ")))
	}
	if r.quoteFollows(next) {
		return start, address || clock || r.hasVerb(text)
	}
	if !r.hasVerb(text) {
		return start, address && clock && hasDate(text) && strings.Contains(text, "<")
	}
	if mark := unusualMark(r.upcoming(next)); mark != "" {
		r.mark = mark
		return start, true
	}
	return start, address || clock && hasDate(text)
}

func (r *reader) hasVerb(text string) bool { return r.words.In(text)&attributionVerb != 0 }

// attributionStart looks up to two lines back for the start of a wrapped attribution.
func (r *reader) attributionStart(lines []line) int {
	last := len(lines) - 1
	start := lines[last].start
	for i := last; i >= max(0, last-2); i-- {
		text := r.text(lines[i])
		if len(text) > longestAttribution || i < last && (lines[i+1].after != lineEnd || endsSentence(text)) {
			break
		}
		opens := lines[i].opening&attributionStart != 0 && strings.ContainsAny(text, "0123456789")
		if opens || hasClock(text) && hasDate(text) {
			return lines[i].start
		}
		if hasAddress(text) && !hasAddress(r.body[start:lines[last].end]) {
			start = lines[i].start
		}
	}
	return start
}
