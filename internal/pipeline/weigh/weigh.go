// Package weigh says how likely each loop is to be really open, with the whole
// mailbox in view, and why. It opens no file and reads no clock.
//
// Three small logistic regressions do it: is somebody waiting at all; did this
// later message settle it; and, given the likeliest of those, is it still open.
package weigh

import (
	"iter"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
)

// bars are the chances at which a verdict turns.
type bars struct {
	// likely is that of being both real and open, from which a loop has no doubts.
	likely float64
	// A sentence is listed as a promise from this chance of being one, and looks kept below this chance of being open.
	promise, kept float64
}

// These were chosen by leaving out one mailbox at a time.
var barsOf = map[Setting]bars{
	{ledger.Request, false}: {likely: 0.33}, {ledger.Request, true}: {likely: 0.4},
	{ledger.Promise, false}: {0.3, 0.3, 0.45}, {ledger.Promise, true}: {0.42, 0.65, 0.5},
}

// Verdict is the weighing of one loop. The zero value is that of a loop with no
// sentence to weigh, which is listed because the owner asked for it, and is likely.
type Verdict struct {
	// Real is the chance that somebody is waiting, and Open that nothing has settled it.
	Real, Open float64
	// Doubts are the weightiest first. A likely loop has none.
	Doubts []Doubt
	// KeptBy is set on a promise that looks kept, and Void on one that was called
	// off or is hardly a promise. A request is never void.
	KeptBy *mailbox.Message
	Void   bool

	matter  *matter
	weights *[Stages][]float64
}

// All weighs the loops of a mailbox, and returns a verdict for each.
func All(box *mailbox.Mailbox, found []*loops.Loop, asOf time.Time, w Weights) []Verdict {
	x, verdicts := newIndex(box), make([]Verdict, len(found))
	var matters []*matter
	for i, loop := range found {
		if t := x.newMatter(loop, asOf); t != nil {
			verdicts[i].matter, matters = t, append(matters, t)
		}
	}
	x.post(matters)
	for i := range verdicts {
		if v := &verdicts[i]; v.Weighed() {
			v.Weigh(w)
		}
	}
	return verdicts
}

// Weighed reports whether the loop had a sentence to weigh. The other methods need one.
func (v *Verdict) Weighed() bool { return v.matter != nil }

// Setting says which weights apply.
func (v *Verdict) Setting() Setting { return Setting{v.matter.loop.Kind, v.matter.links >= 0} }

// Weigh sets the verdict by these weights.
func (v *Verdict) Weigh(w Weights) {
	t, setting := v.matter, v.Setting()
	*v = Verdict{matter: t, weights: w[setting]}
	t.weighLeads(v.weights[Settles])
	v.Real, v.Open = chance(odds(realSigns, v.weights[Real], t)), chance(odds(openSigns, v.weights[Open], t))
	open, bar := v.Open, barsOf[setting]
	if setting.Kind == ledger.Promise {
		if v.Void = v.Real < bar.promise; t.loop.KeptBy != nil {
			v.KeptBy, open = t.loop.KeptBy, 1
		} else if open < bar.kept && t.best != nil {
			v.KeptBy, open = t.best.Message, 1
			v.Void = v.Void || t.best.callsOff()
		}
	}
	if v.Real*open < bar.likely {
		v.Doubts = v.doubts(open)
	}
}

func odds[T any](signs []sign[T], weights []float64, of T) (sum float64) {
	for i, s := range signs {
		sum += weights[i] * s.of(of)
	}
	return sum
}

// Term is one sign's part in a verdict: its weight times how far it is present.
type Term struct {
	Sign          string
	Value, Weight float64
}

// Terms returns every sign of a stage. Those of Settles are the likeliest answer's.
func (v *Verdict) Terms(stage Stage) []Term {
	switch {
	case stage == Real:
		return terms(realSigns, v.weights[stage], v.matter)
	case stage == Open:
		return terms(openSigns, v.weights[stage], v.matter)
	case v.matter.best == nil:
		return nil
	}
	return terms(leadSigns, v.weights[stage], v.matter.best)
}

// Answer is the later message that most likely settled the loop, or nil.
func (v *Verdict) Answer() *mailbox.Message {
	if v.matter.best == nil {
		return nil
	}
	return v.matter.best.Message
}

// Leads yields each later message that may have settled the loop, with its signs.
func (v *Verdict) Leads() iter.Seq2[*mailbox.Message, []Term] {
	return func(yield func(*mailbox.Message, []Term) bool) {
		for _, l := range v.matter.findLeads() {
			if !yield(l.Message, terms(leadSigns, v.weights[Settles], &l)) {
				return
			}
		}
	}
}

func terms[T any](signs []sign[T], weights []float64, of T) []Term {
	all := make([]Term, len(signs))
	for i, s := range signs {
		all[i] = Term{s.name, s.of(of), weights[i]}
	}
	return all
}
