// Package mailbox reduces messages to compact records as they stream past, and
// then makes one mailbox of them: copies merged, the owner known, the threads
// found (rules 1 to 7). It opens no file and reads no clock.
package mailbox

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"time"

	"openloops/internal/base/subject"
	"openloops/parser"
	"openloops/signals"
	"openloops/thread"
)

// Message is what is kept of one message. None of it depends on who the owner
// is, since that may be known only at the end.
type Message struct {
	Location parser.Location
	ID       string
	Subject  string
	From     *Person
	// Said is nil for automated mail.
	Said *Said

	node thread.Node
	unix int64
	// digest covers the recipients, subject and text.
	digest uint64
	// people holds To, Cc, Bcc and Reply-To, with the end of each of the first three.
	people []*Person
	// nextCopy chains the other copies.
	nextCopy *Message
	ends     [3]uint16

	Automation signals.Automation
	Kind       subject.Kind
	// List is set on mail that came through a mailing list or group address.
	List bool
	// Junk is set when every copy is in Spam or Trash.
	Junk bool
	// filedSent is set when any copy is filed as sent.
	filedSent bool
	// twin is set when an earlier message has the same sender, time, To and subject.
	twin bool
}

// Said is what a person's own text does.
type Said struct {
	// Excerpt is the start of the text after the greeting.
	Excerpt string
	// Requests has the best request to each set of addressees, the best of all first.
	Requests []Request
	Promise  *signals.Deadline
	Stance   signals.Stance
	// OnlyAsks is set when the message holds nothing but requests.
	OnlyAsks bool
}

// Request is a sentence that asks for something.
type Request struct {
	Sentence   string
	Snippet    string
	Score      int
	Reasons    []string
	Addressees []string
	Deadline   *signals.Deadline
	InSubject  bool
	// Kind covers all the message's requests to these addressees.
	Kind signals.Kind
}

// At is the message's date in UTC.
func (m *Message) At() time.Time { return time.Unix(m.unix, 0).UTC() }

// To returns the direct recipients.
func (m *Message) To() []*Person { return m.people[:m.ends[0]] }

// Recipients returns To, Cc and Bcc.
func (m *Message) Recipients() []*Person { return m.people[:m.ends[2]] }

// ReplyTo returns where the sender wants answers, if they said.
func (m *Message) ReplyTo() []*Person { return m.people[m.ends[2]:] }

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
// must never change.
func (m *Message) Key() string {
	to := make([]string, len(m.To()))
	for i, who := range m.To() {
		to[i] = who.spelling()
	}
	slices.Sort(to)
	text := []byte(strings.Join([]string{
		m.From.spelling(),
		strconv.FormatInt(m.unix, 10),
		strings.Join(slices.Compact(to), ","),
		strings.Join(strings.Fields(m.Subject), ""), // exporters fold subjects differently
	}, "\x1f"))
	if m.twin {
		text = binary.BigEndian.AppendUint64(text, m.digest)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}
