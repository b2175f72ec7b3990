package desk

import (
	"cmp"
	"slices"
	"time"

	"openloops/internal/ledger"
)

// Snoozed lists the snoozed loops of every side, the first to come back first.
// It fails with ErrStale unless that is allowed.
func (d *Desk) Snoozed(page Page, allowStale bool) (*LoopList, error) {
	filter := Filter{Kind: AllKinds, Statuses: []ledger.Status{ledger.Snoozed}}
	return d.setAside(filter, page, allowStale, func(a, b *ledger.Loop) int { return compareTimes(a.SnoozedUntil, b.SnoozedUntil) })
}

// Dismissed lists the dismissed loops of every side, the latest decision first.
// It fails with ErrStale unless that is allowed.
func (d *Desk) Dismissed(page Page, allowStale bool) (*LoopList, error) {
	filter := Filter{Kind: AllKinds, Dismissed: true}
	return d.setAside(filter, page, allowStale, func(a, b *ledger.Loop) int { return compareTimes(b.DismissedAt, a.DismissedAt) })
}

func (d *Desk) setAside(f Filter, page Page, allowStale bool, order func(a, b *ledger.Loop) int) (*LoopList, error) {
	v, err := d.lookFresh(allowStale)
	if err != nil {
		return nil, err
	}
	loops, err := v.pick(f)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(loops, func(a, b *ledger.Loop) int { return cmp.Or(order(a, b), b.LastAskedAt.Compare(a.LastAskedAt)) })
	loops, paging, err := cut(loops, page)
	if err != nil {
		return nil, err
	}
	return &LoopList{Loops: copies(loops), Paging: paging, Folds: map[ledger.Fold]int{}, Freshness: v.freshness()}, nil
}

// compareTimes takes an unknown time for the earliest.
func compareTimes(a, b *time.Time) int {
	var unknown time.Time
	return cmp.Or(a, &unknown).Compare(*cmp.Or(b, &unknown))
}
