package desk

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"openloops/internal/data/state"
	"openloops/internal/ledger"
)

// index finds a report's loops, the missing too, at a cost that does not grow with
// their number. Each part is made when it is first needed.
type index struct {
	byID                    func() map[string]*ledger.Loop
	byFormerID, byMessageID func() map[string][]*ledger.Loop
	sortedIDs               func() []string
	// parties holds the handles in lower case.
	parties func() map[string]bool
}

func indexOf(r *ledger.Report) (x index) {
	loops := slices.AppendSeq(slices.Collect(ledger.All(r)), ledger.Missing(r))
	x.byID = sync.OnceValue(func() map[string]*ledger.Loop {
		byID := make(map[string]*ledger.Loop, len(loops))
		for _, loop := range slices.Backward(loops) {
			byID[loop.LoopID] = loop
		}
		return byID
	})
	x.sortedIDs = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(x.byID())) })
	x.byFormerID, x.byMessageID = groupedBy(loops, state.LoopIDs), groupedBy(loops, messageIDs)
	x.parties = sync.OnceValue(func() map[string]bool {
		parties := map[string]bool{}
		for _, loop := range loops {
			for _, party := range loop.Parties {
				parties[strings.ToLower(party.Handle())] = true
			}
		}
		return parties
	})
	return x
}

func groupedBy(loops []*ledger.Loop, namesOf func(*ledger.Loop) []string) func() map[string][]*ledger.Loop {
	return sync.OnceValue(func() map[string][]*ledger.Loop {
		groups := make(map[string][]*ledger.Loop, len(loops))
		for _, loop := range loops {
			for _, name := range namesOf(loop) {
				if group := groups[name]; len(group) == 0 || group[len(group)-1] != loop {
					groups[name] = append(group, loop)
				}
			}
		}
		return groups
	})
}

func messageIDs(loop *ledger.Loop) (ids []string) {
	for _, ref := range loop.Messages {
		ids = append(ids, state.NamingIDs(loop, ref)...)
	}
	return ids
}

func (x index) startingWith(prefix string) (found []*ledger.Loop) {
	ids := x.sortedIDs()
	for at, _ := slices.BinarySearch(ids, prefix); at < len(ids) && strings.HasPrefix(ids[at], prefix); at++ {
		found = append(found, x.byID()[ids[at]])
	}
	return found
}
