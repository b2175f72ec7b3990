package signals

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"openloops/signals/internal/grammar"
	"openloops/signals/internal/model"
)

// The features that are not words.
const (
	factSentence = model.BiasPrefix + "sentence"
	factMessage  = model.BiasPrefix + "message"
	factStart    = "^"
	factEnd      = "$"
	factRequest  = model.CuePrefix + "request"
	factAsks     = model.CuePrefix + "asks"
	factAsksBack = model.CuePrefix + "asks_back"
	factHolding  = model.CuePrefix + "holding"
	factAnswer   = model.CuePrefix + "not_holding"
)

// factsOfContent say how much a reply holds beside courtesies, in powers of two.
var factsOfContent = [...]string{"<content-0>", "<content-1>", "<content-2>", "<content-4>", "<content-8>", "<content-16>", "<content-32>"}

func factOfCue(label string) string { return model.CuePrefix + strings.ReplaceAll(label, " ", "_") }

// longestRun is the most words in a feature, the sentence's start and end included.
const longestRun = 3

// features returns what the model weighs of the sentence: each run of words, and
// what the grammar found. The words come first, one key each, and all are valid
// until the next sentence.
func (s *sentence) features(isRequest bool) []model.Key {
	keys := append(s.keys[:0], model.Word(factStart))
	for i := range s.Tokens {
		keys = append(keys, model.Word(s.Spelling(i)))
	}
	keys = append(keys, model.Word(factEnd))
	words := keys
	for i := 1; i < len(words); i++ {
		pair := words[i-1].Then(words[i])
		if keys = append(keys, pair); i+1 < len(words) {
			keys = append(keys, pair.Then(words[i+1]))
		}
	}

	cues := len(keys)
	for i := range s.finds {
		f := &s.finds[i]
		if f.cancelledBy != nil {
			f = f.cancelledBy
		} else if f.role == roleExcept {
			continue
		}
		if !slices.Contains(keys[cues:], f.feature) {
			keys = append(keys, f.feature)
		}
	}
	if isRequest {
		keys = append(keys, model.Word(factRequest))
	}
	for _, name := range s.sequel() {
		keys = append(keys, model.KeyOf(name))
	}
	s.keys = append(keys, model.Word(factSentence))
	return s.keys
}

// sequel names how the paragraph goes on from a question, which is what tells
// "Is it worth it? Not really." from "Is it worth it? I must decide today."
func (s *sentence) sequel() []string {
	const mostWords = 12
	if s.Spelling(len(s.Tokens)-1) != "?" || s.EndsLine() || !s.Peek(&s.ahead) {
		return nil
	}
	next := &s.ahead
	firstClause := slices.IndexFunc(next.Tokens, grammar.Token.IsMark)
	names := []string{"<then>", fmt.Sprintf("<then-%d-words>", bits.Len(uint(max(firstClause, 0))))}
	opening := "<then> ^"
	for i := range min(len(next.Tokens), mostWords) {
		word := strings.ToLower(next.Spelling(i))
		if names = append(names, "<then> "+word); i < 2 {
			opening += " " + word
			names = append(names, opening)
		}
	}
	return names
}

// features appends what the model weighs of a whole reply, beside its sentences.
func (r *reply) features(keys []model.Key, holds bool) []model.Key {
	content := min(bits.Len(uint(r.content/wordWeight)), len(factsOfContent)-1)
	keys = append(keys, model.Word(factMessage), model.Word(factsOfContent[content]))
	if holds {
		keys = append(keys, model.Word(factHolding))
	} else {
		keys = append(keys, model.Word(factAnswer))
	}
	if r.asks {
		keys = append(keys, model.Word(factAsks))
	}
	if r.asksBack {
		keys = append(keys, model.Word(factAsksBack))
	}
	return keys
}
