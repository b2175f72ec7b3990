package state

import (
	"slices"
	"strings"
	"time"

	"openloops/internal/base/mailaddr"
	"openloops/internal/ledger"
)

// index finds the entries that name a loop, so that matching does not grow with
// the number of decisions.
type index struct {
	// byID holds entries under a typed loop ID or Message-ID.
	byID map[string][]*entry
	// byKey and byMessageID hold entries under the messages that they record.
	byKey       map[string][]*entry
	byMessageID map[string][]dated
	byPeople    map[people][]*entry
}

// dated is an entry, and the date that it gives a Message-ID: zero for any.
type dated struct {
	*entry
	sentAt time.Time
}

type people struct {
	kind  MuteKind
	value string
}

func newIndex(entries []*entry) index {
	x := index{map[string][]*entry{}, map[string][]*entry{}, map[string][]dated{}, map[people][]*entry{}}
	for _, e := range entries {
		switch {
		case e.action == "":
		case e.kind == Address, e.kind == Domain:
			x.byPeople[people{e.kind, e.value}] = append(x.byPeople[people{e.kind, e.value}], e)
		case len(e.messages) > 0:
			x.addMessages(e)
		case NormalID(e.id) != "":
			x.byID[NormalID(e.id)] = append(x.byID[NormalID(e.id)], e)
		}
	}
	return x
}

// addMessages files an entry under its keys and, as a key changes when another
// exporter rewrites To or the subject, under its Message-IDs. Different messages
// can share an ID, so an ID counts only with its date, unless the entry has no
// dates at all.
func (x index) addMessages(e *entry) {
	hasDates := slices.ContainsFunc(e.messages, func(m message) bool { return !m.SentAt.IsZero() })
	for _, m := range e.messages {
		if m.Key != "" {
			x.byKey[m.Key] = append(x.byKey[m.Key], e)
		}
		if hasDates && m.SentAt.IsZero() {
			continue
		}
		for _, id := range MessageIDs(m.MessageRef) {
			x.byMessageID[id] = append(x.byMessageID[id], dated{e, m.SentAt})
		}
	}
}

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

// covers reports whether an entry can be about a loop of this side.
func (e *entry) covers(side ledger.Side) bool {
	return e.side == "" || e.side == side.String() || e.side == string(ledger.Both) && side.Kind == ledger.Request
}

// match is an entry that names a loop, and the index in its Messages of the
// message named, or wholeLoop.
type match struct {
	*entry
	through int
}

const wholeLoop = -1

// inForce is false for a "done" that the asker has asked again after.
func (m match) inForce(loop *ledger.Loop) bool {
	return m.action != Done || m.through == wholeLoop || !asksAfter(loop, m.through)
}

// decisions finds what the owner has decided about a loop: each entry once,
// with the last message that it names.
func (x index) decisions(loop *ledger.Loop) []match {
	var matches []match
	side := ledger.SideOf(loop)
	add := func(entries []*entry, through int) {
		for _, e := range entries {
			found := slices.ContainsFunc(matches, func(m match) bool { return m.entry == e })
			if !found && e.action != mute && e.covers(side) {
				matches = append(matches, match{e, through})
			}
		}
	}
	for i, ref := range slices.Backward(loop.Messages) {
		entries := x.recording(loop, ref)
		if slices.Contains(loop.AskingKeys, ref.Key) { // an entry with no side then means the request
			entries = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.side == "" })
		}
		add(entries, i)
	}
	if len(x.byID) == 0 {
		return matches
	}
	for _, id := range LoopIDs(loop) {
		add(x.byID[id], wholeLoop)
	}
	for i, ref := range slices.Backward(loop.Messages) {
		for _, id := range NamingIDs(loop, ref) {
			add(x.byID[id], i)
		}
	}
	return matches
}

// recording finds the entries that record one of a loop's messages.
func (x index) recording(loop *ledger.Loop, ref ledger.MessageRef) []*entry {
	entries := slices.Clip(x.byKey[ref.Key])
	if len(x.byMessageID) == 0 {
		return entries
	}
	for _, id := range MessageIDs(ref) {
		for _, d := range x.byMessageID[id] {
			if !slices.Contains(entries, d.entry) && (d.sentAt.IsZero() || d.sentAt.Equal(SentAt(loop, ref))) {
				entries = append(entries, d.entry)
			}
		}
	}
	return entries
}

