package mailbox

import (
	"cmp"
	"slices"

	"openloops/internal/base/links"
)

// line is a message in its channel.
type line struct {
	*Message
	// thread is the timestamp of its parent, on a reply.
	ts, thread string
	lane       *lane
	// before and after are its neighbours in a burst.
	before, after *line
	// reply is the first line in its thread by someone else, or else the next turn in its lane.
	reply    *line
	isParent bool
	// to is whom it is for, and isCalling is set when it says so itself.
	to        []*Person
	isCalling bool
	talk      *talk
	// wait is the one that it opened or bore on, if any.
	wait *wait
	// place is its position in the channel, and turn that of its turn in its lane.
	place, turn int
}

// lane is the top level of a channel, or one thread.
type lane struct {
	// parent is nil at the top, and where the export lacks it.
	parent *line
	// last is the latest line by a person, and other the latest by someone else than its writer.
	last, other *line
	// said is the latest that is not idle, or bore on a wait.
	said *line
	talk *talk
}

// linesOf puts a channel's messages in order, and finds their threads and bursts.
func linesOf(messages []*Message) []line {
	lines, lanes := make([]line, len(messages)), map[string]*lane{}
	slices.SortStableFunc(messages, func(a, b *Message) int {
		if a.Unix != b.Unix {
			return cmp.Compare(a.Unix, b.Unix)
		}
		return cmp.Compare(a.ID, b.ID) // the microseconds
	})
	for i, m := range messages {
		l := &lines[i]
		_, l.ts, l.thread = links.SplitChatID(m.ID)
		if lanes[l.thread] == nil {
			lanes[l.thread] = &lane{}
		}
		if l.Message, l.place, l.lane = m, i, lanes[l.thread]; m.Said == nil {
			continue
		}
		if last := l.lane.last; last != nil {
			if l.turn = last.turn + 1; last.From.is(m.From) && m.Unix-last.Unix <= burstGap {
				l.before, last.after, l.turn, m.InBurst = last, l, last.turn, true
			}
		}
		l.lane.last = l
	}
	for i := range lines {
		if thread := lanes[lines[i].ts]; thread != nil && lines[i].thread == "" {
			thread.parent, lines[i].isParent = &lines[i], true
		}
	}
	findReplies(lines)
	for _, lane := range lanes {
		lane.last, lane.other = nil, nil
	}
	return lines
}

func findReplies(lines []line) {
	for i := range slices.Backward(lines) {
		l := &lines[i]
		if l.Said == nil {
			continue
		}
		if l.after != nil {
			l.reply = cmp.Or(l.reply, l.after.reply)
		} else {
			l.reply = cmp.Or(l.reply, l.lane.other)
		}
		if parent := l.lane.parent; parent != nil && !parent.From.is(l.From) {
			parent.reply = l
		}
		l.lane.other = l
	}
}

// previousTurn is the latest line in its lane by someone else.
func (l *line) previousTurn() *line {
	if last := l.lane.last; last != nil && !last.From.is(l.From) {
		return last
	}
	return l.lane.other
}
