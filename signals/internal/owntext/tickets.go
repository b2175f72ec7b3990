package owntext

import (
	"strings"
	"unicode"
)

// A ticket system sends the latest comment, and below it the whole history with
// no quote marks. Each comment is headed by a stamp: its writer, and a time or a verb.

// isTicketPreamble reports a ticket system's own line, or the stamp of the latest comment.
func (r *reader) isTicketPreamble(l line, above []line) bool {
	switch {
	case l.opening&ticketLine != 0:
		r.inTicket = true
		return true
	case r.Comment || len(above) > 1 || len(above) == 1 && (!r.inTicket || r.nameWords(r.text(above[0])) == 0):
		return false
	case r.inTicket && isUpdateNotice(r.text(l)):
		return true
	}
	if r.Comment = r.isStamp(l); r.Comment && len(above) > 0 {
		r.Writer = r.body[above[0].start:l.end]
	} else if r.Comment {
		r.Writer = r.text(l)
	}
	r.inTicket = r.inTicket || r.Comment
	return r.Comment
}

// isUpdateNotice knows "Your request (4471) has been updated. To add additional comments, reply to this email."
func isUpdateNotice(text string) bool {
	return len(text) < 2*widestWrap && (strings.Contains(text, ") has been updated") || strings.Contains(text, ") has been solved") ||
		strings.HasPrefix(text, "To add additional comments"))
}

// dropWriter takes off the name that stands on a line of its own above a stamp.
func (r *reader) dropWriter(l line, above []line) []line {
	if l.opening&ticketLine == 0 && r.Comment {
		return above[:0]
	}
	return above
}

func (r *reader) isStamp(l line) bool {
	text := r.text(l)
	if len(text) > widestWrap || !r.inTicket && !endsWithColon(text) && !unicode.IsUpper(lastRune(text)) || endsSentence(text) {
		return false
	}
	if hasClock(text) && hasDate(text) {
		name, _, _ := strings.Cut(text, ",")
		name, _, _ = strings.Cut(name, " (")
		return !r.isProse(l) && r.field(l) == 0 && l.opening&attributionStart == 0 && (r.inTicket || r.nameWords(name) > 1)
	}
	for hit := range r.words.All(text) {
		if hit.Value&commentVerb != 0 {
			return r.inTicket && r.nameWords(text[:hit.Start]) > 0
		}
	}
	return false
}

// olderComment reports whether the last of lines is the stamp of a comment in the history, and where that starts.
func (r *reader) olderComment(lines []line) (start int, found bool) {
	last := len(lines) - 1
	if l := lines[last]; !r.inTicket || last == 0 || !r.isStamp(l) {
		return 0, false
	} else if l.after == ruledLine {
		return l.start, true
	}
	if writer := lines[last-1]; last > 1 && r.nameWords(r.text(writer)) > 0 && (writer.after == ruledLine || r.nameWords(r.text(writer)) > 1) {
		return writer.start, true
	}
	name, _, _ := strings.Cut(r.text(lines[last]), ",")
	return lines[last].start, lines[last].after == blankLine && (r.nameWords(name) > 1 || r.words.In(r.text(lines[last]))&commentVerb != 0)
}
