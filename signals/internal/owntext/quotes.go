package owntext

import (
	"strings"
	"unicode"

	"openloops/signals/internal/phrase"
)

// collect appends the lines that are outside quotes and forwards.
func (r *reader) collect(lines []line) []line {
	after := blankLine
	for at := 0; at < len(r.body); {
		l, next := r.lineAt(at)
		at = next
		text := r.text(l)
		switch {
		case text == "":
			after = max(after, blankLine)
			continue
		case r.isQuoted(text) && (after == quote || !r.isLiteral(text, lines)):
			r.noteQuote(l.start)
			at, after = r.skipQuote(l, next), quote
			continue
		case isRule(text):
			after = max(after, ruledLine)
			continue
		}
		l.after, after = after, lineEnd
		if l = r.withOpening(l); r.isTicketPreamble(l, lines) {
			lines, after = r.dropWriter(l, lines), blankLine
			continue
		}
		lines = append(lines, l)
		if h, found := r.heading(lines, next); found {
			var more bool
			if lines, more = r.cutAt(h, lines); !more && h.forward {
				h.end, more = r.forwardEnd(h.end)
			}
			if !more {
				break
			}
			at, after = h.end, quote
		} else if len(lines) > mostLines {
			lines = joinLast(lines)
		}
	}
	return lines
}

// mostLines is how many lines are kept apart. The rest of a log or a table is
// still read, run together, so that it takes little memory.
const mostLines = 5000

func joinLast(lines []line) []line {
	const longest = 1 << 10 // bytes
	above, last := &lines[len(lines)-2], lines[len(lines)-1]
	if last.after == quote || last.end-above.start > longest {
		return lines
	}
	above.end = last.end
	return lines[:len(lines)-1]
}

// lineAt returns the line that starts at a byte, and where the next one starts.
func (r *reader) lineAt(at int) (l line, next int) {
	next = r.nextLine(at)
	l.start, l.end = trim(r.body, at, next)
	return l, next
}

