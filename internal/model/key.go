package model

import (
	"math/bits"
	"strings"
)

// How a feature's name starts when it is not a run of words.
const (
	// CuePrefix marks what the grammar found.
	CuePrefix = "="
	// BiasPrefix marks where and how long a sentence is, which every one has.
	BiasPrefix = "@"
)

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
