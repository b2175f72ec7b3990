package desk

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/internal/base/fault"
	"openloops/internal/base/subject"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/parser"
	"openloops/signals"
)

// The bounds of a page of stored mail.
const (
	usualMessages, mostMessages = 20, 100
	mostTextBytes               = 32 << 10
)

// ConversationQuery asks for a page of the thread that holds a loop or a message.
type ConversationQuery struct {
	// ID is a loop's, or a message's key or Message-ID.
	ID string
	// Offset is nil for the page that holds that message, and Limit 0 for the usual number.
	Offset *int
	Limit  int
	// TextOffset is the byte at which the first message's text is taken up.
	TextOffset int
	// TextBytes, if set, bounds each text more tightly.
	TextBytes int
	// Quotes keeps what each message quotes, and its signature.
	Quotes bool
}

// Letter is a message with its text.
type Letter struct {
	Message
	Links ledger.MessageLinks `json:"links"`
	Text  string              `json:"text"`
	// NextTextOffset is nil unless the text goes on.
	NextTextOffset *int `json:"next_text_offset"`
	// Attachments are counted, and not stored.
	Attachments int `json:"attachments"`
}

// Conversation is a page of a thread, in reading order.
type Conversation struct {
	// Named is the key of the message that was asked for.
	Named    string   `json:"named"`
	Messages []Letter `json:"messages"`
	Paging
	Freshness Freshness `json:"freshness"`
}

// Conversation fails with ErrNoHome for a scan's report. A stale export is not refused.
func (d *Desk) Conversation(ctx context.Context, q ConversationQuery) (*Conversation, error) {
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	if q.TextOffset < 0 {
		return nil, fault.New("%w text offset: it cannot be negative", ErrInvalid)
	}
	c := &Conversation{Freshness: v.freshness()}
	return c, d.inArchive(ctx, v, func(a *archive) error {
		named, err := a.find(v, q.ID)
		if err != nil {
			return err
		}
		thread, page := a.threadOf()[named], ofMessages(Page{Limit: q.Limit})
		if q.Offset != nil {
			page.Offset = *q.Offset
		} else if page.Limit > 0 {
			page.Offset = max(slices.Index(thread, named), 0) / page.Limit * page.Limit
		}
		if thread, c.Paging, err = cut(thread, page); err != nil {
			return err
		}
		c.Named, c.Messages = named.Key(), make([]Letter, len(thread))
		return a.Texts(ctx, thread, func(m *mailbox.Message, parsed *parser.Message) {
			at := slices.Index(thread, m)
			letter, from := Letter{Message: a.describe(m), Attachments: parsed.Attachments}, 0
			if at == 0 {
				from = q.TextOffset
			}
			letter.Links = ledger.LinksTo(m.ID, accountOf(m), &v.Configuration)
			letter.Role = v.roleOf(named, letter.Event)
			letter.Text, letter.NextTextOffset = piece(textOf(m, parsed, q.Quotes), from, cmp.Or(q.TextBytes, mostTextBytes))
			c.Messages[at] = letter
		})
	})
}

// accountOf is the owner's address in a message, or "".
func accountOf(m *mailbox.Message) string {
	people := append([]*mailbox.Person{m.From}, m.Recipients()...)
	if at := slices.IndexFunc(people, isMine); at >= 0 {
		return people[at].Handle
	}
	return ""
}

func ofMessages(page Page) Page {
	return Page{page.Offset, min(cmp.Or(page.Limit, usualMessages), mostMessages)}
}

// roleOf is what a message did, as far as a loop on the named one says.
func (v *view) roleOf(named *mailbox.Message, message ledger.Event) ledger.Role {
	for _, loop := range v.loopsOn(named.Key()) {
		if at := slices.IndexFunc(loop.Timeline, func(e ledger.Event) bool { return e.Key == message.Key }); at >= 0 {
			return loop.Timeline[at].Role
		}
	}
	return message.Role
}

// loopsOn are the loops in which the message with this key asks or promises, requests first.
func (v *view) loopsOn(key string) (loops []*ledger.Loop) {
	for _, side := range ledger.Sides {
		loops = append(loops, v.byFormerID()[ledger.IDOf(side, key)]...)
	}
	return loops
}

// textOf leaves out the quotes, which repeat the thread. A forward's are its point.
func textOf(m *mailbox.Message, parsed *parser.Message, quotes bool) string {
	var own string
	if !quotes && m.Kind != subject.Forward {
		own = signals.Read(parsed).Text
	}
	return strings.TrimSpace(cmp.Or(own, parsed.Text))
}

// piece returns at most size bytes of whole characters, and where the rest starts if there is any.
func piece(text string, from, size int) (string, *int) {
	boundary := func(at int) int {
		for at < len(text) && !utf8.RuneStart(text[at]) {
			at--
		}
		return at
	}
	from = boundary(min(from, len(text)))
	end := boundary(min(from+size, len(text)))
	if end == len(text) {
		return text[from:], nil
	}
	return text[from:end], &end
}
