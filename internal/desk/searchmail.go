package desk

import (
	"context"
	"slices"
	"strings"

	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/internal/pipeline/mailbox"
	"openloops/parser"
)

// excerptBytes is about two lines.
const excerptBytes = 240

// MessageList is a page of stored messages.
type MessageList struct {
	Messages []Message `json:"messages"`
	Paging
	Freshness Freshness `json:"freshness"`
}

// SearchMail finds the stored messages that hold every word, the latest first, or the one
// with that key or Message-ID. It fails with ErrNoHome for a scan's report, and not for a stale one.
func (d *Desk) SearchMail(ctx context.Context, text string, page Page) (*MessageList, error) {
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	words := termsOf(text)
	if len(words) == 0 {
		return nil, fault.New("%w search: it has no words", ErrInvalid).Try("a name, or a few words of the subject or the text")
	}
	list := &MessageList{Freshness: v.freshness()}
	return list, d.inArchive(ctx, v, func(a *archive) error {
		found, err := a.search(ctx, words)
		if err == nil {
			found, list.Paging, err = cut(found, ofMessages(page))
		}
		if err != nil {
			return err
		}
		list.Messages = make([]Message, len(found))
		return a.Texts(ctx, found, func(m *mailbox.Message, parsed *parser.Message) {
			message := a.describe(m)
			message.Excerpt = words.excerpt(parsed.Text, message.Excerpt)
			list.Messages[slices.Index(found, m)] = message
		})
	})
}

func (a *archive) search(ctx context.Context, words terms) ([]*mailbox.Message, error) {
	if named := a.byName()[state.NormalID(words[0])]; len(words) == 1 && len(named) > 0 {
		return named, nil
	}
	if slices.Equal(words, a.found.words) {
		return a.found.messages, nil
	}
	matches := map[*mailbox.Message]bool{}
	var texts []string
	err := a.Texts(ctx, a.Messages, func(m *mailbox.Message, parsed *parser.Message) {
		texts = append(texts[:0], m.Subject, m.From.Name, m.From.Email, parsed.Text)
		for _, p := range m.Recipients() {
			texts = append(texts, p.Name, p.Email)
		}
		if text := unaccented(strings.Join(texts, "\n")); !slices.ContainsFunc(words, func(word string) bool { return !startsWordIn(text, word) }) {
			matches[m] = true
		}
	})
	if err != nil {
		return nil, err
	}
	found := slices.DeleteFunc(slices.Clone(a.Messages), func(m *mailbox.Message) bool { return !matches[m] })
	slices.Reverse(found)
	a.found.words, a.found.messages = words, found
	return found, nil
}

// startsWordIn finds "lease" in "leases", and not in every "please". Both are in lower case.
func startsWordIn(text, word string) bool {
	isLatin := func(c byte) bool { return 'a' <= c && c <= 'z' }
	for from := 0; ; from++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			return false
		}
		if from += at; from == 0 || !isLatin(word[0]) || !isLatin(text[from-1]) {
			return true
		}
	}
}

// excerpt is the part of a text where a word is first found, unless its opening has one too, or it has none.
func (t terms) excerpt(text, opening string) string {
	mentions := func(text string) bool {
		plain := unaccented(text)
		return slices.ContainsFunc(t, func(word string) bool { return startsWordIn(plain, word) })
	}
	if mentions(opening) {
		return opening
	}
	const step = excerptBytes / 4
	text = strings.Join(strings.Fields(text), " ")
	for at := 0; at < len(text); at += step {
		if near, _ := piece(text, at, 2*step); mentions(near) {
			start := strings.LastIndexByte(text[:at], ' ') + 1
			if at-start > step { // Chinese has no spaces
				start = at
			}
			excerpt, rest := piece(text, start, excerptBytes)
			if start > 0 {
				excerpt = "…" + excerpt
			}
			if rest != nil {
				excerpt += "…"
			}
			return excerpt
		}
	}
	return opening
}
