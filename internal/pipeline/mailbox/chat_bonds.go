package mailbox

import (
	"slices"
	"strings"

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
	// replies is a line of a debtor's, and pursues one of a creditor's.
	replies role = iota
	pursues
	bystander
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

// brief is the length, in bytes, of a line that leans on what came before it.
const brief = 20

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
				b.role, b.strength = bystander, w.helpIn(l)
			}
			if b.strength > unrelated {
				bonds = append(bonds, b)
			}
		}
	}
	if len(bonds) == 0 && !l.isCalling && l.to == nil && l.thread != "" && !l.isToRoom() {
		l.to = l.answered()
	}
	if len(bonds) < 2 {
		return bonds
	}
	slices.SortStableFunc(bonds, func(a, b bond) int { return b.rank(l) - a.rank(l) })
	best := bonds[0]
	return slices.DeleteFunc(bonds, func(b bond) bool {
		answersToo := best.role == replies && b.role == replies && !b.isPromise && !best.isPromise && b.creditors[0].is(best.creditors[0]) &&
			signals.Settles(l.Said.Stance, b.kind) && (l.Chat.Has(record.Both) && b.passed == 0 || b.isNamedApart(l, best.wait))
		return b.wait != best.wait && !answersToo
	})
}

// rank orders bonds by strength, then by the words shared, and then the latest first.
func (b bond) rank(l *line) int {
	const mostWords, farthest = 7, 1 << 20
	words := 0
	for _, word := range l.Said.Topic {
		if slices.Contains(b.topic, word) {
			words++
		}
	}
	if b.role == replies && b.wantsThing && l.Chat.Has(record.Brings) {
		words++
	}
	return (int(b.strength)*(mostWords+1)+min(words, mostWords))*farthest - min(l.place-b.last.place, farthest-1)
}

// isNamedApart reports whether a line has a word of this wait's that the other lacks.
func (w *wait) isNamedApart(l *line, other *wait) bool {
	return slices.ContainsFunc(l.Said.Topic, func(word record.Word) bool {
		return slices.Contains(w.topic, word) && !slices.Contains(other.topic, word)
	})
}

// isIn reports whether a line is in the wait's own thread.
func (w *wait) isIn(l *line) bool {
	if l.thread == "" {
		return false
	}
	parent := l.lane.parent
	return l.lane == w.first.lane || l.lane == w.last.lane ||
		parent != nil && (parent.wait == w || parent.wait == nil && parent.lane == w.first.lane && parent.turn == w.first.turn && parent.Said != nil)
}

// isBeside reports whether a line is where an answer would come.
func (w *wait) isBeside(l *line) bool { return l.thread == "" || w.isIn(l) }

// follows reports whether nothing else has been said since the wait was last spoken of.
func (w *wait) follows(l *line) bool {
	last := l.lane.last
	if w.passed > 0 || !w.isBeside(l) || last == nil {
		return false
	}
	return last.wait == w || last.turn == w.first.turn && last.lane == w.first.lane && last.wait == nil || w.last.lane != l.lane && last.place < w.last.place
}

