package model

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// Example is one labelled message. The answer is yes when it is yes for any of
// its parts, each a list of features: nobody says which sentence does the asking.
type Example struct {
	Parts [][]string
	Yes   bool
}

// How a feature's name starts when it is not a run of words.
const (
	// CuePrefix marks what the grammar found.
	CuePrefix = "="
	// BiasPrefix marks what every part has.
	BiasPrefix = "@"
)

// These were chosen by cross-validation, where accuracy is flat around them.
const (
	epochs, warmUp = 60, 10
	rate           = 0.25
	// A feature must be in this many messages to be learned, and weigh this much to be kept.
	minMessages = 3
	minWeight   = 0.1
	// Hiding words at random spreads the weight over many. Hiding all the cues
	// teaches the words to stand in where the grammar finds nothing.
	wordDropout = 0.25
	cueDropout  = 0.3
)

// Trainer learns weights, one question at a time. Its zero value is ready.
type Trainer struct{ weights map[string]Weights }

// Learn fits one question. The same examples give the same weights.
func (t *Trainer) Learn(q Question, examples []Example) {
	f := newFit(examples, rand.New(rand.NewPCG(1, uint64(q))))
	// The mean of the later epochs is steadier than the last.
	mean := make([]float64, len(f.names))
	for epoch := range epochs {
		for _, n := range f.random.Perm(len(examples)) {
			f.learn(f.parts[n], examples[n].Yes)
		}
		for i := 0; epoch >= warmUp && i < len(mean); i++ {
			mean[i] += f.weights[i] / (epochs - warmUp)
		}
	}
	if t.weights == nil {
		t.weights = map[string]Weights{}
	}
	for i, name := range f.names {
		if w := t.weights[name]; math.Abs(mean[i]) >= minWeight {
			w[q] = float32(mean[i])
			t.weights[name] = w
		}
	}
}

// String is the text that Parse reads.
func (t *Trainer) String() string {
	var out strings.Builder
	out.WriteString("# Written by `make model`. A feature, then its log-odds in hundredths: asks, holds, withdraws.\n")
	for _, name := range slices.Sorted(maps.Keys(t.weights)) {
		out.WriteString(name)
		for _, w := range t.weights[name] {
			fmt.Fprintf(&out, "\t%d", int(math.Round(float64(w)*100)))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// fit is AdaGrad on the logistic loss, over numbered features.
type fit struct {
	random *rand.Rand
	names  []string
	// parts are those of each example.
	parts            [][][]int
	weights, squares []float64
	shown            []term
}

// term is a feature that a step sees, scaled up for those that it does not.
type term struct {
	feature int
	scale   float64
}

func newFit(examples []Example, random *rand.Rand) *fit {
	messages := map[string]int{}
	for _, example := range examples {
		names := slices.Concat(example.Parts...)
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			messages[name]++
		}
	}
	maps.DeleteFunc(messages, func(_ string, count int) bool { return count < minMessages })
	f := &fit{random: random, names: slices.Sorted(maps.Keys(messages))}
	f.weights, f.squares = make([]float64, len(f.names)), make([]float64, len(f.names))
	for _, example := range examples {
		parts := make([][]int, len(example.Parts))
		for i, part := range example.Parts {
			for _, name := range part {
				if n, ok := slices.BinarySearch(f.names, name); ok {
					parts[i] = append(parts[i], n)
				}
			}
		}
		f.parts = append(f.parts, parts)
	}
	return f
}

// learn steps on every part of a no, and on the likeliest part of a yes.
func (f *fit) learn(parts [][]int, yes bool) {
	if !yes {
		for _, part := range parts {
			f.step(part, 0)
		}
	} else if len(parts) > 0 {
		f.step(slices.MaxFunc(parts, func(a, b []int) int { return cmp.Compare(f.sum(a), f.sum(b)) }), 1)
	}
}

func (f *fit) step(part []int, target float64) {
	f.shown = f.shown[:0]
	showCues := f.random.Float64() >= cueDropout
	for _, n := range part {
		switch isCue := strings.HasPrefix(f.names[n], CuePrefix); {
		case isCue && showCues, strings.HasPrefix(f.names[n], BiasPrefix):
			f.shown = append(f.shown, term{n, 1})
		case !isCue && f.random.Float64() >= wordDropout:
			f.shown = append(f.shown, term{n, 1 / (1 - wordDropout)})
		}
	}
	odds := 0.0
	for _, t := range f.shown {
		odds += t.scale * f.weights[t.feature]
	}
	miss := target - 1/(1+math.Exp(-odds))
	for _, t := range f.shown {
		gradient := miss * t.scale
		f.squares[t.feature] += gradient * gradient
		f.weights[t.feature] += rate * gradient / math.Sqrt(1+f.squares[t.feature])
	}
}

func (f *fit) sum(part []int) (total float64) {
	for _, n := range part {
		total += f.weights[n]
	}
	return total
}
