package desk

import (
	"fmt"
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
	if loop := v.byID()[prefix]; loop != nil {
		return loop, nil
	}
	var found []*ledger.Loop
	if strings.Trim(prefix[len(IDPrefix):], "0123456789abcdef") == "" {
		if found = v.startingWith(prefix); len(found) == 0 {
			found = v.byFormerID()[prefix]
		}
	}
	if len(found) == 0 {
		found = v.byMessageID()[id]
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
