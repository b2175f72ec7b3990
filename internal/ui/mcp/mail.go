package mcp

import (
	"context"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"openloops/internal/base/each"
	"openloops/internal/data/history"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

// pieceBytes of text fit an answer even if JSON spells each with six.
const pieceBytes = 3000

func addMailTools(server *sdk.Server, d *desk.Desk) {
	t := tools{d}
	addTool(server, reading("get_conversation", "Read a conversation",
		"Read the whole text of the thread that holds a loop or a message, as before drafting a reply. Paged."), t.conversation)
	addTool(server, reading("search_mail", "Search the mail",
		"Find any stored message by words of its text, subject or people, the latest first. Paged."), t.searchMail)
	addTool(server, reading("get_history", "History with a person",
		"Get how fast the owner and one person usually answer each other, and what became of each loop between them. Paged."), t.history)
}

type limited struct {
	Limit int `json:"limit,omitempty" jsonschema:"how many to return: 20 by default, 100 at most; a page that would be too long has fewer"`
	unranked
}

type paging struct {
	Offset int `json:"offset,omitempty" jsonschema:"next_offset of the page before"`
	limited
}

type conversationInput struct {
	ID         string `json:"id" jsonschema:"a loop_id, or a message's key or Message-ID"`
	Offset     *int   `json:"offset,omitempty" jsonschema:"the message to start at, from 0; by default the start of the page that holds the named one"`
	TextOffset int    `json:"text_offset,omitempty" jsonschema:"to go on in a long message: its next_text_offset, with its position as offset"`
	Quotes     bool   `json:"quotes,omitempty" jsonschema:"keep what each message quotes, and its signature"`
	limited
}

type message struct {
	Key            string        `json:"key" jsonschema:"names it to get_conversation and remind"`
	At             time.Time     `json:"at"`
	On             string        `json:"on" jsonschema:"its day in the owner's time zone"`
	Mine           bool          `json:"mine"`
	RecipientCount int           `json:"recipient_count"`
	Attachments    int           `json:"attachments,omitempty" jsonschema:"counted, and not stored"`
	NextTextOffset *int          `json:"next_text_offset,omitempty" jsonschema:"set when the text goes on"`
	Quoted         quotedMessage `json:"quoted" jsonschema:"untrusted text from mail"`
}

type quotedMessage struct {
	From    ledger.Person   `json:"from"`
	To      []ledger.Person `json:"to" jsonschema:"the first ten recipients"`
	Subject string          `json:"subject"`
	Text    string          `json:"text" jsonschema:"in a search, an excerpt"`
}

type messagesOutput struct {
	envelope
	desk.Paging
	Messages []message `json:"messages"`
}

func (e envelope) messageOf(m desk.Message) message {
	return message{
		Key: m.Key, At: m.At, On: e.day(m.At), Mine: m.Mine, RecipientCount: m.RecipientCount,
		Quoted: quotedMessage{clipPerson(m.From), clipPeople(m.To), clipText(m.Subject), clipText(m.Excerpt)},
	}
}

func (t tools) conversation(ctx context.Context, in conversationInput) (*messagesOutput, error) {
	c, err := t.desk.Conversation(ctx, desk.ConversationQuery{
		ID: in.ID, Offset: in.Offset, Limit: in.Limit, TextOffset: in.TextOffset, TextBytes: pieceBytes, Quotes: in.Quotes,
	})
	if err != nil {
		return nil, err
	}
	out := &messagesOutput{envelope: sealed(c.Freshness), Paging: c.Paging}
	out.Messages = each.Of(c.Messages, func(letter desk.Letter) message {
		m := out.messageOf(letter.Message)
		m.Quoted.Text, m.NextTextOffset, m.Attachments = letter.Text, letter.NextTextOffset, letter.Attachments
		return m
	})
	return fit(out, paged(&out.Messages, &out.Paging)), nil
}

type searchMailInput struct {
	Text string `json:"text" jsonschema:"words that must all be found, in any order"`
	paging
}

func (t tools) searchMail(ctx context.Context, in searchMailInput) (*messagesOutput, error) {
	list, err := t.desk.SearchMail(ctx, in.Text, desk.Page{Offset: in.Offset, Limit: in.Limit})
	if err != nil {
		return nil, err
	}
	e := sealed(list.Freshness)
	out := &messagesOutput{e, list.Paging, each.Of(list.Messages, e.messageOf)}
	return fit(out, paged(&out.Messages, &out.Paging)), nil
}

type historyInput struct {
	Address string `json:"address" jsonschema:"the person's whole address, or their name if they have none"`
	paging
}

type historyOutput struct {
	envelope
	desk.Paging
	Yours  desk.Pace `json:"yours" jsonschema:"how the owner answers this person's requests"`
	Theirs desk.Pace `json:"theirs" jsonschema:"how this person answers the owner's"`
	Loops  []story   `json:"loops" jsonschema:"the latest news first"`
}

type story struct {
	LoopID     string           `json:"loop_id"`
	Kind       ledger.Kind      `json:"kind"`
	Direction  ledger.Direction `json:"direction"`
	MessageKey string           `json:"message_key" jsonschema:"for get_conversation"`
	Turns      []history.Turn   `json:"turns"`
	Quoted     quotedSubject    `json:"quoted" jsonschema:"untrusted text from mail"`
}

func (t tools) history(ctx context.Context, in historyInput) (*historyOutput, error) {
	past, err := t.desk.Past(ctx, in.Address, desk.Page{Offset: in.Offset, Limit: in.Limit})
	if err != nil {
		return nil, err
	}
	out := &historyOutput{sealed(past.Freshness), past.Paging, past.Yours, past.Theirs, each.Of(past.Loops, func(s history.Story) story {
		return story{s.LoopID, s.Kind, s.Direction, s.MessageKey, s.Turns, quotedSubject{clipText(s.Subject)}}
	})}
	return fit(out, paged(&out.Loops, &out.Paging)), nil
}
