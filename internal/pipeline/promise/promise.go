// Package promise finds what the owner has promised, and what has been promised
// to them: rules 20 to 22 of docs/rules.md. Whether one was kept is for package
// weigh. It opens no file and reads no clock.
package promise

import (
	"slices"

	"openloops/internal/base/when"
	"openloops/internal/ledger"
	"openloops/internal/model"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
)

// A promise's timeline has this many of its thread's messages from each side of
// it, so that many promises in one long thread stay linear.
const before, after = 2, 6

// Finder takes the threads of a mailbox in any order.
type Finder struct {
	Rules *loops.Rules
	found []*said
}

// said is one message that promises.
type said struct {
	thread   []loops.Step
	at       int
	sentence *record.Request
	party    string
	// again are the later messages that say it again.
	again []*said
}

func (s *said) message() *mailbox.Message { return s.thread[s.at].Message }

// Add takes a thread whose requests have been decided.
func (f *Finder) Add(thread []loops.Step) {
	for at, step := range thread {
		m := step.Message
		// A holding reply stays on the loop that it holds open.
		if m.Said == nil || m.Junk || m.List || step.Findings.Holds() || isBareAssent(m.Said) {
			continue
		}
		for i := range m.Said.Promises {
			if m.IsChat() && m.Said.Promises[i].Odds[model.Promises] < 0 {
				break // chat is full of "will do"
			}
			if others := f.Rules.OtherSide(m, &m.Said.Promises[i]); others != nil {
				f.found = append(f.found, &said{thread: thread, at: at, sentence: &m.Said.Promises[i], party: others[0].Handle})
				break
			}
		}
	}
}

// Loops returns a loop for each thing promised, the oldest first.
func (f *Finder) Loops() (found []*loops.Loop) {
	const remembered = 4
	type pair struct {
		party string
		mine  bool
	}
	slices.SortStableFunc(f.found, func(a, b *said) int { return a.message().At().Compare(b.message().At()) })
	var firsts []*said
	latest := map[pair][]*said{}
	for _, s := range f.found {
		key := pair{s.party, s.message().From.Mine}
		if i := slices.IndexFunc(latest[key], s.repeats); i >= 0 {
			first := latest[key][i]
			first.again = append(first.again, s)
			continue
		}
		firsts, latest[key] = append(firsts, s), append([]*said{s}, latest[key][:min(len(latest[key]), remembered-1)]...)
	}
	for _, s := range firsts {
		found = append(found, s.loop(f.Rules)...)
	}
	return found
}

// repeats reports whether s says an earlier promise again, as with a new date.
func (s *said) repeats(first *said) bool {
	const window, most = 30 * when.Day, 8
	last := first
	if n := len(first.again); n > 0 {
		last = first.again[n-1]
	}
	m := s.message()
	if min(s.sentence.Odds[model.Promises], first.sentence.Odds[model.Promises]) < -1 ||
		first.ending() != nil && !first.ending().At().After(m.At()) || len(first.again) == most || m.At().Sub(last.message().At()) > window || delivers(m) {
		return false
	}
	sameThread := &s.thread[0] == &last.thread[0]
	if sameThread && (s.at-last.at > after || slices.ContainsFunc(s.thread[min(last.at+1, s.at):s.at], func(step loops.Step) bool {
		return step.Message.From.Mine == m.From.Mine && delivers(step.Message)
	})) {
		return false
	}
	if s.sentence.Thing == "" || first.sentence.Thing == "" {
		const brief = 120 // bytes: "Sorry, make that Tuesday."
		return sameThread && s.sentence.Thing == "" && m.Said.Length < brief || record.Share(s.sentence.Sentence, first.sentence.Sentence) && sameThread ||
			record.Share(first.sentence.Thing, s.sentence.Snippet) ||
			record.Share(s.sentence.Thing, first.sentence.Sentence)
	}
	return record.Share(s.sentence.Thing, first.sentence.Thing)
}

// isBareAssent is true of "Will do", which names neither a thing nor a day.
func isBareAssent(s *record.Said) bool {
	const brief = 12 // bytes
	return s.Length <= brief && len(s.Promises) == 1 && s.Promises[0].Thing == "" && s.Promises[0].Deadline == nil
}

func delivers(m *mailbox.Message) bool {
	return m.Ending != 0 || m.Said != nil && (m.Said.HasFile || m.Said.Odds[model.Delivers] > 0)
}

// loop is the promise in its context. It has two parts if it was made again after
// the owner had marked it done.
func (s *said) loop(rules *loops.Rules) []*loops.Loop {
	direction := ledger.Awaited
	if s.message().From.Mine {
		direction = ledger.Owed
	}
	var steps []loops.Step
	add := func(step loops.Step) int {
		at := slices.IndexFunc(steps, func(other loops.Step) bool { return other.Message == step.Message })
		if at < 0 {
			at, steps = len(steps), append(steps, step)
		}
		return at
	}
	add(s.thread[0])
	for _, each := range append([]*said{s}, s.again...) {
		for i := max(each.at-before, 0); i < min(each.at+after+1, len(each.thread)); i++ {
			if at := add(each.thread[i]); i == each.at {
				steps[at].Role, steps[at].Request = ledger.RolePromise, each.sentence
			}
		}
	}
	end := s.ending()
	if end != nil && end.Ending == mailbox.CallsOff {
		return nil
	}
	parts := loops.Promised(direction, steps).Parts(rules)
	for _, part := range parts {
		part.KeptBy = end
	}
	return parts
}

// ending is the line of chat that kept the promise as it was last said, or called it off.
func (s *said) ending() *mailbox.Message {
	const reach = 50 // messages
	if !s.message().IsChat() {
		return nil
	}
	if n := len(s.again); n > 0 {
		s = s.again[n-1]
	}
	for _, step := range s.thread[s.at+1 : min(s.at+reach, len(s.thread))] {
		if step.Message.Ending != 0 {
			return step.Message
		}
	}
	return nil
}
