package record

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/signals"
)

const excerptLength = 80

// Said is what a person's own text does.
type Said struct {
	// Excerpt is the start of the text after the greeting.
	Excerpt string
	// Requests are all the sentences that might ask, the best first.
	Requests []Request
	Promise  *signals.Deadline
	Stance   signals.Stance
	// AsksThroughout is the lowest score of requests that fill the message, or -1
	// when it holds anything else.
	AsksThroughout int8
}

// Request is a sentence that may ask for something.
type Request struct {
	Sentence string
	// Snippet is the text around it. Only the best request to each audience has one.
	Snippet    string
	Reasons    []string
	Addressees []string
	Deadline   *signals.Deadline
	Score      int
	// Odds are the model's log-odds that it asks.
	Odds      float32
	InSubject bool
	Kind      signals.Kind
}

// SharesAudience reports whether two requests of a message are aimed at the same people.
func (q *Request) SharesAudience(other *Request) bool {
	return q.InSubject == other.InSubject && slices.Equal(q.Addressees, other.Addressees)
}

// condense keeps of a reading what deciding and showing a loop need.
func (p *packer) condense(r *signals.Reading, subject string, hasFile bool) *Said {
	text := r.Text
	if last := strings.LastIndexByte(text, '\n'); last >= 0 && isSalutation(text[last+1:]) && !asksAfter(r.Requests, last) {
		text = text[:last] // "Best,", whose name went with the signature
	}
	body := text
	if first, rest, ok := strings.Cut(text, "\n"); ok && isSalutation(first) {
		body = rest
	}
	said := &p.saids.Take(1)[0]
	*said = Said{Excerpt: p.Line(head(body, excerptLength)), Stance: r.Stance, Promise: keepDeadline(r.Promise), AsksThroughout: -1}
	if !hasFile {
		said.AsksThroughout = asksThroughout(r.Requests, text, len(text)-len(body))
	}
	requests := append(make([]signals.Request, 0, 4), r.Requests...)
	slices.SortStableFunc(requests, func(a, b signals.Request) int { return b.Score - a.Score })
	said.Requests = p.requests.Take(len(requests))
	for i := range requests {
		said.Requests[i] = p.keepRequest(&requests[i], said.Requests[:i], text, subject)
	}
	return said
}

// asksThroughout follows the requests from start, and allows for a closing word or name.
func asksThroughout(requests []signals.Request, text string, start int) int8 {
	const closing = len(" Thanks, Alex")
	end, lowest := start, math.MaxInt8
	for _, q := range requests {
		if !q.InSubject && q.Span.Start <= end+1 {
			if end, lowest = max(end, q.Span.End), min(lowest, q.Score); len(text)-end <= closing {
				return int8(lowest)
			}
		}
	}
	return -1
}

func asksAfter(requests []signals.Request, at int) bool {
	return slices.ContainsFunc(requests, func(q signals.Request) bool { return !q.InSubject && q.Span.End > at })
}

func isSalutation(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return len(line) < 32 && strings.ContainsRune(",:，：", last)
}

func (p *packer) keepRequest(q *signals.Request, better []Request, text, subject string) Request {
	kept := Request{Score: q.Score, Odds: q.Odds, InSubject: q.InSubject, Kind: q.Kind, Deadline: keepDeadline(q.Deadline)}
	codes := make([]string, 0, 16)
	for _, reason := range q.Reasons {
		if reason.Points > 0 {
			codes = append(codes, reason.Code)
		}
	}
	kept.Reasons, kept.Addressees = p.names.Keep(codes), p.names.Keep(q.Addressees)
	for i, name := range kept.Addressees {
		kept.Addressees[i] = p.Line(name)
	}
	switch {
	case q.InSubject:
		kept.Sentence, kept.Snippet = subject[q.Span.Start:q.Span.End], p.Line(head(text, snippetLength))
	case slices.ContainsFunc(better, func(other Request) bool { return kept.SharesAudience(&other) }):
		kept.Sentence = p.Line(head(text[q.Span.Start:q.Span.End], snippetLength))
	default:
		kept.Snippet, kept.Sentence = p.snippet(text, q.Span)
	}
	return kept
}

func keepDeadline(d signals.Deadline) *signals.Deadline {
	if d.At.IsZero() {
		return nil
	}
	return &signals.Deadline{At: d.At, Words: strings.Clone(d.Words)}
}
