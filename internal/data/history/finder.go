package history

import (
	"iter"
	"slices"

	"openloops/internal/data/state"
	"openloops/internal/ledger"
)

// finder finds a loop of another run in this one, by any message that they share.
type finder map[mark]holder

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

func newFinder(r *ledger.Report) finder {
	f := finder{}
	for _, loop := range slices.AppendSeq(slices.Collect(ledger.All(r)), ledger.Missing(r)) {
		for m, ref := range marks(loop) {
			if held := f[m].loop; held == nil || ledger.Tier(loop.Status) < ledger.Tier(held.Status) {
				f[m] = holder{loop, ref}
			}
		}
	}
	return f
}

// find tries the latest message first: when the earlier part of a loop is done,
// the loop lives on in the later part.
func (f finder) find(loop *ledger.Loop) *ledger.Loop {
	for m, ref := range marks(loop) {
		if held := f[m]; held.loop != nil && (m.second != 0 || !state.AreTwins(*held.ref, *ref) && !state.AreTwins(*ref, *held.ref)) {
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
