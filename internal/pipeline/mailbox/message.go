// Package mailbox makes one mailbox of records, as of an instant: copies merged,
// the owner known, the threads found (rules 1 to 7). It opens no file and reads no clock.
package mailbox

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/pipeline/record"
)

// Message is the best of the records of one message, with what its other copies add.
type Message struct {
	record.Facts
	// From is who wrote it.
	From *Person

	// sender is who the From header names, which may be a web form or a group.
	sender *Person
	// people holds To, Cc, Bcc and Reply-To, with the end of each of the first three.
	people []*Person
	// nextCopy chains the other copies.
	nextCopy *Message
	ends     [3]uint16
	// assents counts the people, after those, who reacted with an "OK".
	assents uint8

	// Junk is set when every copy is in Spam or Trash.
	Junk bool
	// InBurst is set on a line of chat that goes on from its writer's last.
	InBurst bool
	// Promoted is set on one whose request owes a point to the lines around it.
	Promoted bool
	Ending   Ending
	// filedSent is set when any copy is filed as sent.
	filedSent bool
	// twin is set when an earlier message has the same sender, time, To and subject.
	twin bool
}

// To returns the direct recipients.
func (m *Message) To() []*Person { return m.people[:m.ends[0]] }

// Recipients returns To, Cc and Bcc.
func (m *Message) Recipients() []*Person { return m.people[:m.ends[2]] }

// ReplyTo returns where the sender wants answers, if they said.
func (m *Message) ReplyTo() []*Person { return m.people[m.ends[2] : len(m.people)-int(m.assents)] }

// Assents returns those who reacted to a line of chat with a check mark or a thumbs-up.
func (m *Message) Assents() []*Person { return m.people[len(m.people)-int(m.assents):] }

// IsChat reports whether the message is from Slack.
func (m *Message) IsChat() bool { return m.Chat != 0 }

// CopyIDs returns the Message-IDs that only its other copies have.
func (m *Message) CopyIDs() []string {
	var ids []string
	for c := range m.Copies() {
		if c.ID != "" && !strings.EqualFold(c.ID, m.ID) {
			ids = append(ids, c.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Key names the message in any export: a hash of its sender, UTC second, sorted
// To addresses and subject. Loop IDs and stored decisions rest on it, so it
// must never change. A line of chat has an ID that is as lasting, and recipients that are not.
func (m *Message) Key() string {
	if m.IsChat() {
		return keyOf([]byte(m.ID))
	}
	to := each.Of(m.To(), (*Person).spelling)
	slices.Sort(to)
	text := []byte(strings.Join([]string{
		m.sender.spelling(),
		strconv.FormatInt(m.Unix, 10),
		strings.Join(slices.Compact(to), ","),
		strings.Join(strings.Fields(m.Subject), ""), // exporters fold subjects differently
	}, "\x1f"))
	if m.twin {
		text = binary.BigEndian.AppendUint64(text, m.Digest)
	}
	return keyOf(text)
}

func keyOf(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}
