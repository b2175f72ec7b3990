package desk

import (
	"context"
	"crypto/rand"
	"slices"

	"openloops/internal/base/fault"
	"openloops/internal/data/state"
)

// maxUndo is how many actions a Desk can take back.
const maxUndo = 200

type undoStep struct {
	token  string
	change state.Change
}

// remember is called with d.mu held.
func (d *Desk) remember(change state.Change) (token string) {
	token = rand.Text()
	d.undo = append(d.undo[max(len(d.undo)+1-maxUndo, 0):], undoStep{token, change})
	return token
}

// take removes a step, so that it cannot be undone twice.
func (d *Desk) take(token string) (step undoStep, found bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	at := slices.IndexFunc(d.undo, func(step undoStep) bool { return step.token == token })
	if at < 0 {
		return undoStep{}, false
	}
	step = d.undo[at]
	d.undo = slices.Delete(d.undo, at, at+1)
	return step, true
}

// Undo takes back exactly what one of this Desk's actions did: undoing "done" on
// a snoozed loop gives back the snooze. It fails with ErrConflict while a later
// decision has replaced that one. An undo can itself be undone.
func (d *Desk) Undo(ctx context.Context, token string) (*Outcome, error) {
	step, found := d.take(token)
	if !found {
		return nil, fault.New("action %w: it is already undone, or too long ago", ErrNotFound).Try("reopening the loop")
	}
	outcome, err := d.act(ctx, func(*view) (plan, error) {
		return plan{edit: func(e *state.Edit) error {
			if !e.Revert(step.change) {
				return fault.New("%w: the decision has been changed since", ErrConflict).Try("reopening the loop")
			}
			return nil
		}}, nil
	})
	if err != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.undo = append(d.undo, step)
	}
	return outcome, err
}
