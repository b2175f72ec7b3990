package state

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"openloops/internal/ledger"
)

// Edit gathers changes to the state as Update found it. None of its methods
// sees what another has changed, except that no entry is added twice.
type Edit struct {
	before  *State
	now     time.Time
	added   []*entry
	removed map[*entry]bool
	err     error
}

// Mute is an entry that hides people's loops, or a conversation's.
type Mute struct {
	Kind MuteKind `json:"kind"`
	// Value is the address or domain, or the ID of one of the conversation's messages.
	Value   string     `json:"value"`
	Subject string     `json:"subject,omitempty"`
	At      *time.Time `json:"at"`
}

// Decide records a decision about a loop in place of the earlier ones. A keep stays,
// and so does what was typed by hand, but for a snooze that would outlast the new one.
func (e *Edit) Decide(action Action, loop *ledger.Loop, until time.Time) {
	matches := slices.DeleteFunc(e.before.index.decisions(loop), func(m match) bool {
		outlasts := action == Snooze && m.action == Snooze && m.until.After(until)
		return m.vouches() || !m.inForce(loop) || m.typed() && !outlasts
	})
	differs := func(m match) bool { return m.action != action || !m.until.Equal(until) }
	if len(matches) > 0 && !slices.ContainsFunc(matches, differs) {
		return
	}
	for _, m := range matches {
		e.removed[m.entry] = true
	}
	e.record(action, loop, until)
}

func (e *Edit) record(action Action, loop *ledger.Loop, until time.Time) {
	record := decisionRecord{action, stamp{e.now}, stamp{until}, loop.LoopID, ledger.SideOf(loop).String(), recorded(loop, loop.Messages)}
	e.add(keyDecisions, parseDecision, record)
}

// Keep records that a loop is real, and of a promise that looks kept, that it is
// still open. A promise that looks kept only later is still asked about.
func (e *Edit) Keep(loop *ledger.Loop) {
	action := keep
	if loop.KeptBy != nil {
		action = reopen
	}
	if matches := e.before.index.decisions(loop); !holds(matches, action) && !holds(matches, reopen) {
		e.record(action, loop, time.Time{})
	}
}

// Reopen removes every decision about a loop, typed ones too. Mutes stay. A
// promise stays real, and is open for good if it looked kept.
func (e *Edit) Reopen(loop *ledger.Loop) {
	for _, m := range e.before.index.decisions(loop) {
		if loop.Kind != ledger.Promise || !m.vouches() {
			e.removed[m.entry] = true
		}
	}
	if loop.KeptBy != nil {
		e.Keep(loop)
	}
}

// MutePeople mutes an address or a domain.
func (e *Edit) MutePeople(kind MuteKind, value string) {
	if value = kind.normal(value); len(e.before.index.byPeople[people{kind, value}]) == 0 {
		e.add(keyMuted, parseMute, muteRecord{Kind: kind, Value: e.encode(value), At: stamp{e.now}})
	}
}

// MuteConversation mutes the thread of a loop, in both directions.
func (e *Edit) MuteConversation(loop *ledger.Loop) {
	if len(e.before.index.conversationMutes(loop)) == 0 {
		messages := e.encode(recorded(loop, conversation(loop)))
		e.add(keyMuted, parseMute, muteRecord{Conversation, messages, stamp{e.now}, loop.Subject})
	}
}

// Unmute removes the mutes of this kind and Value, and reports whether there were any.
func (e *Edit) Unmute(kind MuteKind, value string) bool {
	value = kind.normal(value)
	found := false
	for _, old := range e.before.entries {
		names := func(m message) bool { return m.Key == value || slices.Contains(MessageIDs(m.MessageRef), value) }
		if old.kind == kind && (kind != Conversation && old.value == value || slices.ContainsFunc(old.messages, names)) {
			e.removed[old], found = true, true
		}
	}
	return found
}

// UnmuteConversation removes the mutes of a loop's thread, and reports whether there were any.
func (e *Edit) UnmuteConversation(loop *ledger.Loop) bool {
	mutes := e.before.index.conversationMutes(loop)
	for _, old := range mutes {
		e.removed[old] = true
	}
	return len(mutes) > 0
}

// add makes an entry by the way that it will be read, so that what is written can be.
func (e *Edit) add(key string, parse func(member) (*entry, error), record any) {
	m := member{node: node{raw: e.encode(record)}}
	added, err := parse(m)
	if err != nil {
		e.err = errors.Join(e.err, err)
		return
	}
	added.key, added.member = key, m
	e.added = append(e.added, added)
}

func (e *Edit) encode(value any) json.RawMessage {
	raw, err := encode(value)
	e.err = errors.Join(e.err, err)
	return raw
}

// recorded lists each message once, with its date.
func recorded(loop *ledger.Loop, refs []ledger.MessageRef) []message {
	messages := make([]message, 0, len(refs))
	seen, timeline := map[string]bool{}, TimelineOf(loop)
	for _, ref := range refs {
		if !seen[ref.Key] {
			seen[ref.Key] = true
			messages = append(messages, message{ref, stamp{timeline.SentAt(ref)}})
		}
	}
	return messages
}

// Mutes lists every mute, in the order of the file.
func (s *State) Mutes() []Mute { return mutesOf(s.orEmpty().entries) }

// MutesOf lists the mutes that hide a loop.
func (s *State) MutesOf(loop *ledger.Loop) []Mute { return mutesOf(s.orEmpty().index.mutes(loop)) }

func mutesOf(entries []*entry) []Mute {
	mutes := []Mute{}
	seen := map[*entry]bool{}
	for _, e := range entries {
		if e.action != mute || seen[e] {
			continue
		}
		seen[e] = true
		m := Mute{Kind: e.kind, Value: e.value}
		if len(e.messages) > 0 {
			m.Value, m.Subject = cmp.Or(e.messages[0].MessageID, e.messages[0].Key), e.value
		}
		if !e.at.IsZero() {
			m.At = new(e.at)
		}
		mutes = append(mutes, m)
	}
	return mutes
}

// Change is what one Update did.
type Change struct{ added, removed []*entry }

// Empty reports whether the file was left as it was.
func (c Change) Empty() bool { return len(c.added)+len(c.removed) == 0 }

// Mutes lists the mutes that were added or removed.
func (c Change) Mutes() []Mute { return mutesOf(slices.Concat(c.added, c.removed)) }

// Revert takes back a change. It reports false, and does nothing, if what the
// change added has itself been changed since.
func (e *Edit) Revert(c Change) bool {
	present := map[string]*entry{}
	for _, old := range e.before.entries {
		present[old.identity()] = old
	}
	if slices.ContainsFunc(c.added, func(added *entry) bool { return present[added.identity()] == nil }) {
		return false
	}
	for _, added := range c.added {
		e.removed[present[added.identity()]] = true
	}
	for _, removed := range c.removed {
		if present[removed.identity()] == nil {
			e.added = append(e.added, removed)
		}
	}
	return true
}

// result is the state after the edit.
func (e *Edit) result() (*State, Change) {
	after := &State{exists: true, unknown: e.before.unknown}
	var change Change
	for _, old := range e.before.entries {
		if e.removed[old] {
			change.removed = append(change.removed, old)
		} else {
			after.entries = append(after.entries, old)
		}
	}
	seen := map[string]bool{}
	for _, added := range e.added {
		if id := added.identity(); !seen[id] {
			seen[id] = true
			change.added = append(change.added, added)
		}
	}
	after.entries = append(after.entries, change.added...)
	after.reindex()
	return after, change
}
