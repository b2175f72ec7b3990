package state

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"openloops/internal/base/when"
	"openloops/internal/ledger"
)

// Reminder is an entry of "reminders": it asks for a loop on a message, whatever that says.
type Reminder struct {
	ledger.MessageRef
	// SentAt is zero for a message that is known only by its Message-ID.
	SentAt time.Time `json:"sent_at,omitzero"`
	// Subject reminds the owner which message this is.
	Subject string `json:"subject,omitempty"`
	// By is a time, or a date that was typed by hand and ends by the owner's clock.
	By string `json:"by"`
}

func parseReminder(m member) (*entry, error) {
	var typed struct {
		Reminder
		SentAt stamp `json:"sent_at"`
	}
	if err := json.Unmarshal(m.raw, &typed); err != nil {
		return nil, err
	}
	r := typed.Reminder
	r.SentAt = typed.SentAt.Time
	if NormalID(r.MessageID) == "" && (r.Key == "" || r.SentAt.IsZero()) {
		return nil, errors.New(`a reminder has no "message_id"`)
	}
	_, err := when.ParseTime(r.By)
	return &entry{action: remind, reminder: &r}, err
}

// Due is when the reminder's loop is overdue.
func (r Reminder) Due(zone *time.Location) time.Time {
	due, _ := when.ParseDeadline(r.By, zone) // it was read when the file was
	return due
}

// isOn goes by the Message-ID only with the date, if both have one, as messages can share an ID.
func (r Reminder) isOn(other Reminder) bool {
	sameTime := r.SentAt.IsZero() || other.SentAt.IsZero() || r.SentAt.Equal(other.SentAt)
	return r.Key != "" && r.Key == other.Key ||
		sameTime && slices.ContainsFunc(MessageIDs(r.MessageRef), func(id string) bool { return slices.Contains(MessageIDs(other.MessageRef), id) })
}

// Reminders lists them all, in the order of the file.
func (s *State) Reminders() []Reminder { return remindersOf(s.orEmpty().entries) }

// Reminders lists those that were added, and those that were removed.
func (c Change) Reminders() (added, removed []Reminder) {
	return remindersOf(c.added), remindersOf(c.removed)
}

func remindersOf(entries []*entry) (reminders []Reminder) {
	for _, e := range entries {
		if e.reminder != nil {
			reminders = append(reminders, *e.reminder)
		}
	}
	return reminders
}

// Remind records a reminder in place of any on the same message. One with no By only removes those.
func (e *Edit) Remind(r Reminder) {
	known := r.By == ""
	for _, old := range e.before.entries {
		if old.reminder != nil && old.reminder.isOn(r) {
			e.removed[old] = known || old.reminder.By != r.By
			known = known || !e.removed[old]
		}
	}
	if !known {
		e.add(keyReminders, parseReminder, r)
	}
}
