package desk

import (
	"context"
	"fmt"
	"slices"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/shell"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
)

// Outcome is what an action did. An action that fails has changed nothing.
type Outcome struct {
	// Changed is false when the state file already said so, and in a dry run.
	Changed bool `json:"changed"`
	DryRun  bool `json:"dry_run,omitempty"`
	// Loops are the loops named, and then any other requests whose status changed, as
	// they now stand. A dry run gives the loops that it would act on, as they are.
	Loops []ledger.Loop `json:"loops"`
	// Promises are the other promises whose status changed. JSON holds none that was not asked for.
	Promises []ledger.Loop `json:"-"`
	// Mutes are those added or removed.
	Mutes []state.Mute `json:"mutes"`
	// Notes say why a loop is still hidden.
	Notes []string `json:"notes"`
	// Later is true when the change shows only after the next scan or update.
	Later bool `json:"later,omitempty"`
	// Undo is the token for Desk.Undo, or "" when nothing changed.
	Undo      string    `json:"undo"`
	Freshness Freshness `json:"freshness"`
}

// Done marks loops as dealt with. A later request or nudge opens a new loop.
func (d *Desk) Done(ctx context.Context, ids ...string) (*Outcome, error) {
	return d.act(ctx, func(v *view) (plan, error) { return v.decide(state.Done, time.Time{}, ids) })
}

// Ignore hides loops, whatever nudges follow.
func (d *Desk) Ignore(ctx context.Context, ids ...string) (*Outcome, error) {
	return d.act(ctx, func(v *view) (plan, error) { return v.decide(state.Ignore, time.Time{}, ids) })
}

// Preview is a dry run of an action on these loops.
func (d *Desk) Preview(ctx context.Context, ids ...string) (*Outcome, error) {
	return d.act(ctx, func(v *view) (plan, error) {
		loops, err := v.findAll(ids)
		return plan{named: loops, dryRun: true}, err
	})
}

// IgnoreOlder ignores the loops that f picks, which must set OlderThan. Snoozed
// loops are left alone unless f names that status: the owner asked to see them again.
func (d *Desk) IgnoreOlder(ctx context.Context, f Filter, dryRun bool) (*Outcome, error) {
	if f.OlderThan <= 0 {
		return nil, fault.New("%w age: it must be more than zero", ErrInvalid).Try("an age such as 90d or 1y")
	}
	if len(f.Statuses) == 0 {
		f.Statuses = []ledger.Status{ledger.Overdue, ledger.Open}
	}
	return d.act(ctx, func(v *view) (plan, error) {
		loops, err := v.pick(f)
		p := decision(state.Ignore, time.Time{}, loops)
		p.dryRun = dryRun
		return p, err
	})
}

// Wake is when a snooze ends: at Until, or after For. Exactly one must be set.
type Wake struct {
	Until time.Time
	For   time.Duration
}

// Snooze sets loops aside for a while, whatever nudges follow.
func (d *Desk) Snooze(ctx context.Context, wake Wake, ids ...string) (*Outcome, error) {
	return d.act(ctx, func(v *view) (plan, error) {
		until, err := wake.instant(v.now)
		if err != nil {
			return plan{}, err
		}
		return v.decide(state.Snooze, until, ids)
	})
}

// instant counts For from the instant that ages are measured at.
func (w Wake) instant(asOf time.Time) (time.Time, error) {
	if w.Until.IsZero() == (w.For == 0) {
		return time.Time{}, fault.New("%w snooze: it needs either an end or a length above zero", ErrInvalid).
			Try("until a date such as %s, or for a time such as 3d", asOf.AddDate(0, 0, 7).Format(time.DateOnly))
	}
	until := w.Until
	if until.IsZero() {
		until = asOf.Add(w.For)
	}
	if until = until.UTC().Truncate(time.Second); !until.After(asOf) {
		return time.Time{}, fault.New("%w snooze: %s is already past", ErrInvalid, until.Format(time.RFC3339)).
			Try("a time after %s", asOf.Format(time.RFC3339))
	}
	return until, nil
}

// Keep says that loops are real, for good, and that promises which look kept are not.
func (d *Desk) Keep(ctx context.Context, ids ...string) (*Outcome, error) {
	return d.show(ctx, (*state.Edit).Keep, ids)
}

