package record

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/internal/model"
	"openloops/signals"
)

const excerptLength = 80

// Said is what a person's own text does.
type Said struct {
	// Excerpt is the start of the text after the greeting.
	Excerpt string
	// Requests are all the sentences that might ask, the best first.
	Requests []Request
	// Promises are all the sentences that might promise, the likeliest first.
	Promises []Request
	// Promise is the date that a holding reply gives.
	Promise *signals.Deadline
	// Topic holds words of the subject up to TitleWords, of the own text up to OwnWords, and then of a quote.
	Topic []Word
	// Lines stand for the first lines of the own text, by which it is known in a quote.
	Lines []Word
	// Quoted is set on a reply whose sender may have typed into the quote.
	Quoted *Quoted
	Odds   model.Odds
	// Length is that of the own text, in bytes.
	Length  int32
	Opening Opening
	// Quotes are the messages that it quotes, the latest first, and then zeros.
	Quotes     [mostQuotes]Opening
	TitleWords uint8
	OwnWords   uint8
	HasFile    bool
	Stance     signals.Stance
	// AsksThroughout is the lowest score of requests that fill the message, or -1
	// when it holds anything else.
	AsksThroughout int8
}

// Request is a sentence that may ask for something, or promise it.
type Request struct {
	Sentence string
	// Snippet is the text around it. Only the best request to each audience has one.
	Snippet string
	// Thing is what a promise names.
	Thing      string
	Reasons    []string
	Addressees []string
	Deadline   *signals.Deadline
	Score      int
	Odds       model.Odds
	InSubject  bool
	Kind       signals.Kind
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
	if n := len(r.Promises); n > 0 && r.Promises[n-1].Span.End > len(text) {
		text = r.Text
	}
	body := text
	if first, rest, ok := strings.Cut(text, "\n"); ok && isSalutation(first) {
		body = rest
	}
	said := &p.saids.Take(1)[0]
	*said = Said{
		Excerpt: p.Line(head(body, excerptLength)), Stance: r.Stance, Promise: keepDeadline(r.Promise),
		AsksThroughout: -1, Odds: p.notes.Odds, Length: int32(len(body)), HasFile: hasFile,
	}
	if !hasFile {
		said.AsksThroughout = asksThroughout(r.Requests, text, len(text)-len(body))
	}
	requests := append(make([]signals.Request, 0, 4), r.Requests...)
	slices.SortStableFunc(requests, func(a, b signals.Request) int { return b.Score - a.Score })
	said.Requests = p.requests.Take(len(requests))
	for i := range requests {
		said.Requests[i] = p.keepRequest(&requests[i], said.Requests[:i], text, subject)
	}
	said.Promises = p.requests.Take(len(r.Promises))
	for i, q := range r.Promises {
		said.Promises[i] = p.keepRequest(&signals.Request{Span: q.Span, Addressees: q.Addressees, Deadline: q.Deadline}, nil, text, subject)
		said.Promises[i].Thing = p.Line(head(r.Text[q.Thing.Start:q.Thing.End], excerptLength))
	}
	slices.SortStableFunc(said.Promises, func(a, b Request) int { return cmp.Compare(b.Odds[model.Promises], a.Odds[model.Promises]) })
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
	kept := Request{Score: q.Score, Odds: p.notes.Of(q.Span.Start, q.InSubject), InSubject: q.InSubject, Kind: q.Kind, Deadline: keepDeadline(q.Deadline)}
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
