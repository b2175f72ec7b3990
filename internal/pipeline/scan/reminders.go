package scan

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
)

// reminded finds the messages that the owner wants loops on, and gives nil if there
// are none. The notes name the reminders whose message is not in the mail.
func (s *Scan) reminded(zone *time.Location) (_ func(*mailbox.Message) (time.Time, bool), notes []string) {
	reminders := s.Decisions.Reminders()
	if len(reminders) == 0 {
		return nil, nil
	}
	// The rules may hold a copy of a message, so it is known by its place.
	type sighting struct {
		record.Place
		digest uint64
	}
	due, undated := map[sighting]time.Time{}, s.withIDsOf(reminders)
	for _, r := range reminders {
		found := undated[state.NormalID(r.MessageID)]
		if !r.SentAt.IsZero() {
			found = slices.DeleteFunc(slices.Clone(s.Box.Between(r.SentAt, r.SentAt)), func(m *mailbox.Message) bool { return !s.isSame(r.MessageRef, m) })
		}
		for _, m := range found {
			due[sighting{m.Place, m.Digest}] = r.Due(zone)
		}
		if len(found) == 0 && !r.SentAt.After(s.AsOf) {
			notes = append(notes, fmt.Sprintf("state file: the reminder on %.200q matches no message of this mail, and is kept", cmp.Or(r.MessageID, r.Key)))
		}
	}
	return func(m *mailbox.Message) (time.Time, bool) {
		by, ok := due[sighting{m.Place, m.Digest}]
		return by, ok
	}, notes
}

// withIDsOf finds the messages of the reminders that have only a Message-ID.
func (s *Scan) withIDsOf(reminders []state.Reminder) map[string][]*mailbox.Message {
	found := map[string][]*mailbox.Message{}
	for _, r := range reminders {
		if r.SentAt.IsZero() {
			found[state.NormalID(r.MessageID)] = nil
		}
	}
	if len(found) == 0 {
		return nil
	}
	for _, m := range s.Box.Messages {
		for _, id := range state.MessageIDs(ledger.MessageRef{MessageID: m.ID, CopyIDs: m.CopyIDs()}) {
			if others, wanted := found[id]; wanted {
				found[id] = append(others, m)
			}
		}
	}
	return found
}
