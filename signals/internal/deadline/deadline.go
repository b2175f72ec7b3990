// Package deadline reads the date that a request sets or a reply promises (rule 18).
//
// A sentence is cut into tokens, whose kinds are the same in every language.
// A run of them names a moment, and the tokens around it say whether that
// moment is a deadline or only a topic.
package deadline

import (
	"slices"
	"time"
)

// Match is a date and the bytes of the sentence that it was read from. A day
// means its last second.
type Match struct {
	At         time.Time
	Start, End int
}

// Find returns the deadline that a request states, read in the zone of sent.
// One that is marked ("by Friday") beats one that is implied ("send it today").
func Find(sentence string, sent time.Time) (best Match, found bool) {
	ts := tokenize(sentence)
	for m := ts.nextMention(0, sent); m.to > 0; m = ts.nextMention(m.to, sent) {
		switch {
		case !m.at.After(sent):
		case m.marked:
			return ts.match(m), true
		case !found && ts.implies(m):
			best, found = ts.match(m), true
		}
	}
	return best, found
}

// FindPromise returns the date that a holding reply gives, which needs no
// "by". Of several it takes the last: "away today, will reply Monday".
func FindPromise(sentence string, sent time.Time) (best Match, found bool) {
	ts := tokenize(sentence)
	for m := ts.nextMention(0, sent); m.to > 0; m = ts.nextMention(m.to, sent) {
		if m.at.After(sent) && m.at.After(best.At) && (m.marked || ts.promises(m)) {
			best, found = ts.match(m), true
		}
	}
	return best, found
}

// mention is a moment in a sentence.
type mention struct {
	moment
	at time.Time // zero if the words name no one time
	// from and to are its tokens, with any "by" or "at the latest".
	from, to int
	marked   bool
}

func (ts tokens) match(m mention) Match { return Match{m.at, ts[m.from].start, ts[m.to-1].end} }

// nextMention returns the first moment at or after a token, or the zero mention.
func (ts tokens) nextMention(from int, sent time.Time) mention {
	if sent.IsZero() {
		return mention{}
	}
	for i := from; i < len(ts); i++ {
		if !ts[i].is(startsMoment) {
			continue
		}
		p := parser{tokens: ts, next: i, today: midnight(sent)}
		if p.parse() {
			return ts.frame(mention{moment: p.moment, at: p.resolve(sent), from: i, to: p.next})
		}
	}
	return mention{}
}

// frame takes in the words on either side that mark a moment as a deadline,
// and rules it out if they mark it as something else.
func (ts tokens) frame(m mention) mention {
	lead, trail := byBefore, byAfter
	if m.period {
		lead, trail = withinBefore, withinAfter
	}
	before := ts.skipBack(m.from)
	if ts.at(before).is(lead) {
		m.from, m.marked = before, true
	}
	switch after := ts.at(m.to); {
	case after.is(trail) || after.is(withinAfter) && m.closing:
		m.to, m.marked = m.to+1, true
	case after.is(counted), m.period && after.is(countedFrom|byAfter):
		m.at = time.Time{} // "the 3rd floor", "within 30 days of delivery"
	}
	if ts.at(ts.skipBack(m.from)).is(past) {
		m.at = time.Time{}
	}
	return m
}

// isTopic reports a date that describes a thing: "the invoice from 3 March", "Friday's call".
func (ts tokens) isTopic(m mention) bool {
	return ts.at(ts.skipBack(m.from)).is(topicBefore|afterBefore) || ts.at(m.to).is(topicAfter|afterAfter)
}

// implies reports whether an unmarked date is when something is to be done.
func (ts tokens) implies(m mention) bool {
	start, end := ts.clause(m)
	before, after := ts.at(m.from-1), ts.at(m.to)
	switch {
	case ts[start:end].any(event | past), before.is(article) && after.kind == word:
		return false
	case m.period:
		return before.is(inBefore) && ts[start:m.from].any(deliver)
	case ts.isTopic(m):
		return false
	case ts[start:m.from].any(subject):
		return true
	}
	for _, t := range slices.Backward(ts[start:m.from]) {
		if t.is(aside) {
			return false // "confirm that the shop is open tomorrow"
		} else if t.is(deliver) || t.is(ask) && m.near {
			return true
		}
	}
	whole := start == 0 && end >= len(ts)-1
	return ts[m.to:end].any(deliver) || m.near && (whole || ts[m.to:end].any(ask))
}

// promises reports whether an unmarked date is when the writer will be back or done.
func (ts tokens) promises(m mention) bool {
	if ts.at(ts.skipBack(m.from)).is(afterBefore) || ts.at(m.to).is(afterAfter) {
		return true
	}
	start, end := ts.clause(m)
	if m.period {
		return ts[start:end].any(takes)
	}
	return !ts.isTopic(m) && !ts[start:m.from].any(past)
}

// longestClause bounds, in tokens, how far a date's context is read.
const longestClause = 32

func (ts tokens) clause(m mention) (start, end int) {
	for start = m.from; start > max(0, m.from-longestClause) && !ts[start-1].is(stop); {
		start--
	}
	for end = m.to; end < min(len(ts), m.to+longestClause) && !ts[end].is(stop); {
		end++
	}
	return start, end
}
