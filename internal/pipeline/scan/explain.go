package scan

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/internal/pipeline/weigh"
	"openloops/parser"
	"openloops/signals"
)

// mostExplained bounds the threads, and the uncounted messages, of one Explanation.
const mostExplained = 10

// Selector picks messages by a Message-ID or the start of a loop's ID, or else by a part of the subject.
type Selector struct{ MessageID, Subject string }

// matcher returns the test that a Selector stands for.
func (by Selector) matcher() func(id, subject string) bool {
	if by.MessageID != "" {
		wanted := state.NormalID(by.MessageID)
		return func(id, _ string) bool { return id != "" && state.NormalID(id) == wanted }
	}
	wanted := strings.ToLower(by.Subject)
	return func(_, subject string) bool { return strings.Contains(strings.ToLower(subject), wanted) }
}

func (by Selector) names(loop *loops.Loop) bool {
	const shortest = 4
	typed := strings.TrimPrefix(state.NormalID(by.MessageID), "loop-")
	return len(typed) >= shortest && strings.HasPrefix(ledger.IDOf(loop.Side, loop.Anchor().Key()), "loop-"+typed)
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
	Report *ledger.Report
}

// ExplainedMessage is what a message did, and the reading behind it.
type ExplainedMessage struct {
	loops.Step
	Place   string
	Reading signals.Reading
	// Verdicts are those of the loops that it anchors.
	Verdicts []*weigh.Verdict
}

// Uncounted is a message that does not count.
type Uncounted struct {
	ID, Subject, Place string
	Why                mailbox.Exclusion
	at                 record.Place
}

// Explain finds the selected threads in a mailbox, and reads the inputs once
// more for the text that the mailbox does not keep.
func (s *Scan) Explain(ctx context.Context, selector Selector) (*Explanation, error) {
	matches := selector.matcher()
	var outcomes []loops.Outcome
	found := Loops(s.Box, &s.newBuilder().rules, func(o loops.Outcome) { outcomes = append(outcomes, o) })
	verdicts, anchored := weigh.All(s.Box, found, s.AsOf, weigh.Learned()), map[*mailbox.Message][]int{}
	for i, loop := range found {
		anchored[loop.Anchor()] = append(anchored[loop.Anchor()], i)
	}
	outcomes = slices.DeleteFunc(outcomes, func(o loops.Outcome) bool {
		return !slices.ContainsFunc(o.Steps, func(step loops.Step) bool {
			m := step.Message
			return matches(m.ID, m.Subject) || slices.ContainsFunc(m.CopyIDs(), func(id string) bool { return matches(id, "") }) ||
				slices.ContainsFunc(anchored[m], func(i int) bool { return selector.names(found[i]) })
		})
	})
	e := &Explanation{Omitted: max(0, len(outcomes)-mostExplained)}
	for _, outcome := range outcomes[e.Omitted:] {
		b := s.newBuilder()
		b.count(outcome)
		explained := ExplainedThread{Report: b.report}
		for _, step := range outcome.Steps {
			m := ExplainedMessage{Step: step, Place: place(s.Box, step.Message.Place)}
			for _, i := range anchored[step.Message] {
				b.add(found[i:i+1], verdicts[i:i+1])
				m.Verdicts = append(m.Verdicts, &verdicts[i])
			}
			explained.Messages = append(explained.Messages, m)
		}
		b.finish()
		e.Threads = append(e.Threads, explained)
	}
	return e, s.reread(ctx, e, matches)
}

func (s *Scan) reread(ctx context.Context, e *Explanation, matches func(id, subject string) bool) error {
	// An archive can hold two members of one name, so a place alone is not enough.
	type identity struct {
		record.Place
		id   string
		unix int64
	}
	wanted, shown := map[identity]*ExplainedMessage{}, map[string]bool{}
	for _, thread := range e.Threads {
		for i, explained := range thread.Messages {
			m := explained.Message
			wanted[identity{m.Place, m.ID, m.Unix}], shown[m.ID] = &thread.Messages[i], m.ID != ""
		}
	}
	var mu sync.Mutex
	_, err := parser.Read(ctx, s.Inputs, s.Reading, func(m *parser.Message) {
		mu.Lock()
		defer mu.Unlock()
		facts := record.Facts{Place: record.PlaceOf(m.Location, s.Inputs), Unix: m.Date.Unix(), Filing: m.Filing}
		if explained := wanted[identity{facts.Place, m.ID, facts.Unix}]; explained != nil {
			explained.Reading = record.Explain(m)
		} else if why := mailbox.Excluded(&facts, s.AsOf); why != "" && (matches(m.ID, m.Subject) || shown[m.InReplyTo]) {
			e.Uncounted = append(e.Uncounted, Uncounted{m.ID, m.Subject, place(s.Box, facts.Place), why, facts.Place})
		}
	})
	slices.SortFunc(e.Uncounted, func(a, b Uncounted) int {
		return cmp.Or(a.at.Compare(b.at), cmp.Compare(a.ID, b.ID))
	})
	e.Uncounted = e.Uncounted[:min(len(e.Uncounted), mostExplained)]
	return err
}
