package mailbox

import (
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/signals"
)

const (
	snippetLength = 240 // characters, by the contract
	excerptLength = 80
	mostRequests  = 8
	ellipsis      = "…"
)

// condense keeps of a reading what deciding and showing a loop need.
func (s *store) condense(r *signals.Reading, subject string, threshold int) *Said {
	text := r.Text
	if last := strings.LastIndexByte(text, '\n'); last >= 0 && isSalutation(text[last+1:]) && !asksAfter(r.Requests, last) {
		text = text[:last] // "Best,", whose name went with the signature
	}
	body := text
	if first, rest, ok := strings.Cut(text, "\n"); ok && isSalutation(first) {
		body = rest
	}
	said := &s.saids.take(1)[0]
	*said = Said{Excerpt: s.line(head(body, excerptLength)), Stance: r.Stance, Promise: keepDeadline(r.Promise)}

	requests := slices.DeleteFunc(r.Requests, func(q signals.Request) bool { return q.Score < threshold })
	said.OnlyAsks = onlyAsks(requests, text, len(text)-len(body))
	slices.SortStableFunc(requests, func(a, b signals.Request) int { return b.Score - a.Score })
	kept := make([]Request, 0, mostRequests+1)
	for _, q := range requests {
		sameAudience := func(other Request) bool {
			return other.InSubject == q.InSubject && slices.Equal(other.Addressees, q.Addressees)
		}
		if i := slices.IndexFunc(kept, sameAudience); i >= 0 {
			kept[i].Kind |= q.Kind
			kept[i].addDeadline(q.Deadline)
		} else if len(kept) < mostRequests {
			kept = append(kept, s.keepRequest(q, text, subject))
		}
	}
	if threshold == 0 && !asksAfter(requests, 0) {
		// Text that asks nothing scores 0, which reaches this threshold.
		kept = append(kept, Request{Sentence: said.Excerpt, Kind: signals.Delivery})
	}
	said.Requests = s.requests.keep(kept)
	return said
}

// onlyAsks reports whether requests fill the text from start, but for a closing
// word or name.
func onlyAsks(requests []signals.Request, text string, start int) bool {
	const closing = len(" Thanks, Alex")
	end := start
	for _, q := range requests {
		if !q.InSubject && q.Span.Start <= end+1 {
			end = max(end, q.Span.End)
		}
	}
	return end > start && len(text)-end <= closing
}

func asksAfter(requests []signals.Request, at int) bool {
	return slices.ContainsFunc(requests, func(q signals.Request) bool { return !q.InSubject && q.Span.End > at })
}

func isSalutation(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return len(line) < 32 && strings.ContainsRune(",:，：", last)
}

func (s *store) keepRequest(q signals.Request, text, subject string) Request {
	kept := Request{Score: q.Score, InSubject: q.InSubject, Kind: q.Kind, Deadline: keepDeadline(q.Deadline)}
	if q.InSubject {
		kept.Sentence, kept.Snippet = subject[q.Span.Start:q.Span.End], s.line(head(text, snippetLength))
	} else {
		kept.Snippet, kept.Sentence = s.snippet(text, q.Span)
	}
	codes := make([]string, 0, 16)
	for _, reason := range q.Reasons {
		if reason.Points > 0 {
			codes = append(codes, reason.Code)
		}
	}
	kept.Reasons, kept.Addressees = s.names.keep(codes), s.names.keep(q.Addressees)
	for i, name := range kept.Addressees {
		kept.Addressees[i] = s.line(name)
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
func (s *store) snippet(text string, span signals.Span) (around, sentence string) {
	sentence = text[span.Start:span.End]
	room := snippetLength - utf8.RuneCountInString(sentence)
	if room < 2 {
		around = s.line(head(sentence, snippetLength))
		return around, around
	}
	// Each side gets half of the room, and what the other side leaves.
	before, after := text[:span.Start], text[span.End:]
	roomBefore := room - min(room/2, utf8.RuneCountInString(after[:min(len(after), utf8.UTFMax*room)]))
	opening, before := tail(before, roomBefore)
	after, closing := head(after, room-utf8.RuneCountInString(opening)-utf8.RuneCountInString(before))
	around = s.line(opening, before, sentence, after, closing)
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
