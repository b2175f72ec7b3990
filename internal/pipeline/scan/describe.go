package scan

import (
	"cmp"
	"slices"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/signals"
)

// A long timeline keeps this many messages from each end.
const (
	timelineHead = 3
	timelineTail = 9
)

// describe puts a loop in the report's terms, but for what depends on the
// clock and the state.
func (b *builder) describe(loop *loops.Loop) *ledger.Loop {
	steps := loop.Steps
	anchor, positions, schedule := loop.Anchor(), loop.Positions(), loop.Schedule(&b.rules)
	out := &ledger.Loop{
		Kind:                    loop.Kind,
		Direction:               loop.Direction,
		Subject:                 anchor.Subject,
		MessageID:               steps[positions[len(positions)-1]].Message.ID,
		AnchorMessageID:         anchor.ID,
		SentAt:                  anchor.At(),
		ListedFrom:              schedule.ListedFrom,
		DueAt:                   schedule.Due,
		Deadline:                schedule.Deadline,
		LastAskedAt:             loop.LastAsked(),
		PreviousExternalReplyAt: previousReply(loop.Direction, steps[:positions[0]]),
		Identity:                identityIn(anchor),
		Recipients:              recipients(loop.Direction, anchor),
		Participants:            participants(steps),
		Snippet:                 anchor.Said.Excerpt,
		Flags:                   loop.Flags(),
		Nudges:                  loop.Nudges(),
		Timeline:                b.timeline(steps, positions[0]),
		LegacyIDs:               legacyIDs(loop.Direction, steps, positions),
	}
	for _, at := range positions {
		out.Messages = append(out.Messages, reference(steps[at].Message))
	}
	out.LoopID = ledger.LoopID(loop.Direction, out.Messages[0].Key)
	out.ThreadID = "thread-" + out.Timeline[0].Key
	out.TimelineOmitted = len(steps) - len(out.Timeline)
	out.Parties = each.Of(loop.Parties(), person)
	switch request := loop.Request(); {
	case request != nil:
		out.RequestScore, out.Reasons = request.Score, request.Reasons
		out.Request, out.Snippet = request.Sentence, cmp.Or(request.Snippet, request.Sentence)
	case loop.Outbound():
		out.Reasons = []string{"last_message_is_outbound"}
	default:
		out.Reasons = []string{"follow_up_language"}
	}
	out.Language = signals.Language(cmp.Or(out.Request, out.Snippet, out.Subject))
	return out
}

func (b *builder) timeline(steps []loops.Step, anchor int) []ledger.Event {
	events := make([]ledger.Event, 0, min(len(steps), timelineHead+timelineTail+1))
	for i, step := range steps {
		m := step.Message
		ref := reference(m)
		if i >= timelineHead && i < len(steps)-timelineTail && i != anchor && !b.decisions.Mentions(ref) {
			continue
		}
		event := ledger.Event{MessageRef: ref, At: m.At(), From: person(m.From), Mine: m.From.Mine, Role: step.Role, Location: b.box.Locate(m.Place)}
		if step.Request != nil {
			event.Excerpt = step.Request.Sentence
		} else if m.Said != nil {
			event.Excerpt = m.Said.Excerpt
		}
		events = append(events, event)
	}
	return events
}

func reference(m *mailbox.Message) ledger.MessageRef {
	return ledger.MessageRef{Key: m.Key(), MessageID: m.ID, CopyIDs: m.CopyIDs()}
}

func person(p *mailbox.Person) ledger.Person {
	switch {
	case p.HasAddress():
		return ledger.Person{Name: p.Name, Address: p.Email}
	case p.Domain() != "":
		return ledger.Person{Name: p.Name, Address: p.Handle}
	}
	return ledger.Person{Name: cmp.Or(p.Name, p.Email)}
}

// previousReply is the date of the last of these messages from the side that is now asked.
func previousReply(direction ledger.Direction, before []loops.Step) *time.Time {
	for _, step := range slices.Backward(before) {
		if m := step.Message; m.Said != nil && m.From.Mine == (direction == ledger.Owed) {
			return new(m.At())
		}
	}
	return nil
}

func identityIn(m *mailbox.Message) string {
	for _, p := range append([]*mailbox.Person{m.From}, m.Recipients()...) {
		if p.Mine && p.Domain() != "" {
			return p.Handle
		}
	}
	return ""
}

// recipients are those of the anchor: for the owner's request, the others only.
func recipients(direction ledger.Direction, anchor *mailbox.Message) []string {
	var handles []string
	for _, p := range anchor.Recipients() {
		if direction == ledger.Owed || !p.Mine {
			handles = append(handles, person(p).Handle())
		}
	}
	slices.Sort(handles)
	return slices.Compact(handles)
}

// participants are all who wrote or received a person's message in the thread.
func participants(steps []loops.Step) []string {
	var handles []string
	for _, step := range steps {
		if m := step.Message; m.Said != nil {
			handles = append(handles, person(m.From).Handle())
			for _, p := range m.Recipients() {
				handles = append(handles, person(p).Handle())
			}
		}
	}
	slices.Sort(handles)
	return slices.DeleteFunc(slices.Compact(handles), func(handle string) bool { return handle == "" })
}
