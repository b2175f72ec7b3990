package signals

import (
	"math/bits"
	"slices"

	"openloops/signals/internal/model"
)

// The training mail was written to be hard, so it has more oblique requests and
// more idle questions than a mailbox does. These log-odds put that right: it
// takes good evidence to overrule the grammar, either way.
const (
	oddsToKeep = -2
	oddsToAdd  = 0.7
	// oddsToMention scores a sentence just under the threshold, for those who lower it.
	oddsToMention = -1.5
)

// reweigh gives the model the last word on whether a sentence asks, as a reason
// whose points bring the grammar's score to the right side of the threshold.
func (s *sentence) reweigh(r *Request, odds float32) {
	score := r.Score
	switch {
	case r.isClear() && odds > oddsToKeep:
	case r.isClear():
		score = DefaultThreshold - 1
	case odds <= oddsToMention: // most sentences, so they are spared the rest
	case odds-s.doubt() > oddsToAdd:
		score = DefaultThreshold
	case odds-s.doubt() > oddsToMention:
		score = DefaultThreshold - 1
	}
	if points := score - r.Score; points != 0 {
		r.credit(Reason{codeLearned, points, s.weightiest(float32(points))})
		if r.Kind == 0 {
			r.Span, r.Kind = s.span(), Delivery
		}
	}
}

// doubt is what the model's odds lose where the grammar finds no request. Small
// weights add up by chance in a long sentence, a long letter has many sentences
// for that to happen in, and the grammar may have seen the request and ruled it out.
func (s *sentence) doubt() float32 {
	const (
		usualSentence, perByte = 100, 0.02
		usualText, perDoubling = 256, 0.5
		ruledOut               = 2
	)
	span := s.span()
	odds := perByte*float32(max(span.End-span.Start-usualSentence, 0)) + perDoubling*float32(bits.Len(uint(len(s.text)/usualText)))
	if slices.ContainsFunc(s.finds, func(f find) bool { return f.role.has(roleAsk) && f.cancelledBy != nil }) {
		odds += ruledOut
	}
	return odds
}

// weightiest returns the run of words that does the most for asking, or against
// it when sign is negative.
func (s *sentence) weightiest(sign float32) Span {
	words := s.keys[1:] // past the start
	best, most := s.span(), float32(0)
	for first := range s.Tokens {
		last, sum := min(first+longestRun, len(s.Tokens))-1, float32(0)
		for from := first; from <= last; from++ {
			for to, key := from, words[from]; to <= last; to++ {
				sum += sign * s.book.model.Sum(key)[model.Asks]
				key = key.Then(words[to+1])
			}
		}
		if sum > most {
			best, most = Span{s.Tokens[first].Start, s.Tokens[last].End}, sum
		}
	}
	return best
}

// A lesson records the features of one message as they are weighed, for training.
// A nil lesson records nothing.
type lesson struct {
	sentences [][]model.Key
	// reply holds those that decide the stance.
	reply []model.Key
}

func (l *lesson) noteSentence(keys []model.Key) {
	if l != nil {
		l.sentences = append(l.sentences, slices.Clone(keys))
	}
}

func (l *lesson) noteReply(keys []model.Key) {
	if l != nil {
		l.reply = append(l.reply, keys...)
	}
}
