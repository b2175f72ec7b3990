package model

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSumAddsEveryQuestionOverAnyNumberOfFeatures(t *testing.T) {
	line, want := "could you\t", Odds{}
	for q, letter := range Letters {
		weight := 23*q - 128
		line, want[q] = line+fmt.Sprintf("%c%d ", letter, weight), 700*Unit*float32(weight)
	}
	m, err := Parse("# a comment\n" + strings.TrimSpace(line) + "\nplease\ta5\n")
	if err != nil {
		t.Fatal(err)
	}
	features := slices.Repeat([]Key{Word("Could").Then(Word("you")), Word("unknown")}, 700)
	if got := m.Sum(features...); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAWeightThatDoesNotFitIsRefused(t *testing.T) {
	for _, weights := range []string{"", "a", "a128", "z1", "a1  w2"} {
		if _, err := Parse("please\t" + weights + "\n"); err == nil {
			t.Errorf("%q is accepted", weights)
		}
	}
}
