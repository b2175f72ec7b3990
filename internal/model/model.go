// Package model is a logistic regression over runs of words and the grammar's
// cues. It weighs what no pattern foresees, and each weight can be read in
// weights.txt, which `make model` learns.
package model

import (
	_ "embed" // for the weights
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Question is one thing that the model decides.
type Question int

// The questions. A message answers one about a sentence as its likeliest sentence does.
const (
	// Asks is whether a sentence asks for anything, and Waits whether its writer
	// is then really waiting to hear back.
	Asks Question = iota
	Waits
	// Errand, SmallTalk and ShortLived are the ways in which a request may not be one.
	Errand
	SmallTalk
	ShortLived
	// Promises, Delivers and CallsOff are about a sentence too.
	Promises
	Delivers
	CallsOff
	// Holds and Withdraws are about a reply, and Machine and Crowd about any message.
	Holds
	Withdraws
	Machine
	Crowd
	Questions
)

// Letters name the questions in weights.txt.
const Letters = "awetspdchxmn"

// MessageBias is the feature that every message has once.
const MessageBias = BiasPrefix + "message"

// Odds are log-odds, one for each question. Above zero means yes.
type Odds [Questions]float32

// Never is the odds of a message with no sentence.
const Never = -12

// Unit is the log-odds that a weight of 1 stands for. A weight fits in a byte.
const Unit = 1.0 / 16

// Model holds the weights, in an open-addressed table: a lookup for each run of
// words in a mailbox is what a map would be too slow for.
type Model struct {
	slots []slot
	shift uint8
	// known has a bit for each feature, by its key's top bits. Most runs of words are
	// none, and this fits the processor's cache where the table does not.
	known [1 << knownBits / 64]uint64
}

// A slot holds each weight with its sign bit flipped, so that sums need no sign.
type slot struct {
	weights [Questions]byte
	tag     uint32
}

const zero, knownBits = 0x80, 20

//go:embed weights.txt
var learned string

// Learned returns the model that is built in.
var Learned = sync.OnceValue(func() *Model {
	m, err := Parse(learned)
	if err != nil {
		panic(err) // the weights are embedded, so any test finds a fault in them
	}
	return m
})

// Parse reads lines of a feature's words, a tab, and weights such as "a12 w-3".
// A line that starts with "#" is a comment.
func Parse(text string) (*Model, error) {
	size := bits.Len(uint(2*strings.Count(text, "\n") + 1))
	blank := slot{weights: [Questions]byte(slices.Repeat([]byte{zero}, int(Questions)))}
	m := &Model{slots: slices.Repeat([]slot{blank}, 1<<size), shift: uint8(64 - size)}
	for line := range strings.Lines(text) {
		if line[0] == '#' {
			continue
		}
		name, weights, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		key := KeyOf(name)
		s := m.find(key)
		s.tag = tagOf(key)
		m.known[bitOf(key)/64] |= 1 << (bitOf(key) % 64)
		for weight := range strings.SplitSeq(weights, " ") {
			units, err := strconv.Atoi(weight[min(len(weight), 1):])
			if err != nil || units != int(int8(units)) || strings.IndexByte(Letters, weight[0]) < 0 {
				return nil, fmt.Errorf("feature %q: %q is no weight", name, weight)
			}
			s.weights[strings.IndexByte(Letters, weight[0])] = byte(zero + units)
		}
	}
	return m, nil
}

func tagOf(k Key) uint32 { return uint32(k>>8) | 1 }

func bitOf(k Key) uint64 { return uint64(k) * 0xc2b2ae3d27d4eb4f >> (64 - knownBits) }

func (m *Model) home(k Key) int { return int(k * 0x9e3779b97f4a7c15 >> (m.shift & 63)) }

// find returns the key's slot, or the empty one where it would go.
func (m *Model) find(k Key) *slot {
	for i, tag := m.home(k), tagOf(k); ; i = (i + 1) & (len(m.slots) - 1) {
		if s := &m.slots[i]; s.tag == tag || s.tag == 0 {
			return s
		}
	}
}

// Sum adds up the weights of features. An unknown one weighs nothing.
func (m *Model) Sum(features ...Key) (odds Odds) {
	// Four weights are added at once, in lanes of 16 bits, which hold 256 bytes.
	const lanes, most = 0x00ff00ff00ff00ff, 64
	var room [most]Key
	for len(features) > 0 {
		// These two loops have no branch to guess, so the processor fetches all that they need at once.
		count, next := 0, min(len(features), most)
		for _, k := range features[:next] {
			room[count%most] = k
			count += int(m.known[bitOf(k)/64] >> (bitOf(k) % 64) & 1)
		}
		some, fetched := room[:count], uint32(0)
		for _, k := range some {
			fetched |= m.slots[m.home(k)].tag
		}
		if features = features[next:]; fetched == 0 {
			continue
		}
		var even, odd, rest uint64
		for _, k := range some {
			s := m.find(k)
			first, last := binary.LittleEndian.Uint64(s.weights[:]), uint64(binary.LittleEndian.Uint32(s.weights[8:]))
			even, odd, rest = even+first&lanes, odd+first>>8&lanes, rest+(last|last<<24)&lanes
		}
		lane := func(sums uint64, n int) float32 { return Unit * float32(int(uint16(sums>>(16*n)))-zero*len(some)) }
		for n := range 4 {
			odds[2*n] += lane(even, n)
			odds[2*n+1] += lane(odd, n)
			odds[8+n%2*2+n/2] += lane(rest, n)
		}
	}
	return odds
}

// Add adds other odds to o.
func (o *Odds) Add(other *Odds) {
	for q := range o {
		o[q] += other[q]
	}
}
