package main

import (
	"math"
	"math/rand/v2"

	"openloops/internal/base/each"
	"openloops/internal/model"
)

// fitting is AdaGrad on the logistic loss.
type fitting struct {
	random           *rand.PCG
	prefixes         []byte
	weights, squares []float32
	shown            []term
}

// term is a feature that a step sees, scaled up for those that it does not.
type term struct {
	feature int32
	scale   float32
}

// fit returns a weight for each feature. The same examples give the same weights.
func fit(v *vocabulary, examples []example, seed uint64) []float32 {
	f := fitting{
		random: rand.NewPCG(1, seed), prefixes: each.Of(v.names, func(name string) byte { return name[0] }),
		weights: make([]float32, len(v.names)), squares: make([]float32, len(v.names)),
	}
	// The mean of the later epochs is steadier than the last.
	mean := make([]float32, len(v.names))
	for epoch := range epochs {
		for _, n := range rand.New(f.random).Perm(len(examples)) {
			f.learn(&examples[n])
		}
		for i := 0; epoch >= warmUp && i < len(mean); i++ {
			mean[i] += f.weights[i] / float32(epochs-warmUp)
		}
	}
	return mean
}

// learn steps on one part of a yes, and on each part of a no that is not plainly one.
func (f *fitting) learn(e *example) {
	const plain = -7
	if e.yes {
		f.step(e, f.draw(e.parts), 1)
		return
	}
	for _, part := range e.parts {
		if len(e.parts) == 1 || sum(f.weights, part) > plain {
			f.step(e, part, 0)
		}
	}
}

// draw picks a part in proportion to its odds. Always to take the likeliest would
// let a greeting that got ahead by chance keep the credit.
func (f *fitting) draw(parts [][]int32) (drawn []int32) {
	total := 0.0
	for _, part := range parts {
		odds := math.Exp(float64(sum(f.weights, part)))
		if total += odds; !f.shows(odds / total) {
			drawn = part
		}
	}
	return drawn
}

func (f *fitting) shows(dropout float64) bool {
	return float64(uint32(f.random.Uint64())) >= dropout*(1<<32)
}

func (f *fitting) step(e *example, part []int32, target float32) {
	f.shown = f.shown[:0]
	if e.bias >= 0 {
		f.shown = append(f.shown, term{e.bias, 1})
	}
	showCues := f.shows(cueDropout)
	for _, n := range part {
		switch isCue := f.prefixes[n] == model.CuePrefix[0]; {
		case isCue && showCues, f.prefixes[n] == model.BiasPrefix[0]:
			f.shown = append(f.shown, term{n, e.scale})
		case !isCue && f.shows(wordDropout):
			f.shown = append(f.shown, term{n, e.scale / float32(1-wordDropout)})
		}
	}
	var odds float32
	for _, t := range f.shown {
		odds += t.scale * f.weights[t.feature]
	}
	miss := target - float32(chance(float64(odds)))
	for _, t := range f.shown {
		gradient := miss * t.scale
		f.squares[t.feature] += gradient * gradient
		f.weights[t.feature] += float32(rate) * gradient / float32(math.Sqrt(float64(1+f.squares[t.feature])))
	}
}

func chance(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }
