package mailbox

import (
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/internal/base/each"
	"openloops/internal/model"
	"openloops/internal/pipeline/record"
	"openloops/parser"
	"openloops/signals"
)

// readQuotes looks again at each reply that seems to say nothing (rule 12). Its
// sender may have typed in the subject, or inside the quote.
func readQuotes(thread []*Message) {
	const lookBack = 8 // messages
	for i, m := range thread {
		if i == 0 || m.Said == nil || m.Said.Quoted == nil && m.Said.Stance != 0 {
			continue
		}
		said := *m.Said // the record's is never changed
		said.Quoted = nil
		typed, compared := "", true
		if quoted := m.Said.Quoted; quoted != nil {
			if typed, compared = typedIn(quoted.Text, thread[max(0, i-lookBack):i]); typed != "" {
				said = *m.reread(quoted.Own+"\n\n"+typed, quoted)
			}
		}
		if said.Stance == 0 && (!compared || said.Length == 0 && topicOf(m) != topicOf(thread[i-1])) {
			said.Stance = signals.Substantive
		}
		m.Said = &said
	}
}

// reread returns what m would say if this were all its text.
func (m *Message) reread(text string, quoted *record.Quoted) *record.Said {
	address := func(p *Person) parser.Address { return p.Address }
	plain := &parser.Message{From: m.From.Address, To: each.Of(m.Recipients(), address), Subject: "Re: " + m.Subject, Date: quoted.Date, Text: text}
	if m.Said.HasFile {
		plain.Attachments = 1
	}
	said := record.Of(plain, m.Place, model.Learned()).Said
	if said == nil {
		return &record.Said{AsksThroughout: -1}
	}
	said.Opening, said.Quotes = m.Said.Opening, m.Said.Quotes
	return said
}

// typedIn returns the sentences of a quote that none of the earlier messages has.
// They cannot be compared when the quote is of some other message, or of a very long one.
func typedIn(quote string, earlier []*Message) (typed string, compared bool) {
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(m *Message) bool { return m.Said == nil || len(m.Said.Lines) == record.MostLines })
	var added strings.Builder
	above := 0 // how much of it is above the last known line
	for pieces := sentencesOf(quote); len(pieces) > 0; {
		n := knownRun(pieces, earlier)
		if n == 0 {
			added.WriteString(pieces[0])
		} else if added.Len() > 0 {
			added.WriteByte('\n')
			above = added.Len()
		}
		const telling = 16 // bytes: more than a greeting or a name
		compared = compared || n > 1 || n == 1 && len(pieces[0]) >= telling
		pieces = pieces[max(n, 1):]
	}
	if !compared {
		return "", false
	}
	// A name or a title is the quoted signature, which own text leaves out.
	if typed = added.String(); isSignatureOf(typed[above:], earlier) {
		typed = typed[:above]
	}
	return strings.TrimSpace(typed), true
}

func isSignatureOf(text string, earlier []*Message) bool {
	name, _, _ := strings.Cut(text, "\n")
	return !strings.ContainsAny(text, "?？") && !strings.Contains(name, ",") && slices.ContainsFunc(earlier, func(m *Message) bool { return signals.Refers(name, m.From.Address) })
}

// knownRun returns how many sentences from the first make a line of an earlier
// message, however the quote has wrapped it.
func knownRun(pieces []string, earlier []*Message) int {
	const longestRun = 24
	run := ""
	for n, piece := range pieces[:min(len(pieces), longestRun)] {
		if last, _ := utf8.DecodeLastRuneInString(run); run != "" && last < '⺀' {
			run += " "
		}
		run += strings.TrimSpace(piece)
		line := record.LineOf(run)
		if slices.ContainsFunc(earlier, func(m *Message) bool { return slices.Contains(m.Said.Lines, line) }) {
			return n + 1
		}
	}
	// People also quote only the sentence that they answer.
	const shortest = 12 // bytes
	if piece := strings.TrimSpace(pieces[0]); len(piece) >= shortest && slices.ContainsFunc(earlier, func(m *Message) bool {
		return slices.ContainsFunc(m.Said.Requests, func(q record.Request) bool { return strings.Contains(q.Snippet, piece) || q.Sentence == piece })
	}) {
		return 1
	}
	return 0
}

// sentencesOf cuts a text after each line and sentence.
func sentencesOf(text string) (pieces []string) {
	start := 0
	for i, r := range text {
		end := i + utf8.RuneLen(r)
		if r == '\n' || strings.ContainsRune("。？！", r) && !strings.HasPrefix(text[end:], "\n") || r == ' ' && i > 0 && strings.IndexByte(".?!", text[i-1]) >= 0 {
			pieces, start = append(pieces, text[start:end]), end
		}
	}
	if start < len(text) {
		pieces = append(pieces, text[start:])
	}
	return pieces
}
