package mailbox

import (
	"cmp"
	"slices"
	"strings"

	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// mergeCopies returns one message for each set of copies (rule 1), by date. The
// result does not depend on the order in which they were read.
func mergeCopies(all []*Message) []*Message {
	// Sorting the dates beside the pointers saves a cache miss a comparison.
	type dated struct {
		unix    int64
		message *Message
	}
	byDate := make([]dated, len(all))
	for i, m := range all {
		byDate[i] = dated{m.Unix, m}
	}
	slices.SortFunc(byDate, func(a, b dated) int { return cmp.Compare(a.unix, b.unix) })

	merged := make([]*Message, 0, len(all))
	for len(byDate) > 0 {
		start, second := len(merged), byDate[0].unix
		for len(byDate) > 0 && byDate[0].unix == second {
			merged, byDate = append(merged, byDate[0].message), byDate[1:]
		}
		if len(merged)-start > 1 {
			merged = merged[:start+len(mergeSecond(merged[start:]))]
		}
	}
	return merged
}

// mergeSecond merges, in place, the copies among messages of one date.
func mergeSecond(messages []*Message) []*Message {
	byID := func(a, b *Message) int {
		if a.ID == "" && b.ID == "" {
			return cmp.Compare(a.Digest, b.Digest)
		}
		return strings.Compare(strings.ToLower(a.ID), strings.ToLower(b.ID))
	}
	if !slices.ContainsFunc(messages, func(m *Message) bool { return !m.IsChat() }) {
		return mergeEqual(messages, func(a, b *Message) int { return strings.Compare(a.ID, b.ID) }) // an ID in chat is exact
	}
	messages = mergeEqual(messages, byID)
	messages = mergeEqual(messages, func(a, b *Message) int { return cmp.Compare(a.Digest, b.Digest) })
	markTwins(messages)
	return messages
}

func mergeEqual(messages []*Message, compare func(a, b *Message) int) []*Message {
	same := func(a, b *Message) int { return cmp.Or(strings.Compare(a.From.Handle, b.From.Handle), compare(a, b)) }
	slices.SortFunc(messages, func(a, b *Message) int {
		if order := same(a, b); order != 0 {
			return order
		}
		return cmp.Or(a.flaws()-b.flaws(), int(b.assents)-int(a.assents), compareIDs(a.ID, b.ID), cmp.Compare(a.Digest, b.Digest), a.Place.Compare(b.Place))
	})
	kept := messages[:1]
	for _, m := range messages[1:] {
		if best := kept[len(kept)-1]; same(best, m) == 0 {
			best.absorb(m)
		} else {
			kept = append(kept, m)
		}
	}
	return kept
}

// compareIDs puts a missing ID last.
func compareIDs(a, b string) int {
	if a == "" || b == "" {
		return len(b) - len(a)
	}
	return strings.Compare(a, b)
}

// flaws ranks copies: the one that says the most is kept.
func (m *Message) flaws() int {
	switch {
	case m.Said == nil:
		return 4
	case m.Said.Stance&signals.Unreadable != 0:
		return 3
	case m.List:
		return 2
	case m.Junk, m.IsChat() && !m.Chat.Has(record.Edited):
		return 1
	}
	return 0
}

func (m *Message) absorb(other *Message) {
	if m.Node != nil && other.Node != nil {
		m.Node = new(*m.Node) // the record's is never changed
		m.Node.Merge(*other.Node)
	}
	m.Junk = m.Junk && other.Junk
	m.filedSent = m.filedSent || other.filedSent
	// The owner's post is list mail even though the copy in Sent does not show it.
	m.List = m.List || (other.List && len(m.Recipients()) == 1)
	last := other
	for last.nextCopy != nil {
		last = last.nextCopy
	}
	last.nextCopy, m.nextCopy = m.nextCopy, other
}

// markTwins tells apart different messages that would have one key.
func markTwins(messages []*Message) {
	taken := map[string]bool{}
	for i, m := range messages {
		if (i > 0 && messages[i-1].From.Handle == m.From.Handle) || (i+1 < len(messages) && messages[i+1].From.Handle == m.From.Handle) {
			key := m.Key()
			m.twin, taken[key] = taken[key], true
		}
	}
}
