package mailbox

import (
	"cmp"
	"slices"

	"openloops/internal/model"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// bond says that a line bears on a wait, and how plainly.
type bond struct {
	*wait
	role     role
	strength strength
}

type role uint8

const (
	// replies is a line of a debtor's, pursues one of a creditor's, and helps anybody else's.
	replies role = iota
	pursues
	helps
)

type strength uint8

const (
	unrelated strength = iota
	// hinted is a line that only has the form of an answer or a nudge.
	hinted
	// next is one that follows the matter directly.
	next
	// worded is one that has its words, and threaded one in its thread.
	worded
	threaded
)

// when is s if the condition holds, and else unrelated.
func (s strength) when(condition bool) strength {
	if condition {
		return s
	}
	return unrelated
}

// A line of so many bytes, or words of topic, leans on what came before it.
const brief, fewWords = 20, 2

// bondsOf returns the wait that a line bears on most plainly, and any others that
// it answers too (rules 27 and 28).
func (c *channel) bondsOf(l *line) (bonds []bond) {
	for _, waits := range c.waits {
		for _, w := range waits {
			b := bond{wait: w}
			switch {
			case among(w.debtors, l.From):
				b.role, b.strength = replies, w.replyIn(l)
			case among(w.creditors, l.From):
				b.role, b.strength = pursues, w.pursuitIn(l)
			default:
				b.role, b.strength = helps, hinted.when(w.isHelpedBy(l))
			}
			if b.strength > unrelated {
				bonds = append(bonds, b)
			}
		}
	}
	if len(bonds) < 2 {
		return bonds
	}
	slices.SortStableFunc(bonds, func(a, b bond) int {
		return cmp.Or(cmp.Compare(b.strength, a.strength), b.fit(l)-a.fit(l), b.last.place-a.last.place)
	})
	best := bonds[0]
	return slices.DeleteFunc(bonds, func(b bond) bool { return b.wait != best.wait && !b.isAnsweredWith(best, l) })
}

// fit counts the words that a line shares with the wait, and its being the kind of answer that is wanted.
func (b bond) fit(l *line) int {
	if b.role == replies && b.wantsThing && l.Chat.Has(record.Brings) {
		return b.wordsIn(l) + 1
	}
	return b.wordsIn(l)
}

// isAnsweredWith reports whether a line that answers one request answers this one, of the same asker, too.
func (b bond) isAnsweredWith(best bond, l *line) bool {
	if b.role != replies || best.role != replies || b.isPromise || best.isPromise || !b.creditors[0].is(best.creditors[0]) || !signals.Settles(l.Said.Stance, b.kind) {
		return false
	}
	return l.Chat.Has(record.Both) && b.passed == 0 ||
		slices.ContainsFunc(l.Said.Topic, func(word record.Word) bool {
			return slices.Contains(b.topic, word) && !slices.Contains(best.topic, word)
		})
}

func (w *wait) wordsIn(l *line) (n int) {
	for _, word := range l.Said.Topic {
		if slices.Contains(w.topic, word) && !slices.Contains(commonplace, word) {
			n++
		}
	}
	return n
}

func (w *wait) isNamedIn(l *line) bool { return shares(l.Said.Topic, w.topic) }

// isSubjectOf reports a line that shares more than a word in passing.
func (w *wait) isSubjectOf(l *line) bool {
	n := w.wordsIn(l)
	return n > 1 || n == 1 && len(l.Said.Topic) <= fewWords
}

// delay is the seconds since the wait was last spoken of.
func (w *wait) delay(l *line) int64 { return l.Unix - w.last.Unix }

// isIn reports whether a line is in the wait's own thread.
func (w *wait) isIn(l *line) bool {
	if l.thread == "" {
		return false
	}
	parent := l.lane.parent
	return l.lane == w.first.lane || l.lane == w.last.lane || parent != nil && parent.Said != nil && w.isTurnOf(parent)
}

// isTurnOf reports a line that is on the wait, or in the burst that made it and on no other.
func (w *wait) isTurnOf(l *line) bool {
	return l.wait == w || l.wait == nil && l.lane == w.first.lane && l.turn == w.first.turn
}

// isBeside reports whether a line is where an answer would come.
func (w *wait) isBeside(l *line) bool { return l.thread == "" || w.isIn(l) }

// follows reports whether nothing else has been said since the wait was last spoken of.
func (w *wait) follows(l *line) bool {
	last := l.lane.said
	return w.passed == 0 && w.isBeside(l) && last != nil && (w.isTurnOf(last) || w.last.lane != l.lane && last.place < w.last.place)
}

// isThanked reports whether the next thing said after a line is a creditor's thanks, or their OK.
func (w *wait) isThanked(l *line) bool {
	reply := l.reply
	if reply == nil || !among(w.creditors, reply.From) || reply.Unix-l.Unix > day || len(reply.Said.Topic) > fewWords || reply.asks() {
		return false
	}
	return reply.Chat.Has(record.Thanks|record.Received) || reply.Said.Stance&signals.Assenting != 0 && len(l.Said.Topic) <= 2*fewWords
}

// callsOthersThan reports a line that is plainly for none of these people.
func (l *line) callsOthersThan(people []*Person) bool {
	return l.isCalling && !slices.ContainsFunc(people, func(p *Person) bool { return among(l.to, p) })
}

func (l *line) isHolding() bool {
	return l.Said.Stance&signals.Holding != 0 && !l.Chat.Has(record.Idle)
}
func (l *line) withdraws() bool { return l.Said.Stance&signals.Withdrawing != 0 }
func (l *line) callsOff() bool  { return l.Said.Odds[model.CallsOff] > 0 }

// chases reports a line that asks again, and for nothing new.
func (l *line) chases() bool { return l.Said.Stance&signals.Nudging != 0 || l.Chat.Has(record.Chases) }

// brings reports a line that hands something over, or says that it is done.
func (l *line) brings() bool {
	return l.Said.HasFile || !l.isHolding() && !l.asks() && !l.Chat.Has(record.Unfinished) && (l.Chat.Has(record.Brings) || l.Said.Odds[model.Delivers] > 0)
}

// namesNothing reports "here you go", or a file with no words around it.
func (l *line) namesNothing() bool {
	if l.Said.HasFile {
		return l.Chat.Has(record.Brings) && l.Said.Length <= brief && (l.before == nil || l.before.wait != nil || l.before.Chat.Has(record.Idle|record.Brings))
	}
	return len(l.Said.Topic) <= 1 || l.Said.Length <= brief
}
