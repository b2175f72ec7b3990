// Package model is a logistic regression over runs of words and the grammar's
// cues. It weighs what no pattern foresees, and each weight can be read in
// weights.txt, which `make model` learns from signals/testdata/training.
package model

import (
	_ "embed" // for the weights
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// Question is one thing that the model decides.
type Question int

// The questions: does a sentence ask, and does a message hold off, or withdraw.
const (
	Asks Question = iota
	Holds
	Withdraws
	questions
)

// Weights are log-odds, one for each question. Above zero means yes.
type Weights [questions]float32

// Key stands for a feature: a word, or a run of them.
type Key uint64

// Word returns the key of one word, whatever its ASCII capitals.
func Word(spelling string) Key {
	k := Key(0xcbf29ce484222325) // FNV-1a, which is quickest on a few bytes
	for i := range len(spelling) {
		c := spelling[i]
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		k = (k ^ Key(c)) * 0x100000001b3
	}
	return k
}

// Then returns the key of a run that goes on with another word.
func (k Key) Then(word Key) Key {
	return (Key(bits.RotateLeft64(uint64(k), 23)) ^ word) * 0x9e3779b97f4a7c15
}

// Model holds the weights, in an open-addressed table: a lookup for each run of
// words in a mailbox is what a map would be too slow for.
type Model struct {
	slots []slot
	shift int
}

type slot struct {
	tag     uint32
	weights Weights
}

//go:embed weights.txt
var learned string

// Learned returns the model that is built in.
func Learned() (*Model, error) { return Parse(learned) }

// Parse reads lines of a feature's words, then its weights in hundredths, all
// parted by tabs. A line that starts with "#" is a comment.
func Parse(text string) (*Model, error) {
	size := bits.Len(uint(3*strings.Count(text, "\n") + 1))
	m := &Model{slots: make([]slot, 1<<size), shift: 64 - size}
	for line := range strings.Lines(text) {
		if line[0] == '#' {
			continue
		}
		name, numbers, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		key := KeyOf(name)
		s := m.find(key)
		s.tag = tagOf(key)
		for q := range s.weights {
			var number string
			number, numbers, _ = strings.Cut(numbers, "\t")
			hundredths, err := strconv.Atoi(number)
			if err != nil {
				return nil, fmt.Errorf("weights of %q: %w", name, err)
			}
			s.weights[q] = float32(hundredths) / 100
		}
	}
	return m, nil
}

// KeyOf returns the key of a feature whose words are parted by spaces.
func KeyOf(name string) Key {
	first, rest, more := strings.Cut(name, " ")
	key := Word(first)
	for more {
		first, rest, more = strings.Cut(rest, " ")
		key = key.Then(Word(first))
	}
	return key
}

func tagOf(k Key) uint32 { return uint32(k>>8) | 1 }

// find returns the key's slot, or the empty one where it would go.
func (m *Model) find(k Key) *slot {
	for i, tag := int(k*0x9e3779b97f4a7c15>>m.shift), tagOf(k); ; i = (i + 1) & (len(m.slots) - 1) {
		if s := &m.slots[i]; s.tag == tag || s.tag == 0 {
			return s
		}
	}
}

// Sum adds up the weights of features. An unknown one weighs nothing.
func (m *Model) Sum(features ...Key) Weights {
	var asks, holds, withdraws float32
	for _, k := range features {
		w := &m.find(k).weights
		asks, holds, withdraws = asks+w[Asks], holds+w[Holds], withdraws+w[Withdraws]
	}
	return Weights{asks, holds, withdraws}
}

// Add adds other weights to w.
func (w *Weights) Add(other Weights) {
	for q := range w {
		w[q] += other[q]
	}
}
