package scan

import (
	"slices"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/parser"
	"openloops/signals"
	"openloops/thread"
)

// Trace says what the mail shows of loops that an earlier scan listed and this one
// does not. It brings their statuses up to date with the owner's decisions.
func (s *Scan) Trace(gone []*ledger.Loop) []ledger.Fate {
	if len(gone) == 0 {
		return nil
	}
	s.Decisions.Judge(gone, s.AsOf)
	fates, anchors := make([]ledger.Fate, len(gone)), s.anchorsOf(gone)
	for i, later := range s.sequels(gone, anchors) {
		loop, anchor := gone[i], anchors[i]
		stands := anchor != nil && !anchor.Junk
		switch past := func(t time.Time) bool { return ledger.PastMaxAge(t, s.AsOf, s.Settings) }; {
		case past(loop.LastAskedAt) && !slices.Contains(loop.Flags, ledger.FlagReminder) && (loop.Deadline == nil || past(loop.DueAt)) && past(s.Decisions.SnoozeEnd(loop)):
			fates[i] = ledger.FateAgedOut
		case loop.Kind == ledger.Promise && stands, s.holdsAnswer(later, loop, stands):
			fates[i] = ledger.FateAnswered
		case anchor != nil:
			fates[i] = ledger.FateDropped
		default:
			fates[i] = ledger.FateMissing
		}
	}
	return fates
}

// anchorsOf finds each loop's first message in the mailbox, or nil.
func (s *Scan) anchorsOf(gone []*ledger.Loop) []*mailbox.Message {
	namesOf := func(ref ledger.MessageRef) []string { return append(state.Names(ref), ref.Key) }
	bySecond := map[int64]map[string]*mailbox.Message{}
	return each.Of(gone, func(loop *ledger.Loop) *mailbox.Message {
		named := bySecond[loop.SentAt.Unix()]
		if named == nil {
			named = map[string]*mailbox.Message{}
			for _, m := range s.Box.Between(loop.SentAt, loop.SentAt) {
				for _, name := range namesOf(reference(s.Box, m)) {
					named[name] = m
				}
			}
			bySecond[loop.SentAt.Unix()] = named
		}
		for _, ref := range loop.Messages[:min(1, len(loop.Messages))] {
			for _, name := range namesOf(ref) {
				if m := named[name]; m != nil && s.isSame(ref, m) {
					return m
				}
			}
		}
		return nil
	})
}

// isSame reports whether a message of an earlier scan is this one, of the same second.
func (s *Scan) isSame(then ledger.MessageRef, m *mailbox.Message) bool {
	now := reference(s.Box, m)
	return then.Key == now.Key && !state.AreTwins(then, now) ||
		slices.ContainsFunc(state.Names(now), func(name string) bool { return slices.Contains(state.Names(then), name) })
}

// sequels returns the messages of each loop's thread. Where the anchor has gone, a
// stand-in finds the replies to it and to the asker's last message.
func (s *Scan) sequels(gone []*ledger.Loop, anchors []*mailbox.Message) [][]*mailbox.Message {
	messages := s.Box.Mail()
	nodes := each.Of(messages, func(m *mailbox.Message) *thread.Node { return m.Node })
	standsFor, inChat := map[*thread.Node][]int{}, map[*mailbox.Message][]int{}
	for i, loop := range gone {
		if anchor := anchors[i]; anchor != nil && anchor.IsChat() {
			inChat[anchor] = append(inChat[anchor], i)
			continue
		} else if anchor != nil {
			standsFor[anchor.Node] = append(standsFor[anchor.Node], i)
			continue
		}
		standIn := new(thread.NodeOf(&parser.Message{
			ID: loop.AnchorMessageID, References: []string{loop.MessageID}, Subject: loop.Subject, Date: loop.SentAt,
			To: each.Of(loop.Parties, func(p ledger.Person) parser.Address { return parser.Address{Name: p.Name, Email: p.Address} }),
		}))
		standsFor[standIn], nodes = []int{i}, append(nodes, standIn)
	}
	found := make([][]*mailbox.Message, len(gone))
	for _, members := range thread.Group(nodes, s.Box.Owner.Names) {
		var loops []int
		var present []*mailbox.Message
		for _, at := range members {
			if loops = append(loops, standsFor[nodes[at]]...); at < len(messages) {
				present = append(present, messages[at])
			}
		}
		for _, i := range loops {
			found[i] = present
		}
	}
	for talk := range s.Box.Talks() {
		for _, m := range talk {
			for _, i := range inChat[m] {
				found[i] = talk
			}
		}
	}
	return found
}

// holdsAnswer reports whether a thread has a message that ended a loop, and that the
// earlier scan had not seen. Where the request stands, the rules have judged the reply.
func (s *Scan) holdsAnswer(messages []*mailbox.Message, loop *ledger.Loop, judged bool) bool {
	known := map[int64][]ledger.MessageRef{}
	for _, event := range loop.Timeline {
		known[event.At.Unix()] = append(known[event.At.Unix()], event.MessageRef)
	}
	isParty := func(p *mailbox.Person) bool {
		return slices.ContainsFunc(loop.Parties, func(party ledger.Person) bool { return party.Handle() == person(p).Handle() })
	}
	return slices.ContainsFunc(messages, func(m *mailbox.Message) bool {
		if judged && len(m.Assents()) > 0 && !m.At().Before(loop.SentAt) {
			return true // a reaction has no date, and comes on a message that was seen
		}
		// A reply can be dated before its request, but only the rules and a whole timeline can tell that it is one.
		if m.Said == nil || m.At().Before(loop.SentAt) && (!judged || loop.TimelineOmitted > 0) {
			return false
		}
		var ends bool
		switch isAsker := m.From.Mine == (loop.Direction == ledger.Awaited) && (m.From.Mine || isParty(m.From)); {
		case isAsker:
			ends = m.Said.Stance&signals.Withdrawing != 0
		case judged:
			ends = true
		case m.Said.Stance&signals.Substantive != 0:
			ends = isParty(m.From) || m.From.Mine && slices.ContainsFunc(m.Recipients(), isParty)
		}
		return ends && !slices.ContainsFunc(known[m.Unix], func(ref ledger.MessageRef) bool { return s.isSame(ref, m) })
	})
}

// Folders is what a later run needs in order to see that a folder was emptied.
func (s *Scan) Folders() []ledger.Folder { return s.Box.Folders() }

// Letters counts the mail from people between two times, thrown away or not.
func (s *Scan) Letters(from, to time.Time) (n int) {
	for _, m := range s.Box.Between(from, to) {
		if m.Said != nil && !m.List && !m.IsChat() {
			n++
		}
	}
	return n
}
