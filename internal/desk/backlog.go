package desk

import (
	"cmp"
	"context"
	"slices"
	"time"

	"openloops/internal/data/state"
	"openloops/internal/ledger"
)

// IgnoreFold ignores the loops of one fold that f picks. A fold holds both kinds, unless f names one.
func (d *Desk) IgnoreFold(ctx context.Context, fold ledger.Fold, f Filter, dryRun bool) (*Outcome, error) {
	f.Kind = cmp.Or(f.Kind, AllKinds)
	return d.act(ctx, func(v *view) (plan, error) {
		loops, err := v.pick(f)
		p := decision(state.Ignore, time.Time{}, slices.DeleteFunc(loops, func(loop *ledger.Loop) bool { return loop.Fold != fold }))
		p.dryRun = dryRun
		return p, err
	})
}
