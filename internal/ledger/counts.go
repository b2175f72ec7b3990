package ledger

// tallies are where a summary counts one side.
type tallies struct {
	byTier         []*int
	leftOut, maybe *int
}

func (s *Summary) tallies(side Side) tallies {
	never := new(int) // no request looks kept, and no promise is too recent
	switch p := &s.Promises; {
	case side.Kind == Promise:
		return tallies{[]*int{&p.Overdue, &p.Open, &p.Snoozed, &p.LooksKept, never, &p.Dismissed}, &p.LeftOut, &p.Maybe}
	case side.Direction == Owed:
		return tallies{
			[]*int{&s.OwedOverdueCount, &s.OwedOpenCount, &s.OwedSnoozedCount, never, &s.OwedTooRecentCount, &s.OwedIgnoredByStateCount},
			&s.OwedLeftOutCount, &s.OwedMaybeCount,
		}
	}
	return tallies{
		[]*int{&s.OverdueCount, &s.OpenCount, &s.SnoozedCount, never, &s.TooRecentCount, &s.IgnoredByStateCount},
		&s.LeftOutCount, &s.MaybeCount,
	}
}

// recount counts every promise, and the requests of a thread once a side, by the
// most pressing. loops are in the order of ByDue.
func recount(r *Report, loops []*Loop) {
	counts := map[Side]tallies{}
	for _, side := range Sides {
		t := r.Summary.tallies(side)
		for _, count := range append(t.byTier, t.leftOut, t.maybe) {
			*count = 0
		}
		counts[side] = t
	}
	type item struct {
		Side
		id string
	}
	leaders := map[item]*Loop{}
	for _, loop := range loops {
		key := item{SideOf(loop), loop.ThreadID}
		if loop.Kind == Promise {
			key.id = loop.LoopID
		}
		// A maybe that is left out must not hide a likely loop from the exit code.
		if leader := leaders[key]; leader == nil || LeftOut(r, leader) && !LeftOut(r, loop) && IsPending(loop.Status) {
			leaders[key] = loop
		}
	}
	for key, loop := range leaders {
		t, known := counts[key.Side]
		switch {
		case !known:
		case LeftOut(r, loop):
			*t.leftOut++
		default:
			*t.byTier[Tier(loop.Status)]++
			if loop.Certainty == Maybe && IsPending(loop.Status) {
				*t.maybe++
			}
		}
	}
}