// Reopen takes back every decision about loops, those typed by hand too. Mutes
// stay. A promise that looked kept is then open for good.
func (d *Desk) Reopen(ctx context.Context, ids ...string) (*Outcome, error) {
	return d.show(ctx, (*state.Edit).Reopen, ids)
}

// show makes an edit after which the owner expects to see the loops.
func (d *Desk) show(ctx context.Context, edit func(*state.Edit, *ledger.Loop), ids []string) (*Outcome, error) {
	return d.act(ctx, func(v *view) (plan, error) {
		loops, err := v.findAll(ids)
		return plan{named: loops, shows: true, edit: func(e *state.Edit) error {
			for _, loop := range loops {
				edit(e, loop)
			}
			return nil
		}}, err
	})
}

// plan is an action that has been checked against a view.
type plan struct {
	named []*ledger.Loop
	edit  func(*state.Edit) error
	// shows is true when the owner expects to see the named loops afterwards.
	shows  bool
	dryRun bool
}

func (v *view) decide(action state.Action, until time.Time, ids []string) (plan, error) {
	loops, err := v.findAll(ids)
	return decision(action, until, loops), err
}

func decision(action state.Action, until time.Time, loops []*ledger.Loop) plan {
	return plan{named: loops, shows: action == state.Snooze, edit: func(e *state.Edit) error {
		for _, loop := range loops {
			e.Decide(action, loop, until)
		}
		return nil
	}}
}

// act plans on the view, and edits the file as it is once locked: another
// process may have changed it in between.
func (d *Desk) act(ctx context.Context, prepare func(*view) (plan, error)) (*Outcome, error) {
	before, err := d.look()
	if err != nil {
		return nil, err
	}
	p, err := prepare(before)
	if err != nil {
		return nil, err
	}
	if p.dryRun {
		return p.outcome(before, before, state.Change{}), nil
	}
	s, change, err := before.state.Update(ctx, d.config.StatePath, d.now(), p.edit)
	if err != nil {
		return nil, err
	}
	outcome := d.accept(p, before, s, change)
	d.followReminders(ctx, before, change, outcome)
	if outcome.Changed {
		d.chronicle(ctx, slices.Concat(outcome.Loops, outcome.Promises))
	}
	return outcome, nil
}

// accept takes in the state that an edit has left.
func (d *Desk) accept(p plan, before *view, s *state.State, change state.Change) *Outcome {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.adopt(s)
	after := before.under(s, before.now, d.revision)
	if d.current == before {
		d.current = after
	}
	outcome := p.outcome(before, after, change)
	if outcome.Changed {
		outcome.Undo = d.remember(change)
	}
	return outcome
}

func (p plan) outcome(before, after *view, change state.Change) *Outcome {
	o := &Outcome{Changed: !change.Empty(), DryRun: p.dryRun, Mutes: change.Mutes(), Notes: []string{}, Freshness: after.freshness()}
	var loops []*ledger.Loop
	named := map[string]bool{}
	for _, old := range p.named {
		loop := after.byID()[old.LoopID]
		loops, named[loop.LoopID] = append(loops, loop), true
		if p.shows && ledger.Dismissed(loop.Status) {
			o.Notes = append(o.Notes, after.whyHidden(loop))
		}
	}
	others := func(kind ledger.Kind) []*ledger.Loop {
		return after.where(func(loop *ledger.Loop) bool {
			old := before.byID()[loop.LoopID]
			return loop.Kind == kind && !named[loop.LoopID] && (loop.Status != old.Status || loop.Certainty != old.Certainty)
		})
	}
	o.Loops, o.Promises = copies(append(loops, others(ledger.Request)...)), copies(others(ledger.Promise))
	return o
}

func (v *view) whyHidden(loop *ledger.Loop) string {
	if loop.Status != ledger.Muted {
		return fmt.Sprintf("%s is still hidden: it is %s; openloops reopen %s shows it", loop.LoopID, loop.Status, loop.LoopID)
	}
	mute := v.state.MutesOf(loop)[0]
	if mute.Kind == state.Conversation {
		return fmt.Sprintf("%s is still hidden: its conversation is muted; openloops unmute %s shows it", loop.LoopID, loop.LoopID)
	}
	return fmt.Sprintf("%s is still hidden: the %s %s is muted; openloops unmute %s shows it", loop.LoopID, mute.Kind, mute.Value, shell.Argument(mute.Value))
}
