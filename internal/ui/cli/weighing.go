package cli

import (
	"cmp"
	"math"
	"slices"

	"openloops/internal/pipeline/weigh"
)

// printWeighing shows a verdict, with the signs that moved it most.
func (a *app) printWeighing(v *weigh.Verdict) {
	if !v.Weighed() {
		return
	}
	a.linef("   weighed as a %s: %.0f%% that it is one, and %.0f%% that it is then still open", v.Setting().Kind, 100*v.Real, 100*v.Open)
	a.printTerms("is one", v.Terms(weigh.Real))
	if answer := v.Answer(); answer != nil {
		a.linef("     likeliest to have settled it: %s  %s  %q: %s", a.day(answer.At()), names(answer.From), answer.Subject, answer.Said.Excerpt)
		a.printTerms("that did", v.Terms(weigh.Settles))
	}
	a.printTerms("still open", v.Terms(weigh.Open))
	switch {
	case v.Void:
		a.linef("   => rule 20 or 24: it is hardly a promise, or was called off")
	case v.KeptBy != nil:
		a.linef("   => rule 23: it looks kept")
	case v.Doubts != nil:
		a.linef("   => maybe: %s", joinEach(v.Doubts, func(d weigh.Doubt) string { return string(d.Code) }))
	}
}

func (a *app) printTerms(question string, terms []weigh.Term) {
	const most, least = 6, 0.15
	size := func(t weigh.Term) float64 { return math.Abs(t.Value * t.Weight) }
	terms = slices.DeleteFunc(terms, func(t weigh.Term) bool { return size(t) < least })
	slices.SortStableFunc(terms, func(a, b weigh.Term) int { return cmp.Compare(size(b), size(a)) })
	for _, t := range terms[:min(len(terms), most)] {
		if t.Value < 0 {
			t.Sign = "not: " + t.Sign
		}
		a.linef("     %-10s %+.1f %s", question, t.Value*t.Weight, t.Sign)
	}
}
