package mailbox

import (
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/internal/model"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// address finds whom a line is for, as far as it and its burst say (rule 26).
func (c *channel) address(l *line) {
	if l.to = l.To(); len(l.to) == 0 && !l.Chat.Has(record.Direct) {
		l.to = c.namedIn(l)
	}
	if l.isCalling = len(l.to) > 0; l.isCalling || l.isToRoom() {
		return
	}
	// "Is the van booked?" may be followed by a bare "@Lee".
	for next, n := l.after, 0; next != nil && n < lookAhead; next, n = next.after, n+1 {
		if len(next.To()) > 0 && (next.Chat.Has(record.Idle) || len(next.Said.Topic) == 0) {
			l.to, l.isCalling = next.To(), true
			return
		}
	}
	if before := l.before; before != nil && (before.isCalling || l.thread != "") && !l.Chat.Has(record.Aside) {
		l.to, l.isCalling = before.to, before.isCalling
	}
}

// weighWeakRequest takes a wording that falls just short for a request, if it mentions
// someone in a channel or is met with "let me check".
func (l *line) weighWeakRequest() {
	if len(l.Said.Requests) == 0 || l.Said.Requests[0].Score != signals.DefaultThreshold-1 || l.Said.Odds[model.Waits] < weakestWait || l.isHolding() && l.promises(0) {
		return
	}
	reply := l.reply
	isHeld := reply != nil && !reply.From.is(l.From) && reply.Unix-l.Unix <= sessionGap && reply.isHolding() && reply.Said.Odds[model.Holds] > sureHolding
	if isHeld || len(l.To()) > 0 && !l.Chat.Has(record.Direct) && l.Said.Odds[model.Waits] > 0 {
		said := *l.Said
		said.Requests = slices.Clone(said.Requests)
		said.Requests[0].Score++
		l.Said, l.Promoted = &said, true
	}
}

// lookAhead is how many further lines of a burst can change what one means.
const lookAhead = 4

func (l *line) isToRoom() bool { return l.Chat.Has(record.Everyone) && !l.isPointed() }

// namedIn finds those whom a request calls by name, without a mention.
func (c *channel) namedIn(l *line) (named []*Person) {
	for _, sentences := range [...][]record.Request{l.Said.Requests, l.Said.Promises} {
		if len(sentences) == 0 {
			continue
		}
		for _, name := range sentences[0].Addressees {
			for _, p := range slices.Backward(c.speakers) {
				if !p.is(l.From) && !among(named, p) && signals.Refers(name, p.Address) {
					named = append(named, p)
					break
				}
			}
		}
	}
	return named
}

// answered is the one to whom a reply in a thread speaks, when it names nobody.
func (l *line) answered() []*Person {
	lane, previous := l.lane, l.previousTurn()
	parent := lane.parent
	if parent != nil && parent.Said == nil {
		parent = nil
	}
	var starter []*Person
	if parent != nil {
		starter = []*Person{parent.From}
	} else if cc := l.Recipients()[len(l.To()):]; lane.parent == nil && len(cc) > 0 {
		starter = cc[:1]
	}
	isStarter := among(starter, l.From)
	switch {
	case previous == nil && isStarter && parent != nil:
		return parent.to
	case previous == nil && isStarter:
		return nil
	case previous == nil:
		return starter
	case isStarter, starter == nil, among(previous.to, l.From):
	case parent != nil && shares(l.Said.Topic, previous.Said.Topic) && !shares(l.Said.Topic, parent.Said.Topic):
	case parent != nil && parent.asks() && !previous.asks() && !previous.Chat.Has(record.Idle|record.Seconds) && l.Chat.Has(record.Refers):
	default:
		return starter
	}
	return []*Person{previous.From}
}

// setRecipients leaves a message with only those whom it is for, and those who assent.
func (l *line) setRecipients() {
	assents := l.Assents()
	if slices.Equal(l.to, l.To()) && len(l.to) == len(l.Recipients()) {
		return
	}
	l.people = slices.Concat(l.to, assents)
	l.ends = [...]uint16{uint16(len(l.to)), uint16(len(l.to)), uint16(len(l.to))}
}

// quoteBurst gives a request of the owner's concern the lines around it, as "was it
// paid?" says little alone. It reports whether it has.
func (l *line) quoteBurst(said *record.Said) bool {
	const room = 240 // characters, by the contract
	if len(said.Requests) == 0 || l.before == nil && l.after == nil || !l.concernsOwner() {
		return false
	}
	parts := []string{said.Requests[0].Snippet}
	size := utf8.RuneCountInString(parts[0])
	fits := func(other *line) bool {
		size += len(" / ") + utf8.RuneCountInString(other.Said.Excerpt)
		return size <= room
	}
	for before := l.before; before != nil && fits(before); before = before.before {
		parts = slices.Insert(parts, 0, before.Said.Excerpt)
	}
	for after := l.after; after != nil && fits(after); after = after.after {
		parts = append(parts, after.Said.Excerpt)
	}
	said.Requests = slices.Clone(said.Requests)
	said.Requests[0].Snippet = strings.Join(parts, " / ")
	return true
}

func (l *line) concernsOwner() bool {
	return l.From.Mine || slices.ContainsFunc(l.to, func(p *Person) bool { return p.Mine })
}

func (p *Person) is(other *Person) bool {
	return p == other || p.Handle == other.Handle || p.Mine && other.Mine
}

func among(people []*Person, p *Person) bool { return slices.ContainsFunc(people, p.is) }
