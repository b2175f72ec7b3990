package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"openloops/internal/base/fault"
	"openloops/internal/base/safetext"
	"openloops/internal/base/when"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
)

// mostNoteRunes keeps a note a line, as every list repeats it.
const mostNoteRunes = 500

// Note keeps a line with a loop in place of the earlier one. An empty text removes it.
func (d *Desk) Note(ctx context.Context, id, text string) (*Outcome, error) {
	if text = strings.TrimSpace(safetext.Line(text)); utf8.RuneCountInString(text) > mostNoteRunes {
		return nil, fault.New("%w note: it has %d characters", ErrInvalid, utf8.RuneCountInString(text)).Try("at most %d", mostNoteRunes)
	}
	return d.act(ctx, func(v *view) (plan, error) {
		loop, err := v.find(id)
		return plan{named: []*ledger.Loop{loop}, edit: func(e *state.Edit) error {
			if loop.Note != text {
				e.Note(loop, text)
			}
			return nil
		}}, err
	})
}

// Reminder checks what Remind would record. message is a Message-ID, a message's key or
// a loop's ID. by is a date, a time or a length of time, or "" to take a reminder back.
func (d *Desk) Reminder(ctx context.Context, message, by string) (r state.Reminder, err error) {
	v, err := d.look()
	if err != nil {
		return r, err
	}
	if by == "" { // its message may have gone, or never have been
		if old, found := v.reminderOf(message); found {
			old.By = ""
			return old, nil
		}
	} else if by, err = v.dueBy(by); err != nil {
		return r, err
	}
	if d.HasHome() {
		err = d.inArchive(ctx, v, func(a *archive) error {
			m, err := a.find(v, message)
			if err == nil {
				r = reminderOn(a.describe(m).Event, m.Subject)
			}
			return err
		})
	} else {
		r, err = v.findMessage(message)
	}
	r.By = by
	return r, err
}

// reminderOf finds the reminder on a message, or on any message of a loop.
func (v *view) reminderOf(typed string) (state.Reminder, bool) {
	names := []string{state.NormalID(typed)}
	if loop, err := v.find(typed); err == nil {
		for _, ref := range loop.Messages {
			names = append(append(names, ref.Key), state.MessageIDs(ref)...)
		}
	}
	for _, name := range names {
		for _, r := range v.state.Reminders() {
			if name != "" && (name == r.Key || slices.Contains(state.MessageIDs(r.MessageRef), name)) {
				return r, true
			}
		}
	}
	return state.Reminder{}, false
}

func reminderOn(e ledger.Event, subject string) state.Reminder {
	return state.Reminder{MessageRef: e.MessageRef, SentAt: e.At, Subject: subject}
}

func (v *view) dueBy(text string) (string, error) {
	due, err := when.ParseDeadline(text, v.freshness().Zone())
	if length, notALength := when.ParseDuration(text); notALength == nil {
		due, err = v.now.Add(length), nil
	}
	if err != nil {
		return "", fault.New("%w reminder: %w", ErrInvalid, err).Try("a date such as %s, or a time such as 3d", v.now.AddDate(0, 0, 7).Format(time.DateOnly))
	}
	if !due.After(v.now) {
		return "", fault.New("%w reminder: %s is already past", ErrInvalid, text).Try("a time after %s", v.now.Format(time.RFC3339))
	}
	return due.Format(time.RFC3339), nil
}

// findMessage looks among the messages that a report shows. Any other Message-ID is taken on trust.
func (v *view) findMessage(typed string) (state.Reminder, error) {
	id := state.NormalID(typed)
	for loop := range ledger.All(&v.Report) {
		for _, e := range loop.Timeline {
			if e.Key == id || slices.Contains(state.MessageIDs(e.MessageRef), id) {
				return reminderOn(e, loop.Subject), nil
			}
		}
	}
	loop, err := v.find(typed)
	switch {
	case err == nil:
		return reminderOn(ledger.Event{MessageRef: loop.Messages[0], At: loop.SentAt}, loop.Subject), nil
	case !errors.Is(err, ErrNotFound):
		return state.Reminder{}, err
	case !strings.Contains(id, "@") || strings.ContainsFunc(id, unicode.IsSpace):
		return state.Reminder{}, fault.New("%w message %q: it is no Message-ID, and no loop of the last scan", ErrInvalid, typed).
			Try("the Message-ID from your mail program's \"show original\" or \"view source\", such as '<abc123@mail.example.com>'")
	}
	return state.Reminder{MessageRef: ledger.MessageRef{MessageID: "<" + strings.Trim(typed, "<> \t\r\n") + ">"}}, nil
}

// Remind opens a loop on a message, which an answer settles as usual, or with no by takes
// that back. A home's report shows it at once, and a scan's when it is next written.
func (d *Desk) Remind(ctx context.Context, message, by string) (*Outcome, error) {
	r, err := d.Reminder(ctx, message, by)
	if err != nil {
		return nil, err
	}
	return d.act(ctx, func(v *view) (plan, error) {
		loops := v.requestsOn(r.Key)
		return plan{named: loops, shows: by != "", edit: func(e *state.Edit) error {
			e.Remind(r)
			for _, loop := range loops {
				if by != "" && (loop.Status == ledger.Done || loop.Status == ledger.Ignored) {
					e.Reopen(loop)
				}
			}
			return nil
		}}, nil
	})
}

func (v *view) requestsOn(key string) []*ledger.Loop {
	return slices.DeleteFunc(v.loopsOn(key), func(loop *ledger.Loop) bool { return loop.Kind == ledger.Promise })
}

// followReminders brings a change of reminders into the report, if the mail is at hand to decide again.
func (d *Desk) followReminders(ctx context.Context, v *view, change state.Change, o *Outcome) {
	added, removed := change.Reminders()
	if len(added)+len(removed) == 0 {
		return
	}
	if !d.HasHome() {
		o.Later, o.Notes = true, append(o.Notes, "the list shows this after the next scan")
		return
	}
	err := d.renew(ctx, v, false)
	if err == nil {
		v, err = d.look()
	}
	if err != nil {
		o.Later, o.Notes = true, append(o.Notes, fmt.Sprintf("the list shows this after the next update, as it could not be written now: %v", err))
		return
	}
	o.Loops, o.Notes, o.Freshness = []ledger.Loop{}, []string{}, v.freshness()
	for _, r := range added {
		loops := v.requestsOn(r.Key)
		if o.Loops = append(o.Loops, copies(loops)...); len(loops) == 0 {
			o.Notes = append(o.Notes, fmt.Sprintf("%q opens no loop: a later message answers it, or --direction leaves it out; try the last message of its thread", cmp.Or(r.Subject, r.MessageID)))
		} else if ledger.Dismissed(loops[0].Status) {
			o.Notes = append(o.Notes, v.whyHidden(loops[0]))
		}
	}
}