// replyIn weighs a line of someone who is waited on.
func (w *wait) replyIn(l *line) strength {
	cues, delay := l.Chat, l.Unix-w.last.Unix
	isWorded, follows := shares(l.Said.Topic, w.topic), w.follows(l)
	switch {
	case w.isHandedOnBy(l):
		return next
	case l.isCalling && !slices.ContainsFunc(w.creditors, func(p *Person) bool { return among(l.to, p) }), l.isToRoom() && l.asks() && !cues.Has(record.Direct):
		return unrelated
	case w.isPromise:
		return w.keepingIn(l, isWorded)
	case cues.Has(record.Aside) && (!isWorded || l.asks()), l.before != nil && l.before.Chat.Has(record.Aside) && l.before.wait != w && !isWorded:
		return unrelated
	case w.isIn(l):
		return threaded + strength(min(1, len(l.Said.Topic))*is(isWorded))
	case l.asks():
		return w.questionIn(l, isWorded)
	case isWorded && (follows || !w.wantsThing || l.isHolding() || l.brings() || cues.Has(record.Answers) || w.sharesMuch(l)):
		if delay <= 7*day || w.passed <= 1 || l.brings() || w.sharesMuch(l) {
			return worded
		}
		return unrelated
	case !w.isBeside(l), w.isOtherPromise(l) && delay > hour:
		return unrelated
	}
	isBare := len(l.Said.Topic) == 0
	switch isForUs := cues.Has(record.Direct) || l.isCalling; {
	case follows && (l.isHolding() || cues.Has(record.Idle)):
		return next
	case l.brings():
		return w.deliveryIn(l, isForUs)
	case follows && (isForUs || delay <= day) && w.isAnsweredBy(l):
		return next
	case follows && !w.wantsThing && w.isSoonEnough(l, isForUs):
		return next
	case follows && w.wantsThing && !w.isHeld && (delay <= hour || delay <= day && (isBare || cues.Has(record.Refers))):
		return next
	case w.passed == 0 && !w.wantsThing && (cues.Has(record.Answers) || isBare && !cues.Has(record.Idle)) && !l.isHolding() && !l.answersAnother(w) && (isForUs || delay <= sessionGap):
		return hinted
	case w.passed == 0 && l.isHolding() && !l.answersAnother(w) && delay <= day, w.passed == 0 && l.isCalling && !cues.Has(record.Direct) && delay <= day:
		return hinted
	}
	return unrelated
}

// deliveryIn weighs a line that brings something, and has none of the wait's words.
func (w *wait) deliveryIn(l *line, isForUs bool) strength {
	delay, saysSo := l.Unix-w.last.Unix, l.Chat.Has(record.Brings)
	switch follows := w.follows(l); {
	case follows && (delay <= sessionGap || w.isThanked(l) && isForUs || saysSo && (l.namesNothing() || isForUs && delay <= day)):
		return next
	case saysSo && l.namesNothing() && (w.wantsThing && isForUs || w.passed == 0) && !l.answersAnother(w):
		return hinted
	}
	return unrelated
}

func is(b bool) int {
	if b {
		return 1
	}
	return 0
}

// isHandedOnBy reports a debtor's line that puts the request to someone else.
func (w *wait) isHandedOnBy(l *line) bool {
	return !w.isPromise && l.isCalling && l.asks() && !l.Chat.Has(record.Aside) && !among(l.to, w.creditors[0]) &&
		(w.isIn(l) || w.follows(l) && (shares(l.Said.Topic, w.topic) || l.Chat.Has(record.Refers)))
}

// isThanked reports whether the next thing said is a creditor's thanks.
func (w *wait) isThanked(l *line) bool {
	const few = 2 // words
	reply := l.reply
	return reply != nil && among(w.creditors, reply.From) && reply.Unix-l.Unix <= day && len(reply.Said.Topic) <= few && !reply.asks() &&
		(reply.Chat.Has(record.Thanks|record.Received) || reply.Said.Stance&signals.Assenting != 0 && len(l.Said.Topic) <= 2*few)
}

// isAnsweredBy reports whether a line that comes next has the form of the answer.
func (w *wait) isAnsweredBy(l *line) bool {
	const few = 2 // words
	return l.Chat.Has(record.Sorry) || w.isThanked(l) && !w.wantsThing || l.Chat.Has(record.Figure) && len(l.Said.Topic) <= few ||
		l.Chat.Has(record.Answers) && (!w.wantsThing || !w.isHeld || l.chasedJustNow(w))
}

// isSoonEnough reports whether a line that shows no sign of answering is the answer, for coming next.
func (w *wait) isSoonEnough(l *line, isForUs bool) bool {
	limit := int64(2 * hour)
	switch {
	case w.isHeld && !l.chasedJustNow(w):
		limit = hour
	case isForUs:
		limit = 8 * hour
	}
	if l.Chat.Has(record.Figure|record.Refers) || l.Said.Length <= brief {
		limit = max(limit*3, day)
	}
	return l.Unix-w.last.Unix <= limit
}

func (l *line) chasedJustNow(w *wait) bool { return among(w.creditors, w.last.From) && w.last.asks() }

// answersAnother reports a line that comes right after someone's question on another matter.
func (l *line) answersAnother(w *wait) bool {
	other := l.lane.last
	if other != nil && other.From.is(l.From) {
		other = l.lane.other
	}
	return other != nil && other.place > w.last.place && other.asks() && l.before == nil
}

