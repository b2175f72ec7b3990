package model

import "math"

// Notes are what the model made of one message. They can be used again for the next.
type Notes struct {
	// Sentences are those of the own text in order, and then the subject's.
	Sentences []Sentence
	// Odds answers each question for the whole message.
	Odds Odds

	// Names, if not nil, makes these the notes of a lesson: it gets the spelling of
	// each feature, and the features themselves are kept.
	Names map[Key]string
	// Reply holds the features that decide Holds and Withdraws.
	Reply []Key
}

// Sentence is one sentence's bytes in the own text or the subject, and its odds.
type Sentence struct {
	Start, End int
	InSubject  bool
	Odds       Odds
	Features   int
	// Keys are kept only in a lesson.
	Keys []Key
}

const openingSentences = 12

// Opening visits the sentences by which a message is judged as a whole, and returns
// the factor for their sum, which keeps a long message from drowning the bias.
func (n *Notes) Opening(visit func(i int)) (scale float32) {
	const few = 16
	features := 0
	for i := range n.Sentences {
		if s := &n.Sentences[i]; i < openingSentences || s.InSubject {
			features += s.Features
			visit(i)
		}
	}
	return float32(math.Sqrt(few / float64(few+features)))
}

// OfWhole are the questions that a message's words answer together.
var OfWhole = []Question{SmallTalk, Machine, Crowd}

// Conclude sets Odds from the sentences.
func (n *Notes) Conclude(m *Model) {
	for q := range n.Odds {
		n.Odds[q] = Never
	}
	for i := range n.Sentences {
		for q, odds := range &n.Sentences[i].Odds {
			if odds > n.Odds[q] {
				n.Odds[q] = odds
			}
		}
	}
	var sum Odds
	scale := n.Opening(func(i int) { sum.Add(&n.Sentences[i].Odds) })
	bias := m.Sum(Word(MessageBias))
	for _, q := range OfWhole {
		n.Odds[q] = bias[q] + scale*sum[q]
	}
}

// IsPlainlyMachine reports whether the opening has just been read and leaves no
// doubt that a machine wrote it. The rest of a newsletter need not be.
func (n *Notes) IsPlainlyMachine(m *Model) bool {
	const plain = 3
	if len(n.Sentences) != openingSentences {
		return false
	}
	n.Conclude(m)
	return n.Odds[Machine] > plain
}

// Of returns the odds of the sentence that holds a byte.
func (n *Notes) Of(at int, inSubject bool) Odds {
	for i := range n.Sentences {
		if s := &n.Sentences[i]; s.InSubject == inSubject && at < s.End {
			return s.Odds
		}
	}
	return Odds{}
}
