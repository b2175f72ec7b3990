package state

import (
	"slices"
	"strings"

	"openloops/internal/base/mailaddr"
	"openloops/internal/ledger"
)

// index finds the entries that name a loop, so that matching does not grow with
// the number of decisions.
type index struct {
	// byID holds entries under a typed loop ID or Message-ID.
	byID map[string][]*entry
	// byKey holds entries under the keys of the messages that they record, and byName
	// under their Message-IDs and digests, which count only with the date.
	byKey, byName map[string][]recording
	byPeople      map[people][]*entry
	// These say whether any entry is a snooze, and whether any mutes a conversation.
	snoozes, conversations bool
}

// recording is an entry, and one of its messages.
type recording struct {
	*entry
	message *message
}

type people struct {
	kind  MuteKind
	value string
}

func (s *State) reindex() {
	s.index = newIndex(slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool { return e.aside != nil }))
	s.asides = newIndex(slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool { return e.aside == nil }))
}

func newIndex(entries []*entry) index {
	x := index{byID: map[string][]*entry{}, byKey: map[string][]recording{}, byName: map[string][]recording{}, byPeople: map[people][]*entry{}}
	for _, e := range entries {
		x.snoozes, x.conversations = x.snoozes || e.action == Snooze, x.conversations || e.kind == Conversation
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
	for i, m := range e.messages {
		r := recording{e, &e.messages[i]}
		if m.Key != "" {
			x.byKey[m.Key] = append(x.byKey[m.Key], r)
		}
		if hasDates && m.SentAt.IsZero() {
			continue
		}
		for _, name := range Names(m.MessageRef) {
			x.byName[name] = append(x.byName[name], r)
		}
	}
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
	side, timeline := ledger.SideOf(loop), TimelineOf(loop)
	add := func(entries []*entry, through int) {
		for _, e := range entries {
			found := slices.ContainsFunc(matches, func(m match) bool { return m.entry == e })
			if !found && e.action != mute && e.covers(side) {
				matches = append(matches, match{e, through})
			}
		}
	}
	for i, ref := range slices.Backward(loop.Messages) {
		entries := x.recording(timeline, ref)
		if slices.Contains(loop.AskingKeys, ref.Key) { // an entry with no side then means the request
			entries = slices.DeleteFunc(entries, func(e *entry) bool { return e.side == "" })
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
func (x index) recording(t Timeline, ref ledger.MessageRef) (entries []*entry) {
	for _, r := range x.byKey[ref.Key] {
		if !AreTwins(r.message.MessageRef, ref) {
			entries = append(entries, r.entry)
		}
	}
	if len(x.byName) == 0 {
		return entries
	}
	for _, name := range Names(ref) {
		for _, r := range x.byName[name] {
			if at := r.message.SentAt; !slices.Contains(entries, r.entry) && (at.IsZero() || at.Equal(t.SentAt(ref))) {
				entries = append(entries, r.entry)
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
	if !x.conversations {
		return nil
	}
	var mutes []*entry
	timeline := TimelineOf(loop)
	for _, ref := range conversation(loop) {
		for _, e := range x.recording(timeline, ref) {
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
