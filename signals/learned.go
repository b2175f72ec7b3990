package signals

import (
	"slices"

	"openloops/internal/model"
)

// The training mail was written to be hard, so it has more oblique requests and
// more idle questions than a mailbox does. These log-odds put that right: it
// takes good evidence to overrule the grammar, either way.
const (
	oddsToKeep = -3
	oddsToAdd  = 0
	// oddsInNotice is what a request needs to stand in an announcement.
	oddsInNotice = 3
	// oddsToReplace is what a withdrawal needs when the message goes on to ask.
	oddsToReplace = 4
	// oddsToMention scores a sentence just under the threshold, for those who lower it.
	oddsToMention = -1.5
)

// longestLearned is the most tokens in a request that only the model finds. A
// longer sentence is a table or a log, and like nothing that it was taught.
const longestLearned = 120

// reweigh gives the model the last word on whether a sentence asks, as a reason
// whose points bring the grammar's score to the right side of the threshold.
func (s *sentence) reweigh(r *Request, all *model.Odds) {
	odds := all[model.Asks]
	if r.isClear() {
		// "The draft goes to you by Friday" has all the parts of an order, but its writer does the work.
		if odds <= oddsToKeep || odds < 0 && all[model.Promises] > 0 && !r.has(codeQuestionMark) {
			r.credit(Reason{codeUnlike, DefaultThreshold - 1 - r.Score, s.weightiest(-1)})
		}
		return
	}
	if odds <= oddsToMention || len(s.Tokens) > longestLearned {
		return // most sentences, so they are spared the rest
	}
	points := DefaultThreshold - r.Score
	if odds -= s.doubt(); odds <= oddsToAdd {
		points--
	}
	if odds <= oddsToMention || points == 0 {
		return
	}
	r.credit(Reason{codeLearned, points, s.weightiest(+1)})
	if r.Kind == 0 {
		r.Span, r.Kind, r.wantsReply = s.span(), Delivery, odds > oddsInNotice
	}
}

// doubt is what the model's odds lose where the grammar has ruled a request out,
// or knows the sentence for a statement.
func (s *sentence) doubt() float32 {
	const ruledOut = 3.5
	statement := 0
	for _, hit := range s.MatchSecondary() {
		if c := &s.book.cues[hit.Label]; c.role == roleStatement {
			statement = max(statement, c.points)
		}
	}
	odds := float32(statement)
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
				sum += sign * s.model.Sum(key)[model.Asks]
				key = key.Then(words[to+1])
			}
		}
		if sum > most {
			best, most = Span{s.Tokens[first].Start, s.Tokens[last].End}, sum
		}
	}
	return best
}
