package scan

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/weigh"
	"openloops/signals"
)

// A long timeline keeps this many messages from each end.
const (
	timelineHead = 3
	timelineTail = 9
)

// describe puts a loop in the report's terms, but for what depends on the
// clock and the state.
func (b *builder) describe(loop *loops.Loop, verdict *weigh.Verdict) *ledger.Loop {
	steps, positions := b.inThread(loop)
	anchor, schedule := loop.Anchor(), loop.Schedule(&b.rules)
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
		PreviousExternalReplyAt: previousReply(anchor, steps[:positions[0]]),
		Identity:                identityIn(anchor),
		Recipients:              recipients(anchor),
		Participants:            participants(steps),
		Snippet:                 anchor.Said.Excerpt,
		Flags:                   loop.Flags(),
		Requests:                loop.Sentences(&b.rules),
		Certainty:               ledger.Likely,
		KeptBy:                  b.evidence(verdict.KeptBy),
		Nudges:                  loop.Nudges(),
		Timeline:                b.timeline(steps, positions[0]),
		LegacyIDs:               legacyIDs(loop.Side, steps, positions),
	}
	for _, at := range positions {
		ref := reference(b.box, steps[at].Message)
		if out.Messages = append(out.Messages, ref); loop.Kind == ledger.Promise && b.rules.Asks(steps[at].Message) {
			out.AskingKeys = append(out.AskingKeys, ref.Key)
		}
	}
	if !loop.RemindBy.IsZero() {
		out.Flags = append(slices.Clip(out.Flags), ledger.FlagReminder)
	}
	out.LoopID = ledger.IDOf(loop.Side, out.Messages[0].Key)
	out.ThreadID = "thread-" + out.Timeline[0].Key
	out.TimelineOmitted = len(steps) - len(out.Timeline)
	out.Parties, out.ReplyTo = each.Of(loop.Parties(), person), replyTo(loop.Parties(), steps, positions)
	for _, doubt := range verdict.Doubts {
		out.Certainty = ledger.Maybe
		out.Doubts = append(out.Doubts, ledger.Doubt{Code: doubt.Code, Words: doubt.Words, Count: doubt.Count, Message: b.evidence(doubt.Message)})
	}
	switch request := loop.Request(); {
	case request != nil:
		out.RequestScore, out.Reasons, out.Promised = request.Score, request.Reasons, request.Thing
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
		if i < timelineHead || i >= len(steps)-timelineTail || i == anchor || !b.decisions.Empty() && b.decisions.Mentions(reference(b.box, step.Message)) {
			events = append(events, b.event(step))
		}
	}
	return events
}

func (b *builder) event(step loops.Step) ledger.Event {
	m := step.Message
	event := EventOf(b.box, m)
	if event.Role = step.Role; step.Request != nil {
		event.Excerpt = step.Request.Sentence
	}
	return event
}

// EventOf is a message in the report's terms, apart from any loop.
func EventOf(box *mailbox.Mailbox, m *mailbox.Message) ledger.Event {
	event := ledger.Event{MessageRef: reference(box, m), At: m.At(), From: person(m.From), Mine: m.From.Mine, Role: ledger.RoleAutomated, Location: box.Locate(m.Place)}
	if m.Said != nil {
		event.Role, event.Excerpt = ledger.RoleRemark, m.Said.Excerpt
	}
	return event
}

// PersonOf is a person in the report's terms.
func PersonOf(p *mailbox.Person) ledger.Person { return person(p) }

func (b *builder) evidence(m *mailbox.Message) *ledger.Evidence {
	if m == nil {
		return nil
	}
	return &ledger.Evidence{Event: b.event(loops.Step{Message: m, Role: ledger.RoleRemark}), Subject: m.Subject}
}

func reference(box *mailbox.Mailbox, m *mailbox.Message) ledger.MessageRef {
	digest := binary.BigEndian.AppendUint64(nil, m.Digest^xxhash.Sum64String(cmp.Or(m.From.Email, m.From.Name)))
	return ledger.MessageRef{Key: m.Key(), MessageID: m.ID, CopyIDs: m.CopyIDs(), Digest: hex.EncodeToString(digest), Twin: box.HasTwin(m)}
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
func previousReply(anchor *mailbox.Message, before []loops.Step) *time.Time {
	for _, step := range slices.Backward(before) {
		if m := step.Message; m.Said != nil && m.From.Mine != anchor.From.Mine {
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
func recipients(anchor *mailbox.Message) []string {
	var handles []string
	for _, p := range anchor.Recipients() {
		if !anchor.From.Mine || !p.Mine {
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