// mutes finds the mutes that hide a loop.
func (x index) mutes(loop *ledger.Loop) []*entry {
	return append(x.conversationMutes(loop), x.peopleMutes(loop)...)
}

func (x index) conversationMutes(loop *ledger.Loop) []*entry {
	if len(x.byKey)+len(x.byMessageID) == 0 {
		return nil
	}
	var mutes []*entry
	for _, ref := range conversation(loop) {
		for _, e := range x.recording(loop, ref) {
			if e.action == mute && !slices.Contains(mutes, e) {
				mutes = append(mutes, e)
			}
		}
	}
	return mutes
}

// peopleMutes is empty unless every party is muted: the others' answer is still wanted.
func (x index) peopleMutes(loop *ledger.Loop) []*entry {
	if len(x.byPeople) == 0 {
		return nil
	}
	var mutes []*entry
	for _, party := range loop.Parties {
		address := Address.normal(party.Handle())
		found := slices.Clip(x.byPeople[people{Address, address}])
		if untagged := mailaddr.Canonical(address); untagged != address {
			found = append(found, x.byPeople[people{Address, untagged}]...)
		}
		_, domain, more := strings.Cut(address, "@")
		for ; more; _, domain, more = strings.Cut(domain, ".") {
			found = append(found, x.byPeople[people{Domain, domain}]...)
		}
		if len(found) == 0 {
			return nil
		}
		mutes = append(mutes, found...)
	}
	return mutes
}

// normal is an address or domain in the form in which they are compared.
func (k MuteKind) normal(value string) string {
	if k == Domain {
		return strings.Trim(NormalID(value), "*@.")
	}
	return NormalID(value)
}

// conversation is every message of its thread that a loop shows. Some come twice.
func conversation(loop *ledger.Loop) []ledger.MessageRef {
	refs := slices.Grow(slices.Clip(loop.Messages), len(loop.Timeline))
	for i := range loop.Timeline {
		refs = append(refs, loop.Timeline[i].MessageRef)
	}
	return refs
}

// event is a message's place in the timeline, or nil if it was left out.
func event(loop *ledger.Loop, ref ledger.MessageRef) *ledger.Event {
	for i := range loop.Timeline {
		if loop.Timeline[i].Key == ref.Key {
			return &loop.Timeline[i]
		}
	}
	return nil
}

// SentAt is a message's date, or zero if the loop does not say.
func SentAt(loop *ledger.Loop, ref ledger.MessageRef) time.Time {
	if e := event(loop, ref); e != nil {
		return e.At
	}
	if len(loop.Messages) > 0 && loop.Messages[0].Key == ref.Key {
		return loop.SentAt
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
	return loop.LastAskedAt.After(SentAt(loop, loop.Messages[i])) || slices.ContainsFunc(rest, func(ref ledger.MessageRef) bool {
		e := event(loop, ref)
		return e != nil && (e.Role == ledger.RoleRequest || e.Role == ledger.RoleNudge)
	})
}

// IsDone reports whether a "done" decision or a resolved Message-ID covers a
// message of a loop on this side.
func (s *State) IsDone(side ledger.Side, ref ledger.MessageRef, sentAt time.Time) bool {
	alone := ledger.Loop{Kind: side.Kind, Direction: side.Direction, SentAt: sentAt, Messages: []ledger.MessageRef{ref}}
	return slices.ContainsFunc(s.orEmpty().index.decisions(&alone), func(m match) bool { return m.action == Done && m.through != wholeLoop })
}

// Mentions reports whether the state may name this message, which a shortened
// timeline must then keep: a muted conversation is found by its timeline, and
// so is the date of the message that a loop is done through.
func (s *State) Mentions(ref ledger.MessageRef) bool {
	x := s.orEmpty().index
	return len(x.byKey[ref.Key]) > 0 || slices.ContainsFunc(MessageIDs(ref), func(id string) bool {
		return len(x.byMessageID[id])+len(x.byID[id]) > 0
	})
}
