package mailbox

import (
	"openloops/internal/model"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// replyIn weighs a line of someone who is waited on (rule 27).
func (w *wait) replyIn(l *line) strength {
	switch {
	case w.isHandedOnBy(l):
		return next
	case l.callsOthersThan(w.creditors), l.isToRoom() && l.asks():
		return unrelated
	case w.isPromise:
		return w.keepingIn(l)
	case w.isLeftBy(l):
		return unrelated
	case w.isIn(l):
		return threaded
	case l.asks():
		return w.questionIn(l)
	case w.isNamedIn(l) && w.isMeantBy(l):
		return worded
	case !w.isBeside(l), w.isOtherPromise(l) && w.delay(l) > hour:
		return unrelated
	case l.brings():
		return w.deliveryIn(l)
	case w.follows(l) && w.isAnsweredNextBy(l):
		return next
	}
	return hinted.when(w.passed == 0 && w.isAnsweredLaterBy(l))
}

// isHandedOnBy reports a debtor's line that puts the request to someone else.
func (w *wait) isHandedOnBy(l *line) bool {
	return !w.isPromise && l.asks() && l.callsOthersThan(w.creditors) && !l.Chat.Has(record.Aside) &&
		(w.isIn(l) || w.follows(l) && (w.isNamedIn(l) || l.Chat.Has(record.Refers)))
}

// isLeftBy reports a "by the way", in the line or just before it.
func (w *wait) isLeftBy(l *line) bool {
	if w.isNamedIn(l) {
		return l.Chat.Has(record.Aside) && l.asks()
	}
	return l.Chat.Has(record.Aside) || l.before != nil && l.before.Chat.Has(record.Aside) && l.before.wait != w
}

// isMeantBy reports whether a line that has a word of the wait's has it by more than chance.
func (w *wait) isMeantBy(l *line) bool {
	if l.brings() || w.isSubjectOf(l) {
		return true
	}
	isFresh := w.delay(l) <= 7*day || w.passed <= 1
	return isFresh && (w.follows(l) || !w.wantsThing || l.isHolding() || l.Chat.Has(record.Answers))
}

// isPointed reports a line that is known to be for its readers, as few in a channel are.
func (l *line) isPointed() bool { return l.isCalling || l.Chat.Has(record.Direct) }

// deliveryIn weighs a line that brings something, and has none of the wait's words.
func (w *wait) deliveryIn(l *line) strength {
	saysSo, delay := l.Chat.Has(record.Brings), w.delay(l)
	if w.follows(l) && (delay <= sessionGap || saysSo && l.namesNothing() || l.isPointed() && (w.isThanked(l) || saysSo && delay <= day)) {
		return next
	}
	return hinted.when(saysSo && l.namesNothing() && (w.wantsThing && l.isPointed() || w.passed == 0) && !l.answersAnother(w))
}

// isAnsweredNextBy reports whether the line that comes next is the reply. The less it
// looks like one, the sooner it must come.
func (w *wait) isAnsweredNextBy(l *line) bool {
	cues, delay := l.Chat, w.delay(l)
	// After "will do", the next line may be about anything, unless the asker has just chased.
	isDue := !w.isHeld || among(w.creditors, w.last.From) && w.last.asks()
	hasForm := cues.Has(record.Sorry) || cues.Has(record.Figure) && len(l.Said.Topic) <= fewWords ||
		cues.Has(record.Answers) && (!w.wantsThing || isDue) || !w.wantsThing && w.isThanked(l)
	switch {
	case l.isHolding(), cues.Has(record.Idle), hasForm && (l.isPointed() || delay <= day):
		return true
	case w.wantsThing:
		return !w.isHeld && (delay <= hour || delay <= day && (len(l.Said.Topic) == 0 || cues.Has(record.Refers)))
	case cues.Has(record.Figure|record.Refers) && len(l.Said.Topic) < 2*fewWords || l.Said.Length <= brief:
		return delay <= day
	case !isDue:
		return delay <= hour
	case l.isPointed():
		return delay <= 2*sessionGap
	}
	return delay <= sessionGap/2
}

// isAnsweredLaterBy is for a debtor's first turn, when others have spoken in between.
func (w *wait) isAnsweredLaterBy(l *line) bool {
	cues, delay := l.Chat, w.delay(l)
	switch {
	case l.isCalling && !cues.Has(record.Direct) && delay <= day:
		return true
	case l.answersAnother(w):
		return false
	case l.isHolding():
		return delay <= day
	}
	return !w.wantsThing && (cues.Has(record.Answers) || len(l.Said.Topic) == 0 && !cues.Has(record.Idle)) && (l.isPointed() || delay <= sessionGap)
}

// answersAnother reports a line that comes right after someone's question on another matter.
func (l *line) answersAnother(w *wait) bool {
	other := l.previousTurn()
	return other != nil && other.place > w.last.place && other.asks() && l.before == nil
}

// questionIn tells a question back, or an answer that asks too, from a new request.
func (w *wait) questionIn(l *line) strength {
	cues, delay := l.Chat, w.delay(l)
	switch follows := w.follows(l); {
	case w.isNamedIn(l) && (follows || cues.Has(record.Clarifies|record.Answers|record.Brings) && w.passed <= 1):
		return worded
	case !follows, l.chases():
		return unrelated
	case l.Said.HasFile, l.Said.AsksThroughout < 0 && cues.Has(record.Answers|record.Brings), cues.Has(record.Clarifies|record.Refers) && delay <= day:
		return next
	}
	isNew := cues.Has(record.WantsThing) || l.Said.Odds[model.SmallTalk] > 1
	return next.when(!isNew && delay <= hour && (!w.isHeld || l.InBurst))
}

// keepingIn weighs a line of someone who has promised.
func (w *wait) keepingIn(l *line) strength {
	movesIt := l.promises(maybePromise) || l.callsOff()
	switch {
	case l.asks() && !l.brings(), w.isOtherPromise(l):
		return unrelated
	case w.isNamedIn(l) && (l.brings() || movesIt || w.isReportedBy(l)), w.isIn(l) && l.brings():
		return worded
	case l.brings() && l.namesNothing() && w.isBeside(l) && (w.passed == 0 || l.Chat.Has(record.Direct)):
		return hinted
	}
	return hinted.when(w.follows(l) && (l.isHolding() || movesIt || l.brings() && l.Chat.Has(record.Brings) && (l.Said.HasFile || w.delay(l) <= 3*day) || w.isSpelledOutIn(l)))
}

// isReportedBy reports "the badge is active again", of a promise to do something.
func (w *wait) isReportedBy(l *line) bool {
	return !w.first.Chat.Has(record.WantsThing) && w.isSubjectOf(l) && l.Said.Stance == signals.Substantive && !l.mayOpen() && !l.callsOff() &&
		!l.Chat.Has(record.Unfinished|record.Sorry) && l.Unix-w.first.Unix > burstGap
}

// isSpelledOutIn reports figures, in place of a promised file, for which the other side gives thanks.
func (w *wait) isSpelledOutIn(l *line) bool {
	return l.Chat.Has(record.Figure) && l.Chat.Has(record.Answers) && l.Said.Stance == signals.Substantive && !l.mayOpen() &&
		w.delay(l) > burstGap && w.isThanked(l) && l.reply.Chat.Has(record.Thanks)
}

// isHelpedBy reports whether someone who was not asked answers all the same.
func (w *wait) isHelpedBy(l *line) bool {
	if w.isPromise || l.asks() || l.Said.Stance&signals.Substantive == 0 || l.Chat.Has(record.Idle|record.Seconds|record.Aside) || l.callsOthersThan(w.creditors) {
		return false
	}
	isWorded, hasForm := w.isNamedIn(l), l.Chat.Has(record.Answers|record.Figure) || l.brings()
	isThanked := w.isThanked(l) && l.reply.Chat.Has(record.Thanks)
	switch {
	case w.isIn(l):
		return l.isCalling || hasForm || isThanked || isWorded && !w.wantsThing
	case !w.follows(l):
		return l.isCalling && isWorded && hasForm
	}
	isFigure := l.Chat.Has(record.Answers) && l.Chat.Has(record.Figure) && len(l.Said.Topic) <= 1
	return isThanked && (isWorded || hasForm) || hasForm && (l.isCalling || isWorded && w.delay(l) <= sessionGap) || isFigure && w.delay(l) <= hour
}
