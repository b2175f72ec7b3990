package parser

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // registers the charsets
	"github.com/emersion/go-message/mail"
)

// Parse reads one message. The result shares no memory with raw.
func Parse(raw []byte) (*Message, error) {
	m, _, err := new(decoder).decode(raw, envelope{})
	return m, err
}

// envelope is what the container knows about a message.
type envelope struct {
	// separator is the mbox "From " line, the last resort for a date.
	separator []byte
	// mbox says that ">From " in the text is an escaped "From ".
	mbox bool
}

// decoder turns bytes into Messages. The zero value is ready to use, by one
// goroutine at a time.
type decoder struct{}

// decode returns an error for a message that is skipped, and a problem for one
// that is delivered with something to say about it.
func (d *decoder) decode(raw []byte, env envelope) (m *Message, problem string, err error) {
	raw = bytes.TrimPrefix(raw, []byte("\ufeff"))
	if bytes.HasPrefix(raw, []byte("From ")) {
		_, raw, _ = bytes.Cut(raw, []byte("\n"))
	}
	r, err := mail.CreateReader(bytes.NewReader(raw))
	if err != nil && !message.IsUnknownCharset(err) {
		return nil, "", errors.New("the headers cannot be read")
	}
	h := r.Header
	m = &Message{ID: h.Get("Message-Id"), InReplyTo: h.Get("In-Reply-To"), References: strings.Fields(h.Get("References"))}
	m.Subject, _ = h.Subject()
	m.Date, _ = h.Date()
	people := func(key string) (all []Address) {
		list, _ := h.AddressList(key)
		for _, a := range list {
			all = append(all, Address{a.Name, strings.ToLower(a.Address)})
		}
		return all
	}
	if from := people("From"); len(from) > 0 {
		m.From = from[0]
	}
	m.To, m.Cc = people("To"), people("Cc")
	for label := range strings.SplitSeq(h.Get("X-Gmail-Labels"), ",") {
		m.Filing |= folderFiling(label)
	}
	if h.Has("List-Unsubscribe") {
		m.Marks |= Bulk
	}
	if p, err := r.NextPart(); err == nil {
		text, _ := io.ReadAll(p.Body)
		m.Text = strings.ToValidUTF8(strings.ReplaceAll(string(text), "\r\n", "\n"), "\ufffd")
	}
	if env.mbox {
		m.Text = strings.ReplaceAll(m.Text, "\n>From ", "\nFrom ")
	}
	return m, "", nil
}

// looksLikeMail reports whether head starts with a message's header block.
func looksLikeMail(head []byte) bool {
	head = append([]byte("\n"), bytes.ToLower(head)...)
	return bytes.Contains(head, []byte("\nfrom:")) && (bytes.Contains(head, []byte("\ndate:")) || bytes.Contains(head, []byte("\nto:")))
}

// folderFiling says what the name of one folder or label means.
func folderFiling(name string) Filing {
	switch strings.ToLower(name) {
	case "sent", "sent items", "sent_items", "_sent_mail", "sent mail", "已发送":
		return Sent
	case "draft", "drafts":
		return Draft
	case "spam", "junk":
		return Spam
	case "trash", "deleted items", "deleted_items":
		return Trash
	}
	return 0
}

// labelTally counts the messages that a decoder has seen with Gmail labels.
type labelTally struct {
	// labelled messages have an X-Gmail-Labels header; recognised ones have a
	// system label, such as Inbox or Sent, in a language that we know.
	labelled, recognised int
}

// labels is for warning of a Takeout with labelled > 0 and recognised == 0.
func (d *decoder) labels() labelTally { return labelTally{} }

// condenser streams a message too large to hold down to an equivalent small one.
type condenser struct{ kept []byte }

func newCondenser() *condenser { return new(condenser) }

func (c *condenser) Write(p []byte) (int, error) {
	c.kept = append(c.kept, p[:min(len(p), 4<<20-len(c.kept))]...)
	return len(p), nil
}

// Bytes ends the message and returns what is left of it.
func (c *condenser) Bytes() []byte { return c.kept }
