package state

import (
	"slices"
	"strings"
	"time"

	"openloops/internal/ledger"
)

// NormalID is a loop ID or Message-ID in the form in which IDs are compared.
func NormalID(id string) string { return strings.ToLower(strings.Trim(id, "<> \t\r\n\u00a0\u3000")) }

// MessageIDs are the normal IDs of all of a message's copies.
func MessageIDs(ref ledger.MessageRef) []string {
	var ids []string
	if id := NormalID(ref.MessageID); id != "" {
		ids = append(ids, id)
	}
	for _, id := range ref.CopyIDs {
		ids = append(ids, NormalID(id))
	}
	return ids
}

// Names find a message, together with its date, when its key has changed: an
// exporter rewrote To or the subject, or a twin took the key.
func Names(ref ledger.MessageRef) []string {
	if ref.Digest == "" {
		return MessageIDs(ref)
	}
	return append(MessageIDs(ref), ref.Digest)
}

// LoopIDs are all the IDs that a loop has, or may have had: its anchor moves
// when older mail turns up.
func LoopIDs(loop *ledger.Loop) []string {
	ids := append([]string{loop.LoopID}, loop.LegacyIDs...)
	for _, ref := range loop.Messages {
		ids = append(ids, ledger.IDOf(ledger.SideOf(loop), ref.Key))
	}
	return ids
}

// NamingIDs are the Message-IDs by which one of a loop's messages names the loop.
// A message that both asks and promises names the request.
func NamingIDs(loop *ledger.Loop, ref ledger.MessageRef) []string {
	if slices.Contains(loop.AskingKeys, ref.Key) {
		return nil
	}
	return MessageIDs(ref)
}

// AreTwins reports whether a message of an earlier scan and one with its key now
// are two messages. An exporter may rewrite the ID or the text of one message, so
// both must differ, unless this export shows that there are two.
func AreTwins(then, now ledger.MessageRef) bool {
	known := then.Digest != "" && now.Digest != ""
	if known && then.Digest == now.Digest || then.MessageID != "" && then.MessageID == now.MessageID {
		return false
	}
	old, ids := MessageIDs(then), MessageIDs(now)
	if slices.ContainsFunc(old, func(id string) bool { return slices.Contains(ids, id) }) {
		return false
	}
	otherID := len(old) > 0 && len(ids) > 0
	return known && otherID || now.Twin && (known || otherID)
}

// Timeline finds a loop's events by their keys, at a cost that does not grow with the thread.
type Timeline struct {
	loop  *ledger.Loop
	byKey map[string]*ledger.Event
}

// TimelineOf indexes a timeline that is too long to search.
func TimelineOf(loop *ledger.Loop) Timeline {
	const short = 16
	t := Timeline{loop: loop}
	if len(loop.Timeline) > short {
		t.byKey = make(map[string]*ledger.Event, len(loop.Timeline))
		for i := range slices.Backward(loop.Timeline) {
			t.byKey[loop.Timeline[i].Key] = &loop.Timeline[i]
		}
	}
	return t
}

// event is a message's place in the timeline, or nil if it was left out.
func (t Timeline) event(ref ledger.MessageRef) *ledger.Event {
	if t.byKey != nil {
		return t.byKey[ref.Key]
	}
	for i := range t.loop.Timeline {
		if t.loop.Timeline[i].Key == ref.Key {
			return &t.loop.Timeline[i]
		}
	}
	return nil
}

// SentAt is a message's date, or zero if the loop does not say.
func (t Timeline) SentAt(ref ledger.MessageRef) time.Time {
	if e := t.event(ref); e != nil {
		return e.At
	}
	if len(t.loop.Messages) > 0 && t.loop.Messages[0].Key == ref.Key {
		return t.loop.SentAt
	}
	return time.Time{}
}

// asksAfter reports whether a request or nudge follows loop.Messages[i]. In
// doubt it does, so that the loop stays listed.
func asksAfter(loop *ledger.Loop, i int) bool {
	rest := loop.Messages[i+1:]
	if len(rest) == 0 {
		return false
	}
	t := TimelineOf(loop)
	return loop.LastAskedAt.After(t.SentAt(loop.Messages[i])) || slices.ContainsFunc(rest, func(ref ledger.MessageRef) bool {
		e := t.event(ref)
		return e != nil && (e.Role == ledger.RoleRequest || e.Role == ledger.RoleNudge)
	})
}