func (l *line) brings() bool {
	return l.Said.HasFile || !l.isHolding() && !l.asks() && !l.Chat.Has(record.Unfinished) && (l.Chat.Has(record.Brings) || l.Said.Odds[model.Delivers] > 0)
}

// acknowledges reports "got the deck, thanks".
func (l *line) acknowledges() bool {
	return !l.asks() && !l.Chat.Has(record.Unfinished) && (l.Chat.Has(record.Received) || l.Said.Odds[model.Delivers] > 0)
}

// isReceivedIn reports a creditor's word that the thing has come. Right after a
// "will do", a "got it" means only that.
func (w *wait) isReceivedIn(l *line) bool {
	const while = 30 * minute
	if shares(l.Said.Topic, w.topic) {
		return l.acknowledges() && (w.isPromise || l.Chat.Has(record.Received)) && l.Unix-w.last.Unix > burstGap
	}
	return w.wantsThing && l.Chat.Has(record.Received) && !l.asks() && len(l.Said.Topic) <= 1 && w.follows(l) && l.Unix-w.last.Unix > while &&
		(l.Chat.Has(record.Thanks) || l.Said.Length > brief/2) && l.Unix-l.lane.last.Unix > while
}

// namesNothing reports "here you go", or a file with no words.
func (l *line) namesNothing() bool {
	if l.Said.HasFile {
		return l.Chat.Has(record.Brings) && l.Said.Length <= brief && (l.before == nil || l.before.wait != nil || l.before.Chat.Has(record.Idle|record.Brings))
	}
	return len(l.Said.Topic) <= 1 || l.Said.Length <= brief
}

func (w *wait) sharesMuch(l *line) bool {
	first := slices.IndexFunc(l.Said.Topic, func(word record.Word) bool { return slices.Contains(w.topic, word) })
	return first >= 0 && (len(l.Said.Topic) <= 2 || shares(l.Said.Topic[first+1:], w.topic))
}

// questionIn tells a question back, or an answer that asks too, from a new request.
func (w *wait) questionIn(l *line, isWorded bool) strength {
	cues, delay := l.Chat, l.Unix-w.last.Unix
	isNew := cues.Has(record.WantsThing) && !cues.Has(record.Refers|record.Clarifies) || l.Said.Odds[model.SmallTalk] > 1
	switch follows := w.follows(l); {
	case isWorded && (follows || cues.Has(record.Clarifies|record.Answers|record.Brings) && w.passed <= 1):
		return worded
	case !follows, l.chases():
	case l.Said.HasFile, l.Said.AsksThroughout < 0 && cues.Has(record.Answers|record.Brings), cues.Has(record.Clarifies|record.Refers) && delay <= day:
		return next
	case !isNew && delay <= hour && (!w.isHeld || l.InBurst):
		return next
	}
	return unrelated
}

// keepingIn weighs a line of someone who has promised.
func (w *wait) keepingIn(l *line, isWorded bool) strength {
	switch {
	case l.asks() && !l.brings(), w.isOtherPromise(l):
	case isWorded && (l.brings() || l.promises(maybePromise) || l.Said.Odds[model.CallsOff] > 0):
		return worded
	case w.isIn(l) && l.brings(), isWorded && w.isReportedBy(l):
		return worded
	case l.brings() && l.namesNothing() && w.isBeside(l) && (w.passed == 0 || l.Chat.Has(record.Direct)):
		return hinted
	case w.follows(l) && (l.isHolding() || l.promises(maybePromise) || l.Said.Odds[model.CallsOff] > 0 || l.Said.HasFile && l.Chat.Has(record.Brings)):
		return hinted
	}
	return unrelated
}

// isReportedBy reports "the badge is active again", of a promise to do something.
func (w *wait) isReportedBy(l *line) bool {
	return !w.first.Chat.Has(record.WantsThing) && w.sharesMuch(l) && l.Said.Stance == signals.Substantive && !l.mayOpen() &&
		!l.Chat.Has(record.Unfinished|record.Sorry) && l.Unix-w.first.Unix > burstGap
}

