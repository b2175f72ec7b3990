package mailbox

import (
	"strings"

	"openloops/internal/model"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// pursuitIn weighs a line of someone who waits (rule 28).
func (w *wait) pursuitIn(l *line) strength {
	isWorded := w.isNamedIn(l)
	switch {
	case (l.callsOthersThan(w.debtors) || l.isToRoom()) && !l.withdraws():
		return unrelated
	case w.isReceivedIn(l):
		return max(hinted, next.when(isWorded))
	case l.asks() && !l.chases() && w.isOtherRequest(l):
		return unrelated
	case isWorded && (l.withdraws() || l.chases() || l.asks() && w.isSubjectOf(l)):
		return max(worded, threaded.when(w.isIn(l)))
	case w.isIn(l) && (!l.asks() || l.chases() || !l.Chat.Has(record.Aside) && !w.isPromise):
		return worded
	case l.promises(0):
		return unrelated
	case w.isContinuedBy(l) && !w.isPromise && (l.asks() || !l.Chat.Has(record.Aside)):
		return next
	case !w.isBeside(l):
		return unrelated
	case l.withdraws() || l.isBareNudge():
		return max(hinted, next.when(w.follows(l))).when(!l.withdraws() || w.mayBeWithdrawnBy(l))
	}
	addsToIt := !l.asks() || l.isPointed() && !w.isHeld && !w.isPromise && !l.Chat.Has(record.Aside)
	return hinted.when(w.follows(l) && w.delay(l) <= hour && addsToIt)
}

func (w *wait) isContinuedBy(l *line) bool { return l.before != nil && l.before.wait == w }

// isOtherRequest reports whether a line that asks is on another matter. Within a burst
// it is only when one of the two gets a thread of its own.
func (w *wait) isOtherRequest(l *line) bool {
	if w.isPromise {
		return !w.isSubjectOf(l) || l.Chat.Has(record.WantsThing) || w.delay(l) <= hour
	}
	return !w.isNamedIn(l) && len(l.Said.Topic) > 1 && !l.Chat.Has(record.Refers) && (!w.isContinuedBy(l) || l.isParent || l.before.isParent)
}

// mayBeWithdrawnBy reports whether a "never mind" that has none of the wait's words can mean it.
func (w *wait) mayBeWithdrawnBy(l *line) bool {
	return (!w.isPromise || l.callsOff()) && (w.passed <= 1 || w.delay(l) <= day || l.namesNothing())
}

// isBareNudge reports a line that asks again and does not say for what, as "any news on the visa?" does.
func (l *line) isBareNudge() bool {
	const chineseWords = 5 // pairs of characters, which overlap
	const bare = 15        // bytes; a longer question can be a new one, in common words
	topic, refers := l.Said.Topic, l.Chat.Has(record.Refers)
	if !l.chases() {
		return l.asks() && (len(topic) == 0 && l.Said.Length <= bare || refers && l.namesNothing()) && !l.Chat.Has(record.Aside)
	}
	text := strings.ToLower(l.Said.Excerpt)
	namesMatter := !refers && len(topic) > 0 && (strings.Contains(text, " on the ") || strings.Contains(text, " about the "))
	return !namesMatter && (len(topic) < chineseWords || l.Said.Stance&signals.Nudging != 0)
}

// isReceivedIn reports a creditor's word that the thing has come. Right after a
// "will do", a "got it" means only that.
func (w *wait) isReceivedIn(l *line) bool {
	const while = 30 * minute
	saysSo := l.Chat.Has(record.Received)
	switch {
	case l.asks(), l.Chat.Has(record.Unfinished):
		return false
	case w.isNamedIn(l):
		return (saysSo || w.isPromise && l.Said.Odds[model.Delivers] > 0) && w.delay(l) > burstGap
	}
	return saysSo && w.wantsThing && len(l.Said.Topic) <= 1 && (l.Chat.Has(record.Thanks) || l.Said.Length > brief/2) &&
		w.follows(l) && l.Unix-l.lane.last.Unix > while && w.delay(l) > while
}
