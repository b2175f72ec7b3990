package mailbox

import (
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/signals"
)

const (
	snippetLength = 240 // characters, by the contract
	excerptLength = 100
	mostRequests  = 8
	ellipsis      = "…"
)

// condense keeps of a reading what deciding and showing a loop need.
func condense(r *signals.Reading, subject string, threshold int) *Said {
	body := r.Text
	if _, rest, ok := strings.Cut(body, "\n"); ok && isGreeting(body[:len(body)-len(rest)-1]) {
		body = rest
	}
	said := &Said{Excerpt: oneLine(head(body, excerptLength)), Stance: r.Stance, Promise: keepDeadline(r.Promise)}

	requests := slices.DeleteFunc(r.Requests, func(q signals.Request) bool { return q.Score < threshold })
	slices.SortStableFunc(requests, func(a, b signals.Request) int { return b.Score - a.Score })
	for _, q := range requests {
		sameAudience := func(kept Request) bool {
			return kept.InSubject == q.InSubject && slices.Equal(kept.Addressees, q.Addressees)
		}
		if i := slices.IndexFunc(said.Requests, sameAudience); i >= 0 {
			said.Requests[i].Kind |= q.Kind
			said.Requests[i].addDeadline(q.Deadline)
		} else if len(said.Requests) < mostRequests {
			said.Requests = append(said.Requests, keepRequest(q, r.Text, subject))
		}
	}
	return said
}

func isGreeting(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return len(line) < 32 && strings.ContainsRune(",:，：", last)
}

func keepRequest(q signals.Request, text, subject string) Request {
	kept := Request{Score: q.Score, InSubject: q.InSubject, Kind: q.Kind, Deadline: keepDeadline(q.Deadline)}
	if q.InSubject {
		kept.Sentence, kept.Snippet = subject[q.Span.Start:q.Span.End], oneLine(head(text, snippetLength))
	} else {
		kept.Snippet, kept.Sentence = snippet(text, q.Span)
	}
	for _, reason := range q.Reasons {
		if reason.Points > 0 && !slices.Contains(kept.Reasons, reason.Code) {
			kept.Reasons = append(kept.Reasons, reason.Code)
		}
	}
	for _, name := range q.Addressees {
		kept.Addressees = append(kept.Addressees, strings.Clone(name))
	}
	return kept
}

// addDeadline keeps the earliest deadline of a message's requests.
func (q *Request) addDeadline(d signals.Deadline) {
	if !d.At.IsZero() && (q.Deadline == nil || d.At.Before(q.Deadline.At)) {
		q.Deadline = keepDeadline(d)
	}
}

func keepDeadline(d signals.Deadline) *signals.Deadline {
	if d.At.IsZero() {
		return nil
	}
	return &signals.Deadline{At: d.At, Words: strings.Clone(d.Words)}
}

// snippet returns the text around a span, and the span's own text as a part of it.
func snippet(text string, span signals.Span) (around, sentence string) {
	sentence = text[span.Start:span.End]
	room := snippetLength - utf8.RuneCountInString(sentence)
	if room < 2 {
		around = oneLine(head(sentence, snippetLength))
		return around, around
	}
	before, after := text[:span.Start], head(text[span.End:], room/2)
	before = tail(before, room-utf8.RuneCountInString(after))
	after = head(text[span.End:], room-utf8.RuneCountInString(before))
	around = oneLine(before + sentence + after)
	return around, around[len(before):][:len(sentence)]
}

// head returns at most n characters from the start of s, marking a cut.
func head(s string, n int) string {
	if len(s) <= n {
		return s
	}
	cut := 0
	for i := range s {
		if n--; n < 0 {
			if space := strings.LastIndexAny(s[:cut], " \n"); space > 0 && cut-space < 20 {
				cut = space
			}
			return s[:cut] + ellipsis
		}
		cut = i
	}
	return s
}

// tail returns at most n characters from the end of s, marking a cut.
func tail(s string, n int) string {
	start := len(s)
	for ; start > 0 && n > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	if start == 0 {
		return s
	}
	_, size := utf8.DecodeRuneInString(s[start:])
	s = s[start+size:]
	if space := strings.IndexAny(s, " \n"); space >= 0 && space < 20 {
		s = s[space+1:]
	}
	return ellipsis + s
}

// oneLine returns a copy of s, of the same length, with no line breaks.
func oneLine(s string) string {
	if !strings.Contains(s, "\n") {
		return strings.Clone(s)
	}
	return strings.ReplaceAll(s, "\n", " ")
}
