package mailbox

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"openloops/internal/base/links"
	"openloops/internal/pipeline/record"
)

// A channel is one stream of many matters, with no header to say what a line answers
// or whom it is for. This file cuts it into conversations that read as mail threads
// do (rules 25 to 29), and leaves it to package loops to decide them.

const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour

	// burstGap is the longest pause within one turn, and sessionGap within one stretch of talk.
	burstGap   = 11 * minute
	sessionGap = 4 * hour
)

// talk is one conversation.
type talk struct {
	lines []*line
	// open counts its waits, and latest is when it was last added to.
	open   int
	latest int64
	// into is set once it has become part of another.
	into *talk
}

func (t *talk) whole() *talk {
	for t.into != nil {
		t = t.into
	}
	return t
}

// absorb joins two conversations that one line answers.
func (t *talk) absorb(other *talk) {
	if t, other = t.whole(), other.whole(); t == other {
		return
	} else if len(t.lines) < len(other.lines) {
		t, other = other, t
	}
	t.lines, t.open, t.latest = append(t.lines, other.lines...), t.open+other.open, max(t.latest, other.latest)
	other.lines, other.into = nil, t
}

// channel is the state of one pass over a channel.
type channel struct {
	talks []*talk
	// waits are the owner's and others', the oldest first.
	waits [2][]*wait
	// speakers are the owner and the latest people to write.
	speakers []*Person
}

// converse returns the conversations of all the chat, each in reading order. It
// sets who each line is to.
func converse(messages []*Message, owner []*Person) (talks [][]*Message) {
	var channels [][]*Message
	numbers := map[string]int{}
	for _, m := range messages {
		if !m.IsChat() {
			continue
		}
		id, _, _ := links.SplitChatID(m.ID)
		if _, known := numbers[id]; !known {
			numbers[id], channels = len(channels), append(channels, nil)
		}
		channels[numbers[id]] = append(channels[numbers[id]], m)
	}
	found := make([][][]*Message, len(channels))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for n, messages := range channels {
		group.Go(func() error {
			c := channel{speakers: slices.Clone(owner)}
			lines := linesOf(messages)
			for i := range lines {
				c.take(&lines[i])
			}
			found[n] = c.layOut(messages[:0])
			return nil
		})
	}
	_ = group.Wait() // none fails
	talks = slices.Concat(found...)
	slices.SortStableFunc(talks, func(a, b []*Message) int { return cmp.Compare(a[0].Unix, b[0].Unix) })
	return talks
}

// layOut returns the conversations, as parts of room.
func (c *channel) layOut(room []*Message) (talks [][]*Message) {
	for _, t := range c.talks {
		slices.SortFunc(t.lines, func(a, b *line) int { return a.place - b.place })
		start := len(room)
		for _, l := range t.lines {
			room = append(room, l.Message)
		}
		if t.into == nil {
			talks = append(talks, slices.Clip(room[start:]))
		}
	}
	return talks
}

// take puts the next line in its conversation.
func (c *channel) take(l *line) {
	if l.Said == nil {
		c.join(l, c.current(l))
		return
	}
	c.address(l)
	l.weighWeakRequest()
	said := *l.Said // the record's is never changed, and few lines need their own
	if bonds := c.bondsOf(l); len(bonds) > 0 {
		c.bear(l, bonds, &said)
	} else {
		c.begin(l, &said)
	}
	c.expect(l, &said)
	if l.quoteBurst(&said) || said.Stance != l.Said.Stance || len(said.Requests) != len(l.Said.Requests) {
		l.Said = new(said)
	}
	l.setRecipients()
	c.heard(l)
}

// current is the conversation that a lane is in, or nil after a silence.
func (c *channel) current(l *line) *talk {
	switch lane := l.lane; {
	case lane.talk != nil && (l.thread != "" || l.Unix-lane.talk.whole().latest <= sessionGap):
		return lane.talk.whole()
	case lane.parent != nil && lane.parent.talk != nil:
		return lane.parent.talk.whole()
	}
	return nil
}

// begin places a line that bears on nothing open. It must not seem to, so it is
// either kept apart or, in a thread, left with no stance.
func (c *channel) begin(l *line, said *record.Said) {
	const longest = 200 // lines, for talk that never pauses
	if len(l.to) == 0 && l.thread != "" && !l.isToRoom() {
		l.to = l.answered()
	}
	t := c.current(l)
	switch {
	case t == nil:
	case t.open > 0 && l.thread != "" && !l.mayOpen():
		said.Stance, said.Requests = 0, nil
		l.people, l.assents = l.Recipients(), 0
	case t.open > 0, l.thread == "" && len(t.lines) >= longest:
		t = nil
	case l.thread == "" && l.before == nil && l.mayOpen() && len(l.to) > 0 && !l.Chat.Has(record.Refers|record.Chases):
		t = nil // a new matter
	}
	c.join(l, t)
}

func (c *channel) join(l *line, t *talk) {
	if t == nil {
		t = &talk{}
		c.talks = append(c.talks, t)
	}
	t = t.whole()
	t.lines, t.latest, l.talk, l.lane.talk = append(t.lines, l), l.Unix, t, t
}

func (c *channel) heard(l *line) {
	const mostSpeakers = 32
	lane := l.lane
	if lane.last != nil && !lane.last.From.is(l.From) {
		lane.other = lane.last
	}
	if lane.last = l; l.wait != nil || !l.Chat.Has(record.Idle) {
		lane.said = l
	}
	if !l.From.Mine && !slices.Contains(c.speakers, l.From) {
		if c.speakers = append(c.speakers, l.From); len(c.speakers) > mostSpeakers {
			oldest := slices.IndexFunc(c.speakers, func(p *Person) bool { return !p.Mine })
			c.speakers = slices.Delete(c.speakers, oldest, oldest+1)
		}
	}
}

// MayAnswer reports whether a message is worth weighing as the answer to an earlier one.
// Most chat is not, and what keeps a promise or withdraws a request in its own channel has been found already.
func (m *Message) MayAnswer(earlier *Message, isPromise bool) bool {
	if !m.IsChat() {
		return true
	}
	here, _, _ := links.SplitChatID(m.ID)
	there, _, _ := links.SplitChatID(earlier.ID)
	if earlier.IsChat() && here == there && (isPromise || m.From.is(earlier.From)) || m.Chat.Has(record.Idle|record.Unfinished) {
		return false
	}
	return shares(m.Said.Topic, earlier.Said.Topic) || m.Chat.Has(record.Brings) && !m.IsOverheard()
}

// IsOverheard reports a line of chat that is neither from the owner nor for them.
func (m *Message) IsOverheard() bool {
	return m.IsChat() && !m.From.Mine && !slices.ContainsFunc(m.To(), func(p *Person) bool { return p.Mine })
}
