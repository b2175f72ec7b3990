package mailbox

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"openloops/parser"
)

// Between returns the messages from one second to another, both included.
func (b *Mailbox) Between(from, to time.Time) []*Message {
	at := func(unix int64) int {
		i, _ := slices.BinarySearchFunc(b.Messages, unix, func(m *Message, unix int64) int { return cmp.Compare(m.Unix, unix) })
		return i
	}
	return b.Messages[at(from.Unix()):at(to.Unix()+1)]
}

// HasTwin reports whether another message has the same sender, second and subject.
func (b *Mailbox) HasTwin(m *Message) bool {
	const crowd = 64 // more in one second are a bulk mailing, or share a wrong clock
	second := b.Between(m.At(), m.At())
	return m.twin || len(second) <= crowd && slices.ContainsFunc(second, func(other *Message) bool {
		return other.twin && other.From.Handle == m.From.Handle && slices.Equal(strings.Fields(other.Subject), strings.Fields(m.Subject))
	})
}

// Uses reports whether any mail is from or to one of the owner's identities.
func (o *Owner) Uses(identity string) bool {
	return slices.ContainsFunc(o.Names, func(name parser.Address) bool { return name.Email == identity })
}
