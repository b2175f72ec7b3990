package signals

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"openloops/internal/model"
	"openloops/signals/internal/grammar"
)

// A fact is a feature that is not a run of words.
type fact struct {
	key  model.Key
	name string
}

func factOf(name string) fact { return fact{model.KeyOf(name), name} }

// A scale is a fact for each power of two.
type scale []fact

func scaleOf(format string, steps int) (s scale) {
	for step := range steps {
		s = append(s, factOf(fmt.Sprintf(format, 1<<step>>1)))
	}
	return s
}

func (s scale) at(n int) fact { return s[min(bits.Len(uint(n)), len(s)-1)] }

var (
	factStart    = factOf("^")
	factThen     = factOf("<then>")
	factEnd      = factOf("$")
	factMessage  = factOf(model.MessageBias)
	factSubject  = factOf(model.BiasPrefix + "subject")
	factRequest  = factOf(model.CuePrefix + "request")
	factAsks     = factOf(model.CuePrefix + "asks")
	factAsksBack = factOf(model.CuePrefix + "asks_back")
	factHolding  = factOf(model.CuePrefix + "holding")
	factAnswer   = factOf(model.CuePrefix + "not_holding")

	// Small weights add up by chance in a long sentence, and a long letter has
	// many sentences to be wrong about.
	factsOfWords  = scaleOf(model.BiasPrefix+"words-%d", 9)
	factsOfLetter = scaleOf(model.BiasPrefix+"letter-%d00", 7)
	// factsOfContent say how much a reply holds beside courtesies.
	factsOfContent = scaleOf("<content-%d>", 7)
	factsOfSequel  = scaleOf("<then-%d-words>", 6)
)

// longestRun is the most words in a feature, the sentence's start and end included.
const longestRun = 3

func (s *sentence) know(f fact) {
	if s.keys = append(s.keys, f.key); s.notes.Names != nil {
		s.notes.Names[f.key] = f.name
	}
}

// weigh notes and returns the model's odds for the sentence, from each run of
// words and what the grammar found. In s.keys the words come first, one key each.
func (s *sentence) weigh(isRequest, inSubject bool) model.Odds {
	s.runs()
	cues := len(s.keys)
	for i := range s.finds {
		f := &s.finds[i]
		if f.cancelledBy != nil {
			f = f.cancelledBy
		} else if f.role == roleExcept {
			continue
		}
		if !slices.Contains(s.keys[cues:], f.feature.key) {
			s.know(f.feature)
		}
	}
	if isRequest {
		s.know(factRequest)
	}
	s.sequel()
	if s.know(factsOfWords.at(len(s.Tokens))); inSubject {
		s.know(factSubject)
	} else {
		s.know(factsOfLetter.at(len(s.text) / 100))
	}

	span := s.span()
	noted := model.Sentence{Start: span.Start, End: span.End, InSubject: inSubject, Odds: s.model.Sum(s.keys...), Features: len(s.keys)}
	if s.notes.Names != nil {
		noted.Keys = slices.Clone(s.keys)
		s.nameRuns()
	}
	s.notes.Sentences = append(s.notes.Sentences, noted)
	return noted.Odds
}

func (s *sentence) runs() {
	keys := append(s.keys[:0], factStart.key)
	for i := range s.Tokens {
		keys = append(keys, model.Word(s.Spelling(i)))
	}
	keys = append(keys, factEnd.key)
	words := keys
	for i := 1; i < len(words); i++ {
		pair := words[i-1].Then(words[i])
		if keys = append(keys, pair); i+1 < len(words) {
			keys = append(keys, pair.Then(words[i+1]))
		}
	}
	s.keys = keys
}

// nameRuns spells the runs, for a lesson.
func (s *sentence) nameRuns() {
	words := []string{factStart.name}
	for i := range s.Tokens {
		words = append(words, strings.ToLower(s.Spelling(i)))
	}
	words = append(words, factEnd.name)
	for from := range words {
		for to, key := from, s.keys[from]; to < min(from+longestRun, len(words)); to++ {
			if to > from {
				key = key.Then(s.keys[to])
			}
			if s.notes.Names[key] == "" {
				s.notes.Names[key] = strings.Join(words[from:to+1], " ")
			}
		}
	}
}

// sequel adds how the paragraph goes on from a question, which is what tells
// "Is it worth it? Not really." from "Is it worth it? I must decide today."
func (s *sentence) sequel() {
	const mostWords = 12
	if s.Spelling(len(s.Tokens)-1) != "?" || s.EndsLine() || !s.Peek(&s.ahead) {
		return
	}
	next := &s.ahead
	s.know(factsOfSequel.at(max(slices.IndexFunc(next.Tokens, grammar.Token.IsMark), 0)))
	opening := s.extend(factThen, factStart.name)
	for i := range min(len(next.Tokens), mostWords) {
		if s.know(s.extend(factThen, next.Spelling(i))); i < 2 {
			opening = s.extend(opening, next.Spelling(i))
			s.know(opening)
		}
	}
}

// extend is a fact with one more word. Only a lesson needs its name.
func (s *sentence) extend(f fact, word string) fact {
	if f.key = f.key.Then(model.Word(word)); s.notes.Names != nil {
		f.name += " " + strings.ToLower(word)
	}
	return f
}

// facts returns what the model weighs of a whole reply, beside its sentences.
func (r *reply) facts(s *sentence, holds bool) []model.Key {
	s.keys = s.keys[:0]
	s.know(factMessage)
	s.know(factsOfContent.at(r.content / wordWeight))
	if holds {
		s.know(factHolding)
	} else {
		s.know(factAnswer)
	}
	if r.asks {
		s.know(factAsks)
	}
	if r.asksBack {
		s.know(factAsksBack)
	}
	s.noteReply()
	return s.keys
}

// noteReply keeps the features at hand as a part of the reply, for a lesson.
func (s *sentence) noteReply() {
	if s.notes.Names != nil {
		s.notes.Reply = append(s.notes.Reply, s.keys...)
	}
}
