package cli

import (
	"cmp"
	"slices"

	"openloops/internal/ledger"
	"openloops/internal/worklist"
)

// printWorklist writes loops as the list that the worklist command reviews.
func (a *app) printWorklist(loops []ledger.Loop, identities []string) error {
	records := make([]worklist.Record, len(loops))
	for i := range loops {
		loop := &loops[i]
		due := ledger.DueOn(loop, a.zone)
		if loop.SnoozedUntil != nil {
			due = ledger.WakesOn(*loop.SnoozedUntil, a.zone)
		}
		records[i] = worklist.Record{
			Reference: loop.LoopID, ReceivedAt: a.day(loop.SentAt), Status: worklistStatus(loop),
			Owner: cmp.Or(loop.Identity, cmp.Or(identities...)), NextAction: nextStep(loop, title(loop)), DueDate: day(due),
		}
	}
	return worklist.WriteList(a.stdout, records)
}

func worklistStatus(loop *ledger.Loop) string {
	switch {
	case ledger.Dismissed(loop.Status):
		return "closed"
	case loop.Direction == ledger.Awaited || loop.Status == ledger.Snoozed:
		return "waiting"
	case slices.Contains(loop.Flags, ledger.FlagAcknowledged):
		return "active"
	}
	return "new"
}
