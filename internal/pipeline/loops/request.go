package loops

import (
	"slices"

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
