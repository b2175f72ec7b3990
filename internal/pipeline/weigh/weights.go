package weigh

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
)

// Stage is one of the three questions that are asked of each kind of loop.
type Stage int

// The stages.
const (
	// Real is whether somebody is waiting at all.
	Real Stage = iota
	// Settles is whether one later message settled it.
	Settles
	// Open is whether, all such messages considered, it is still open.
	Open
	Stages
)

func (s Stage) String() string { return [...]string{"real", "settles", "open"}[s] }

// Signs names what a stage weighs, in order.
func (s Stage) Signs() []string {
	switch s {
	case Real:
		return names(realSigns)
	case Settles:
		return names(leadSigns)
	}
	return names(openSigns)
}

func names[T any](signs []sign[T]) []string {
	return each.Of(signs, func(s sign[T]) string { return s.name })
}

// Setting is what a set of weights is for.
type Setting struct {
	Kind ledger.Kind
	// Linked is set for mail whose replies name their parents, as today's do. There
	// a thread can be trusted, and what is outside it is less often the answer.
	Linked bool
}

// Settings are all of them, in the order of the columns of weights.txt.
var Settings = []Setting{{ledger.Request, false}, {ledger.Request, true}, {ledger.Promise, false}, {ledger.Promise, true}}

// Weights are log-odds for each setting, stage and sign.
type Weights map[Setting]*[Stages][]float64

// Blank returns weights that are all zero.
func Blank() Weights {
	w := Weights{}
	for _, setting := range Settings {
		w[setting] = new([Stages][]float64)
		for stage := range Stages {
			w[setting][stage] = make([]float64, len(stage.Signs()))
		}
	}
	return w
}

//go:embed weights.txt
var learned string

// Learned returns the weights that are built in.
var Learned = sync.OnceValue(func() Weights {
	rows, w := map[string][]string{}, Blank()
	for line := range strings.Lines(learned) {
		numbers, name, _ := strings.Cut(strings.TrimSpace(line), "\t")
		rows[name] = strings.Fields(numbers)
	}
	for stage := range Stages {
		for i, sign := range stage.Signs() {
			for column, number := range rows[stage.String()+": "+sign] {
				w[Settings[column]][stage][i], _ = strconv.ParseFloat(number, 64) // a test holds the file to what String writes
			}
		}
	}
	return w
})

// String is the body of weights.txt.
func (w Weights) String() string {
	var text strings.Builder
	for stage := range Stages {
		for i, sign := range stage.Signs() {
			numbers := each.Of(Settings, func(s Setting) string { return fmt.Sprintf("%+.2f", w[s][stage][i]) })
			fmt.Fprintf(&text, "%s\t%s: %s\n", strings.Join(numbers, " "), stage, sign)
		}
	}
	return text.String()
}
