package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"openloops/internal/model"
)

// These were chosen by leaving out mailboxes, where the score is flat around them.
var (
	epochs, warmUp = 24, 4
	rate           = 0.2
	// leastWeight is the smallest that is worth a line of weights.txt.
	leastWeight = 0.22
	// Hiding words at random spreads the weight over many. Hiding all the cues
	// teaches the words to stand in where the grammar finds nothing.
	wordDropout, cueDropout = 0.25, 0.3
)

// wording is the weight of each feature of a vocabulary, for each question.
type wording [model.Questions][]float32

// example is one answer. It is yes when it is yes for any of its parts, each a list
// of features: nobody says which sentence does the asking.
type example struct {
	parts [][]int32
	yes   bool
	// scale multiplies the features, and then bias, unless it is -1, is added whole.
	scale float32
	bias  int32
}

// learn fits these questions to the lessons. Asks must have been learned before
// those that are about the sentence that asks.
func (w *wording) learn(v *vocabulary, lessons []*lesson, questions ...model.Question) {
	for _, q := range questions {
		var examples []example
		for _, l := range lessons {
			if l.teaches[q] != 0 && len(l.sentences) > 0 {
				examples = append(examples, slices.Repeat([]example{w.example(v, l, q)}, l.times(q))...)
			}
		}
		w[q] = fit(v, examples, uint64(q))
	}
}

// times is how often a lesson is shown. Real mail seldom says yes to these questions,
// and would be outvoted by fiction, which says it more plainly.
func (l *lesson) times(q model.Question) int {
	if l.teaches[q] > 0 && l.origin.isReal() && slices.Contains([]model.Question{model.Waits, model.Errand, model.ShortLived, model.Promises}, q) {
		return 3
	}
	return 1
}

func (w *wording) example(v *vocabulary, l *lesson, q model.Question) example {
	const mostSentences = 40
	e := example{yes: l.teaches[q] > 0, scale: 1, bias: -1, parts: l.sentences[:min(len(l.sentences), mostSentences)]}
	switch q {
	case model.Errand, model.ShortLived:
		e.parts = [][]int32{likeliest(w[model.Asks], e.parts)}
	case model.Holds, model.Withdraws:
		e.parts = [][]int32{l.reply}
	case model.SmallTalk, model.Machine, model.Crowd:
		var whole []int32
		e.scale = l.notes.Opening(func(i int) { whole = append(whole, l.sentences[i]...) })
		e.parts, e.bias = [][]int32{whole}, v.numbers[model.Word(model.MessageBias)]
	}
	return e
}

func sum(weights []float32, features []int32) (total float32) {
	for _, n := range features {
		total += weights[n]
	}
	return total
}

func likeliest(weights []float32, parts [][]int32) (best []int32) {
	most := float32(math.Inf(-1))
	for _, part := range parts {
		if odds := sum(weights, part); odds > most {
			best, most = part, odds
		}
	}
	return best
}

// text is the body of weights.txt.
func (w *wording) text(v *vocabulary) string {
	var out strings.Builder
	for n, name := range v.names {
		var weights []string
		for q := range w {
			if w[q] != nil && math.Abs(float64(w[q][n])) >= leastWeight {
				weights = append(weights, fmt.Sprintf("%c%.0f", model.Letters[q], max(math.MinInt8, min(w[q][n]/model.Unit, math.MaxInt8))))
			}
		}
		if weights != nil {
			fmt.Fprintf(&out, "%s\t%s\n", name, strings.Join(weights, " "))
		}
	}
	return out.String()
}

func (w *wording) model(v *vocabulary) *model.Model {
	m, err := model.Parse(w.text(v))
	if err != nil {
		panic(err) // text writes what Parse reads
	}
	return m
}

// blank is a model that has learned nothing.
func blank() *model.Model { return new(wording).model(&vocabulary{}) }
