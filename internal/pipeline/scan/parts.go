package scan

import (
	"maps"
	"slices"

	"openloops/internal/base/each"
	"openloops/internal/base/when"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// A thread has one loop each way, but a decision is about the requests that the
// owner saw. So a loop that holds others too is decided again in parts.

// share is the part of a loop to which a message belongs. Those that no decision
// covers are in the zeroth.
type share int

// mostShares keeps a thread of thousands of decided requests linear. Past it they share the last.
const mostShares = 32

// apart returns a thread's loops, with the requests that no decision was about set apart from the others.
func (b *builder) apart(outcome loops.Outcome) []*loops.Loop {
	if b.decisions.Empty() || len(outcome.Steps) == 1 {
		return outcome.Loops
	}
	var all []*loops.Loop
	for _, direction := range []ledger.Direction{ledger.Awaited, ledger.Owed} {
		found := oneWay(outcome.Loops, direction)
		var asking []loops.Step
		for _, loop := range found {
			for _, at := range loop.Positions() {
				asking = append(asking, loop.Steps[at])
			}
		}
		if len(asking) > 1 {
			if shares := b.sharesOf(found[0].Side, asking); len(shares) > 0 {
				found = b.decideAgain(outcome.Steps, direction, shares)
			}
		}
		all = append(all, found...)
	}
	return all
}

func oneWay(found []*loops.Loop, direction ledger.Direction) []*loops.Loop {
	return slices.DeleteFunc(slices.Clone(found), func(loop *loops.Loop) bool { return loop.Direction != direction })
}

// decideAgain decides the thread once for each share, without the other shares' messages.
func (b *builder) decideAgain(thread []loops.Step, direction ledger.Direction, shares map[*mailbox.Message]share) (parts []*loops.Loop) {
	messages := each.Of(thread, func(step loops.Step) *mailbox.Message { return step.Message })
	for _, wanted := range slices.Compact(slices.Sorted(maps.Values(shares))) {
		outcome := loops.Decide(slices.DeleteFunc(slices.Clone(messages), func(m *mailbox.Message) bool {
			its, asks := shares[m]
			return asks && its != wanted
		}), &b.rules)
		for _, part := range oneWay(outcome.Loops, direction) {
			// A message that is left out may have settled an earlier request.
			if slices.ContainsFunc(part.Positions(), func(at int) bool { _, asks := shares[part.Steps[at].Message]; return asks }) {
				parts, b.threadOf[part] = append(parts, part), thread
			}
		}
	}
	return parts
}

// decided is the first message of one party's that a decision names.
type decided struct {
	share
	at    int
	typed bool
}

// sharesOf gives each of the asker's messages its share, or is nil if they all have the same.
// A decision covers what it names and what the same party adds, until they revive the thread.
func (b *builder) sharesOf(side ledger.Side, asking []loops.Step) map[*mailbox.Message]share {
	shares, byRuling, byParty := map[*mailbox.Message]share{}, map[state.Ruling]share{}, map[string]decided{}
	for at, step := range asking {
		m := step.Message
		ruling, found := b.decisions.RulingOn(side, reference(b.box, m), m.At(), b.report.GeneratedAt)
		if !found {
			continue
		}
		if first, known := partyOf(step, byParty); byRuling[ruling] == 0 && known {
			byRuling[ruling] = first.share
		} else if byRuling[ruling] == 0 {
			byRuling[ruling] = share(min(len(byRuling)+1, mostShares))
		}
		shares[m] = byRuling[ruling]
		for _, party := range otherSide(m) {
			if _, known := byParty[party]; !known {
				byParty[party] = decided{shares[m], at, ruling.Typed()}
			}
		}
	}
	if len(shares) == 0 {
		return nil
	}
	mixed := false
	for at, step := range asking {
		previous := asking[max(at-1, 0)].Message
		switch first, known := partyOf(step, byParty); {
		case shares[step.Message] != 0:
		case known && at > first.at && !first.typed && revives(asking[at-1], step):
			shares[step.Message] = 0
			for _, party := range otherSide(step.Message) {
				delete(byParty, party)
			}
		case known && (at > first.at || first.typed || chases(asking[first.at], step)):
			shares[step.Message] = first.share
		case step.Request == nil:
			shares[step.Message] = shares[previous]
		default:
			shares[step.Message] = 0
		}
		mixed = mixed || shares[step.Message] != shares[previous]
	}
	if !mixed {
		return nil
	}
	return shares
}

// otherSide is who asks in a message or, if the owner does, who is asked.
func otherSide(m *mailbox.Message) (handles []string) {
	if !m.From.Mine {
		return []string{m.From.Handle}
	}
	for _, p := range m.To() {
		if !p.Mine {
			handles = append(handles, p.Handle)
		}
	}
	if handles == nil {
		return []string{""}
	}
	return handles
}

// partyOf finds the decision about a message's other side. A request that takes in
// someone new has none, but a nudge may go to more people.
func partyOf(step loops.Step, byParty map[string]decided) (first decided, known bool) {
	for _, party := range otherSide(step.Message) {
		if found, ok := byParty[party]; ok && !known {
			first, known = found, true
		} else if !ok && !isNudge(step) {
			return first, false
		}
	}
	return first, known
}

func isNudge(step loops.Step) bool {
	return step.Request == nil || step.Message.Said.Stance&signals.Nudging != 0
}

// askingWords say that something is wanted, and not what.
var askingWords = record.TopicOf("send give share tell forward provide 发给 发一 发送 给我 帮忙 能否 能不能")

// chases reports whether a message only asks again for what an older one did.
func chases(later, older loops.Step) bool {
	if isNudge(later) || older.Request == nil {
		return true
	}
	topic := slices.DeleteFunc(record.TopicOf(later.Request.Sentence), func(word record.Word) bool { return slices.Contains(askingWords, word) })
	wanted := record.TopicOf(older.Request.Sentence)
	return len(topic) == 0 || slices.ContainsFunc(topic, func(word record.Word) bool { return slices.Contains(wanted, word) })
}

// revives reports a request for something else in a thread that has long been silent.
func revives(last, next loops.Step) bool {
	const silence = 90 * when.Day
	return next.Message.At().Sub(last.Message.At()) > silence && !chases(next, last)
}

// inThread returns a loop's whole thread, and where the asker's messages are in it.
func (b *builder) inThread(loop *loops.Loop) (steps []loops.Step, positions []int) {
	steps, positions = b.threadOf[loop], loop.Positions()
	if steps == nil {
		return loop.Steps, positions
	}
	at := 0
	for i, position := range positions {
		for steps[at].Message != loop.Steps[position].Message {
			at++
		}
		positions[i] = at
	}
	return steps, positions
}