func (r *reader) nextLine(at int) int {
	if n := strings.IndexByte(r.body[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(r.body)
}

// withOpening reads a line's first words, past any dashes or stars.
func (r *reader) withOpening(l line) line {
	start := l.end - len(trimOrnament(r.text(l)))
	opening, length := r.openings.Prefix(r.body[start:l.end])
	l.opening, l.openingEnd = opening, start+length
	return l
}

func (r *reader) noteQuote(start int) {
	r.Quoted = true
	r.top = min(r.top, start)
}

func isQuoted(text string) bool {
	return strings.HasPrefix(text, ">") || strings.HasPrefix(text, "＞")
}

func (r *reader) isQuoted(text string) bool {
	return isQuoted(text) || r.mark != "" && strings.HasPrefix(text, r.mark)
}

// isLiteral reports a ">" that is no quote mark: ">50 units", an mbox's escaped
// "From ", or the end of an address that Gmail wrapped.
func (r *reader) isLiteral(text string, above []line) bool {
	if len(above) > 0 && endsWithColon(text) {
		last := lastWord(r.text(above[len(above)-1]))
		return strings.HasPrefix(last, "<") && !strings.Contains(last, ">")
	}
	return len(text) > 1 && phrase.IsDigit(text[1]) || strings.HasPrefix(text, ">From ")
}

// skipQuote returns the end of the run of marked lines that starts with first.
func (r *reader) skipQuote(first line, at int) int {
	for last := first.start; at < len(r.body); {
		next := r.nextLine(at)
		if r.body[at] != '>' && !r.isSpill(r.body[last:at], r.body[at:next], r.body[next:]) {
			break
		}
		last, at = at, next
	}
	return at
}

// isSpill reports the end of a quoted line that was wrapped again and lost its
// mark, as Outlook Express and some gateways do.
func (r *reader) isSpill(above, text, below string) bool {
	above, text = strings.TrimSpace(above), strings.TrimSpace(text)
	columns := width(above[:min(len(above), 2*widestWrap)])
	if text == "" || columns < narrowWrap || columns >= widestWrap || endsSentence(above) || endsWithColon(above) {
		return false
	}
	first := firstRune(text)
	goesOn := unicode.IsLower(first) || isWide(first) && isWide(lastRune(above))
	switch {
	case endsWithComma(above), r.words.Exact(lastWord(above))&dangling != 0:
		return goesOn || isQuoted(below)
	case isQuoted(below):
		return goesOn || len(text) < 24
	}
	// An answer typed below a quote seldom starts small and ends in a question.
	return goesOn && (endsWithQuestion(text) || width(text) >= narrowWrap && !endsSentence(text) && isQuoted(below[strings.IndexByte(below, '\n')+1:]))
}

// heading is what a mail program writes above a quote or a forward.
type heading struct {
	start, end int
	forward    bool
}

// heading reports whether the last of lines belongs to a heading.
func (r *reader) heading(lines []line, next int) (heading, bool) {
	l := lines[len(lines)-1]
	if h, found := r.marker(l, next); found {
		return h, true
	}
	if end, found := r.headerBlock(l); found {
		return heading{start: r.notesSender(lines), end: end}, true
	}
	if start, found := r.attribution(lines, next); found {
		return heading{start: start, end: next}, true
	}
	if start, found := r.olderComment(lines); found {
		return heading{start: start, end: next}, true
	}
	return r.runOnHeading(l)
}

// cutAt takes a heading off lines, and reports whether own text can follow it,
// which it can only where the quote has marks.
func (r *reader) cutAt(h heading, lines []line) (kept []line, more bool) {
	for len(lines) > 0 && lines[len(lines)-1].start >= h.start {
		lines = lines[:len(lines)-1]
	}
	if n := len(lines); n > 0 && lines[n-1].end > h.start {
		last := &lines[n-1]
		_, last.end = trim(r.body, last.start, h.start)
		last.openingEnd = min(last.openingEnd, last.end)
	}
	if n := len(lines); n > 0 {
		r.cutRunOnFooter(&lines[n-1])
	}
	if !r.headed {
		r.headed, r.quoteStart = true, h.end
	}
	if h.forward {
		r.Forward, r.top = true, min(r.top, h.start)
	} else {
		r.noteQuote(h.start)
	}
	return lines, r.quoteFollows(h.end)
}

// forwardEnd finds the line with which mutt and its kin close a forward. One that holds
// another forward is not looked into, which also keeps the search linear.
func (r *reader) forwardEnd(at int) (end int, found bool) {
	const marker = "orwarded message"
	n := strings.Index(r.body[at:], marker)
	if n < 0 {
		return 0, false
	}
	start := at + strings.LastIndexByte(r.body[at:at+n], '\n') + 1
	return r.nextLine(at + n), strings.HasPrefix(r.body[start:], "--") && strings.HasPrefix(trimOrnament(r.body[start:at+n]), "End ")
}

func (r *reader) quoteFollows(at int) bool {
	return r.isQuoted(r.upcoming(at))
}

// upcoming returns the start of the next text at or after a byte.
func (r *reader) upcoming(at int) string {
	return strings.TrimSpace(r.body[at:min(at+64, len(r.body))])
}

// unusualMark returns the quote mark that text starts with, such as "|" or "AL>".
// It is believed only below an attribution.
func unusualMark(text string) string {
	const longest = 8
	end := strings.IndexAny(text[:min(len(text), longest)], ">|#:%]")
	if end < 0 || strings.ContainsAny(text[:end], " <[\n") || text[end] != '>' && strings.Trim(text[:end], "-") != "" {
		return ""
	}
	return text[:end+1]
}

// marker finds "-----Original Message-----", "Begin forwarded message:" and their kin.
func (r *reader) marker(l line, next int) (heading, bool) {
	const markers = originalMarker | forwardMarker | endMarker
	if l.opening&markers == 0 {
		// Text made from HTML can have the marker at the end of the sender's line.
		dashes := strings.Index(r.text(l), "-----")
		if dashes <= 0 {
			return heading{}, false
		}
		l.start += dashes
		l = r.withOpening(l)
	}
	if l.opening&markers == 0 {
		return heading{}, false
	}
	ruled := strings.HasPrefix(r.text(l), "---")
	if !ruled && trimOrnament(strings.TrimLeft(r.rest(l), " :：")) != "" {
		return heading{}, false
	}
	return heading{l.start, next, l.opening&forwardMarker != 0}, true
}
