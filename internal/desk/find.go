package desk

import (
	"fmt"
	"slices"
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
)

// IDPrefix starts every loop ID, and may be left out when one is typed.
const IDPrefix = "loop-"

// find returns the loop with this ID, prefix of an ID, Message-ID or former ID.
func (v *view) find(typed string) (*ledger.Loop, error) {
	id := state.NormalID(typed)
	prefix := IDPrefix + strings.TrimPrefix(id, IDPrefix)
	if prefix == IDPrefix {
		return nil, fault.New("%w ID %q", ErrInvalid, typed).Try("an ID from openloops list")
	}
	found := v.startingWith(prefix)
	if len(found) > 0 && found[0].LoopID == prefix {
		return found[0], nil
	}
	if len(found) == 0 {
		found = slices.Concat(v.aliases()[prefix], v.aliases()["<"+id])
	}
	switch len(found) {
	case 0:
		return nil, fault.New("loop %q %w in the last scan", typed, ErrNotFound).
			Try("an ID from openloops list, or from openloops list --dismissed")
	case 1:
		return found[0], nil
	}
	ids := each.Of(found, func(loop *ledger.Loop) string { return loop.LoopID })
	return nil, fault.New("%q is %w: it matches %d loops", typed, ErrAmbiguous, len(found)).Try("one of %s", some(ids))
}

func (v *view) startingWith(prefix string) []*ledger.Loop {
	from, _ := slices.BinarySearchFunc(v.sorted, prefix, func(loop *ledger.Loop, id string) int { return strings.Compare(loop.LoopID, id) })
	to := from
	for to < len(v.sorted) && strings.HasPrefix(v.sorted[to].LoopID, prefix) {
		to++
	}
	return v.sorted[from:to:to]
}

// same returns this view's copy of a loop of the same bundle.
func (v *view) same(loop *ledger.Loop) *ledger.Loop { return v.startingWith(loop.LoopID)[0] }

// indexAliases marks a Message-ID with <, so that none can pass for a loop's ID.
func (v *view) indexAliases() map[string][]*ledger.Loop {
	aliases := make(map[string][]*ledger.Loop, len(v.sorted))
	for _, loop := range v.sorted {
		ids := slices.DeleteFunc(state.LoopIDs(loop), func(id string) bool { return id == loop.LoopID })
		for _, ref := range loop.Messages {
			ids = append(ids, each.Of(state.NamingIDs(loop, ref), func(id string) string { return "<" + id })...)
		}
		for _, id := range ids {
			if known := aliases[id]; len(known) == 0 || known[len(known)-1] != loop {
				aliases[id] = append(known, loop)
			}
		}
	}
	return aliases
}

func (v *view) indexParties() map[string]bool {
	parties := map[string]bool{}
	for _, loop := range v.sorted {
		for _, party := range loop.Parties {
			parties[strings.ToLower(party.Handle())] = true
		}
	}
	return parties
}

// some lists the first few choices.
func some(choices []string) string {
	const shown = 5
	if more := len(choices) - shown; more > 0 {
		choices = append(choices[:shown:shown], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(choices, ", ")
}

// findAll returns each loop once, or an error if any ID is wrong.
func (v *view) findAll(ids []string) ([]*ledger.Loop, error) {
	if len(ids) == 0 {
		return nil, fault.New("%w request: it names no loop", ErrInvalid).Try("an ID from openloops list")
	}
	var loops []*ledger.Loop
	seen := map[*ledger.Loop]bool{}
	for _, id := range ids {
		loop, err := v.find(id)
		if err != nil {
			return nil, err
		}
		if !seen[loop] {
			seen[loop] = true
			loops = append(loops, loop)
		}
	}
	return loops, nil
}
