package loops

import (
	"slices"

	"openloops/internal/ledger"
	"openloops/internal/model"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// requestsIn returns the sentences of m that reach the threshold, the best first.
func (r *Rules) requestsIn(m *mailbox.Message) []record.Request {
	requests := m.Said.Requests
	for len(requests) > 0 && requests[len(requests)-1].Score < r.RequestThreshold {
		requests = requests[:len(requests)-1]
	}
	if r.RequestThreshold == 0 && !slices.ContainsFunc(requests, func(q record.Request) bool { return !q.InSubject }) {
		// Text that asks nothing scores 0, which reaches this threshold.
		return append(slices.Clip(requests), record.Request{Sentence: m.Said.Excerpt, Kind: signals.Delivery})
	}
	return requests
}

// joined is the first request, with the kinds and the earliest deadline of all
// that are aimed at the same people.
func joined(requests []record.Request) *record.Request {
	if len(requests) == 1 {
		return &requests[0]
	}
	best := requests[0]
	for _, q := range requests[1:] {
		if !best.SharesAudience(&q) {
			continue
		}
		best.Kind |= q.Kind
		if q.Deadline != nil && (best.Deadline == nil || q.Deadline.At.Before(best.Deadline.At)) {
			best.Deadline = q.Deadline
		}
	}
	return &best
}

// Sentences returns all that ask in the loop's messages, or promise, once each
// and the anchor's best first.
func (l *Loop) Sentences(rules *Rules) (sentences []string) {
	const most = 24
	add := func(sentence string) {
		if len(sentences) < most && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	for m, best := range l.Asks() {
		if best == nil {
			continue
		}
		add(best.Sentence)
		others := rules.requestsIn(m)
		if l.Kind == ledger.Promise {
			others = slices.DeleteFunc(slices.Clone(m.Said.Promises), func(q record.Request) bool { return q.Odds[model.Promises] < 0 })
		}
		for i := range others {
			if q := &others[i]; !q.InSubject && rules.OtherSide(m, q) != nil {
				add(q.Sentence)
			}
		}
	}
	return sentences
}

// Asks reports whether m holds a request.
func (r *Rules) Asks(m *mailbox.Message) bool { return len(r.requestsIn(m)) > 0 }
