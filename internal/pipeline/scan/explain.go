package scan

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"openloops/internal/data/state"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/parser"
	"openloops/report"
	"openloops/signals"
)

// mostExplained bounds the threads, and the uncounted messages, of one Explanation.
const mostExplained = 10

// Selector picks messages by Message-ID, or else by a part of the subject.
type Selector struct{ MessageID, Subject string }

// matcher returns the test that a Selector stands for.
func (s Selector) matcher() func(id, subject string) bool {
	if s.MessageID != "" {
		wanted := state.NormalID(s.MessageID)
		return func(id, _ string) bool { return id != "" && state.NormalID(id) == wanted }
	}
	wanted := strings.ToLower(s.Subject)
	return func(_, subject string) bool { return strings.Contains(strings.ToLower(subject), wanted) }
}

// Explanation is how the threads of the selected messages were decided.
type Explanation struct {
	// Threads are the latest that match; Omitted counts the earlier ones.
	Threads []ExplainedThread
	Omitted int
	// Uncounted are messages that match, or answer one of Threads, and that rule 2 leaves out.
	Uncounted []Uncounted
}

// ExplainedThread is one thread in full.
type ExplainedThread struct {
	Messages []ExplainedMessage
	// Report is what a scan of this thread alone would say.
	Report *report.Report
}

// ExplainedMessage is what a message did, and the reading behind it.
type ExplainedMessage struct {
	loops.Step
	Place   string
	Reading signals.Reading
}

// Uncounted is a message that does not count.
type Uncounted struct {
	ID, Subject, Place string
	Why                mailbox.Exclusion
	location           parser.Location
}

// Explain finds the selected threads in a mailbox, and reads the inputs once
// more for the text that the mailbox does not keep.
func (j *Job) Explain(ctx context.Context, box *mailbox.Mailbox, decisions *state.State, selector Selector) (*Explanation, error) {
	matches := selector.matcher()
	var threads [][]*mailbox.Message
	for thread := range box.Threads() {
		if slices.ContainsFunc(thread, func(m *mailbox.Message) bool {
			return matches(m.ID, m.Subject) || slices.ContainsFunc(m.CopyIDs(), func(id string) bool { return matches(id, "") })
		}) {
			threads = append(threads, thread)
		}
	}
	e := &Explanation{Omitted: max(0, len(threads)-mostExplained)}
	for _, thread := range threads[e.Omitted:] {
		b := j.newBuilder(box, decisions)
		outcome := loops.Decide(thread, &b.rules)
		b.add(outcome)
		decisions.Apply(b.report, j.AsOf)
		explained := ExplainedThread{Report: b.report}
		for _, step := range outcome.Steps {
			explained.Messages = append(explained.Messages, ExplainedMessage{Step: step, Place: place(box, step.Message.Location)})
		}
		e.Threads = append(e.Threads, explained)
	}
	return e, j.reread(ctx, box, e, matches)
}

func (j *Job) reread(ctx context.Context, box *mailbox.Mailbox, e *Explanation, matches func(id, subject string) bool) error {
	// An archive can hold two members of one name, so a location alone is not enough.
	type identity struct {
		parser.Location
		id   string
		unix int64
	}
	wanted, shown := map[identity]*ExplainedMessage{}, map[string]bool{}
	for _, thread := range e.Threads {
		for i, explained := range thread.Messages {
			m := explained.Message
			wanted[identity{m.Location, m.ID, m.At().Unix()}], shown[m.ID] = &thread.Messages[i], m.ID != ""
		}
	}
	var mu sync.Mutex
	_, err := parser.Read(ctx, j.Inputs, j.Reading, func(m *parser.Message) {
		mu.Lock()
		defer mu.Unlock()
		if explained := wanted[identity{m.Location, m.ID, m.Date.Unix()}]; explained != nil {
			explained.Reading = signals.Explain(m)
		} else if why := mailbox.Excluded(m, j.AsOf); why != "" && (matches(m.ID, m.Subject) || shown[m.InReplyTo]) {
			e.Uncounted = append(e.Uncounted, Uncounted{m.ID, m.Subject, place(box, m.Location), why, m.Location})
		}
	})
	slices.SortFunc(e.Uncounted, func(a, b Uncounted) int {
		return cmp.Or(mailbox.CompareLocations(a.location, b.location), cmp.Compare(a.ID, b.ID))
	})
	e.Uncounted = e.Uncounted[:min(len(e.Uncounted), mostExplained)]
	return err
}
