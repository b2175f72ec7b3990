package history

import (
	"iter"
	"slices"

	"openloops/internal/data/state"
	"openloops/internal/ledger"
)

// finder finds a loop of another run in this one, by any message that they share.
type finder struct {
	// same holds the other run's loops that have the very same messages here, as most do.
	same map[*ledger.Loop]*ledger.Loop
	// marked holds the rest of this run's.
	marked map[mark]holder
}

// mark is a message's key, or a name and its date, which outlast a change of export format.
type mark struct {
	side   ledger.Side
	name   string
	second int64
}

// holder is a loop, and the message of its own that has a mark.
type holder struct {
	loop *ledger.Loop
	ref  *ledger.MessageRef
}

// finders returns one for each of two runs.
func finders(before, after *ledger.Report) (earlier, later finder) {
	every := func(r *ledger.Report) []*ledger.Loop {
		return slices.AppendSeq(slices.Collect(ledger.All(r)), ledger.Missing(r))
	}
	old, present := every(before), every(after)
	byID := make(map[string]*ledger.Loop, len(old))
	for _, loop := range old {
		byID[loop.LoopID] = loop
	}
	earlier, later = finder{map[*ledger.Loop]*ledger.Loop{}, map[mark]holder{}}, finder{map[*ledger.Loop]*ledger.Loop{}, map[mark]holder{}}
	for _, loop := range present {
		if was := byID[loop.LoopID]; was != nil && slices.EqualFunc(was.Messages, loop.Messages, isSame) {
			earlier.same[loop], later.same[was] = was, loop
		} else {
			later.add(loop)
		}
	}
	for _, loop := range old {
		if later.same[loop] == nil {
			earlier.add(loop)
		}
	}
	return earlier, later
}

func isSame(a, b ledger.MessageRef) bool {
	return a.Key == b.Key && !state.AreTwins(a, b) && !state.AreTwins(b, a)
}

func (f finder) add(loop *ledger.Loop) {
	for m, ref := range marks(loop) {
		if held := f.marked[m].loop; held == nil || ledger.Tier(loop.Status) < ledger.Tier(held.Status) {
			f.marked[m] = holder{loop, ref}
		}
	}
}

// find tries the latest message first: when the earlier part of a loop is done,
// the loop lives on in the later part.
func (f finder) find(loop *ledger.Loop) *ledger.Loop {
	if same := f.same[loop]; same != nil {
		return same
	}
	for m, ref := range marks(loop) {
		if held := f.marked[m]; held.loop != nil && (m.second != 0 || isSame(*held.ref, *ref)) {
			return held.loop
		}
	}
	return nil
}

// marks yields those of a loop's messages, the latest first.
func marks(loop *ledger.Loop) iter.Seq2[mark, *ledger.MessageRef] {
	return func(yield func(mark, *ledger.MessageRef) bool) {
		side, timeline := ledger.SideOf(loop), state.TimelineOf(loop)
		for i := range slices.Backward(loop.Messages) {
			ref := &loop.Messages[i]
			if !yield(mark{side: side, name: ref.Key}, ref) {
				return
			}
			if at := timeline.SentAt(*ref); !at.IsZero() {
				for _, name := range state.Names(*ref) {
					if !yield(mark{side, name, at.Unix()}, ref) {
						return
					}
				}
			}
		}
	}
}