// chases reports a line that asks again, and for nothing new.
func (l *line) chases() bool { return l.Said.Stance&signals.Nudging != 0 || l.Chat.Has(record.Chases) }

// pursuitIn weighs a line of someone who waits.
func (w *wait) pursuitIn(l *line) strength {
	cues, delay := l.Chat, l.Unix-w.last.Unix
	isWorded, withdraws := shares(l.Said.Topic, w.topic), l.Said.Stance&signals.Withdrawing != 0
	sameTurn := l.before != nil && l.before.wait == w
	switch {
	case l.isCalling && !slices.ContainsFunc(w.debtors, func(p *Person) bool { return among(l.to, p) }) && !withdraws, l.isToRoom() && !cues.Has(record.Direct) && !withdraws:
	case w.isPromise && l.asks() && !l.chases() && !(isWorded && w.sharesMuch(l) && !cues.Has(record.WantsThing) && delay > hour):
	case w.isReceivedIn(l):
		return hinted + strength(is(isWorded))
	case l.asks() && !l.chases() && !isWorded && len(l.Said.Topic) > 1 && !cues.Has(record.Refers) && (!sameTurn || l.isParent || l.before.isParent):
		// another matter
	case isWorded && (withdraws || l.chases() || l.asks() && w.sharesMuch(l)):
		return worded + strength(is(w.isIn(l)))
	case w.isIn(l) && (!l.asks() || l.chases() || !cues.Has(record.Aside)) && !(w.isPromise && l.asks() && !l.chases()):
		return worded
	case l.promises(0):
	case sameTurn && !w.isPromise && (l.asks() || !cues.Has(record.Aside)):
		return next
	case !w.isBeside(l):
	case withdraws && w.isPromise && l.Said.Odds[model.CallsOff] < 0:
	case withdraws:
		return hinted + strength(is(w.follows(l)))*strength(is(w.passed == 0)) - strength(is(w.passed > 1 && delay > day && !l.namesNothing()))
	case l.chases() && !l.namesAnotherMatter(), l.asks() && (len(l.Said.Topic) == 0 || l.namesNothing() && cues.Has(record.Refers)) && !cues.Has(record.Aside):
		return hinted + strength(is(w.follows(l)))
	case w.follows(l) && !w.isPromise && delay <= hour && (cues.Has(record.Direct) || l.isCalling || !l.asks()) && (!l.asks() || !w.isHeld && !cues.Has(record.Aside)):
		return hinted
	}
	return unrelated
}

// namesAnotherMatter reports "any news on the visa?", given that it shares no word with a wait.
func (l *line) namesAnotherMatter() bool {
	const chineseWords = 5 // pairs of characters, which overlap
	text := strings.ToLower(l.Said.Excerpt)
	return !l.Chat.Has(record.Refers) && len(l.Said.Topic) > 0 && (strings.Contains(text, " on the ") || strings.Contains(text, " about the ")) ||
		len(l.Said.Topic) >= chineseWords && l.Said.Stance&signals.Nudging == 0
}

// helpIn weighs a line of someone who was not asked, and may answer all the same.
func (w *wait) helpIn(l *line) strength {
	isFor := l.isCalling && among(l.to, w.creditors[0])
	if w.isPromise || l.asks() || l.Said.Stance&signals.Substantive == 0 || l.Chat.Has(record.Idle|record.Seconds|record.Aside) || l.isCalling && !isFor {
		return unrelated
	}
	isWorded, looksLikeAnswer := shares(l.Said.Topic, w.topic), l.Chat.Has(record.Answers|record.Figure) || l.brings()
	switch {
	case w.isIn(l) && (isFor || looksLikeAnswer || isWorded && !w.wantsThing),
		isWorded && looksLikeAnswer && (isFor || w.follows(l) && l.Unix-w.last.Unix <= sessionGap),
		looksLikeAnswer && w.follows(l) && (isFor || l.Chat.Has(record.Answers) && len(l.Said.Topic) <= 1 && l.Chat.Has(record.Figure) && l.Unix-w.last.Unix <= hour),
		(w.isIn(l) || w.follows(l)) && w.isThanked(l) && l.reply.Chat.Has(record.Thanks) && (isWorded || looksLikeAnswer || w.isIn(l)):
		return hinted
	}
	return unrelated
}
