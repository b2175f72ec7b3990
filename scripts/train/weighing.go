package main

import (
	"regexp"
	"slices"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/weigh"
)

// row is one example for a stage of the weighing.
type row struct {
	setting weigh.Setting
	terms   []weigh.Term
	yes     bool
}

// A part is a weight for each sign that some settings share. A setting's weight
// is the sum of its parts, so one with few examples leans on the others.
type part struct {
	applies func(weigh.Setting) bool
	ridge   float64
}

func (p part) ofPromises() bool {
	return slices.ContainsFunc(weigh.Settings, func(s weigh.Setting) bool { return s.Kind == ledger.Promise && p.applies(s) })
}

// promiseSigns alone tell whether a sentence promises. Real promises are few, and with
// every sign the weighing learns to take any sentence that asks nothing for one.
var promiseSigns = []string{
	"bias", "the owner wrote it", "worded as promising", "says that the writer will", "a thing", "a date", "a file", "says that it is done", "said again",
	"a long message", "several requests", "worded as small talk", "many in To", "worded as a notice", "the same went to others", "worded as a machine's",
	"between two domains", "never written to",
}

func partsOf(stage weigh.Stage) []part {
	shared := []part{{func(weigh.Setting) bool { return true }, 6}, {func(s weigh.Setting) bool { return s.Linked }, 6}}
	if stage == weigh.Real {
		shared = nil // what makes a request real says nothing of what makes a promise one
	}
	for kind, ridge := range []float64{5, 3} {
		of := func(s weigh.Setting) bool { return s.Kind == []ledger.Kind{ledger.Request, ledger.Promise}[kind] }
		shared = append(shared, part{of, ridge}, part{func(s weigh.Setting) bool { return of(s) && s.Linked }, ridge}, part{func(s weigh.Setting) bool { return of(s) && !s.Linked }, 4 * ridge})
	}
	return shared
}

// learnWeighing fits the stages in order, as Open weighs what Settles finds. The
// hidden signs get no weight.
func learnWeighing(situations []*situation, hidden *regexp.Regexp) weigh.Weights {
	w := weigh.Blank()
	for stage := range weigh.Stages {
		var rows []row
		for _, at := range situations {
			rows = append(rows, at.rows(stage, w)...)
		}
		var columns []*column
		for _, p := range partsOf(stage) {
			for i, sign := range stage.Signs() {
				isIdle := stage == weigh.Real && p.ofPromises() && !slices.Contains(promiseSigns, sign)
				if !isIdle && !hidden.MatchString(stage.String()+": "+sign) {
					columns = append(columns, newColumn(rows, p, i))
				}
			}
		}
		regress(rows, columns)
		for _, c := range columns {
			for _, setting := range weigh.Settings {
				if c.applies(setting) {
					w[setting][stage][c.sign] += c.weight
				}
			}
		}
	}
	return w
}

func (at *situation) rows(stage weigh.Stage, w weigh.Weights) (rows []row) {
	setting, isReal := at.verdict.Setting(), at.truth == "open" || at.truth == "settled"
	switch {
	case at.truth == "" || at.truth == "unsure" || stage != weigh.Real && !isReal:
		return nil
	case stage == weigh.Real:
		return []row{{setting, at.verdict.Terms(stage), isReal}}
	case stage == weigh.Open:
		at.verdict.Weigh(w)
		return []row{{setting, at.verdict.Terms(stage), at.truth == "open"}}
	}
	// Of a settled loop's other leads, any may show the same.
	for m, terms := range at.verdict.Leads() {
		if settles := slices.Contains(idsOf(m), at.settledBy); settles || at.truth == "open" {
			rows = append(rows, row{setting, terms, settles})
		}
	}
	return rows
}

// column is one weight, and the rows in which its sign is present.
type column struct {
	part
	sign   int
	rows   []int
	values []float64
	weight float64
}

func newColumn(rows []row, p part, sign int) *column {
	c := &column{part: p, sign: sign}
	if sign == 0 {
		c.ridge /= 50 // the bias goes all but free
	}
	for n, r := range rows {
		if value := r.terms[sign].Value; value != 0 && p.applies(r.setting) {
			c.rows, c.values = append(c.rows, n), append(c.values, value)
		}
	}
	return c
}

// regress fits a logistic regression with a ridge penalty, by Newton steps on one
// weight at a time.
func regress(rows []row, columns []*column) {
	const rounds = 100
	odds := make([]float64, len(rows))
	for range rounds {
		for _, c := range columns {
			slope, curve := c.ridge*c.weight, c.ridge
			for i, n := range c.rows {
				p, x := chance(odds[n]), c.values[i]
				if curve += p * (1 - p) * x * x; rows[n].yes {
					p--
				}
				slope += p * x
			}
			step := max(-1, min(-slope/curve, 1))
			c.weight += step
			for i, n := range c.rows {
				odds[n] += step * c.values[i]
			}
		}
	}
}
