package record

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/parser"
	"openloops/signals"
)

// speech is a line of chat as sentences, without the mentions that only call on someone.
type speech struct {
	text, files string
	// called are spoken to, and mentioned only spoken of.
	called, mentioned []parser.Address
	// calls say who is called from where in the text.
	calls []call
	cues  Chat
}

type call struct {
	start int
	names []string
}

const codeBlock = "[code]"

var (
	code  = regexp.MustCompile("(?s)```.*?```")
	quote = regexp.MustCompile(`(?s:(^|\n)>>>.*)|(?m:^>.*)`)
	emoji = regexp.MustCompile(`:[a-z][a-z0-9_+-]*:`)
	marks = strings.NewReplacer("`", "", "*", "")
)

func speechOf(m *parser.Message) (s speech) {
	text := m.Text
	for range m.Attachments {
		end := strings.LastIndexByte(text, '\n')
		text, s.files = text[:max(end, 0)], s.files+strings.TrimPrefix(text[end+1:], "[file]")
	}
	if strings.Contains(text, "```") {
		text = code.ReplaceAllString(text, codeBlock)
	}
	if strings.Contains(text, ">") {
		text = quote.ReplaceAllString(text, "")
	}
	if strings.Count(text, ":") > 1 {
		text = emoji.ReplaceAllString(text, "")
	}
	if strings.ContainsAny(text, "`*") {
		text = marks.Replace(text)
	}
	s.findCalls(text, m.To)
	if m.Post.Direct {
		s.called, s.mentioned, s.calls = m.To[:min(len(m.To), 1)], nil, nil
	}
	return s
}

func (s *speech) message(m *parser.Message) parser.Message {
	// A sender's address says nothing here: whoever is no bot is a person.
	return parser.Message{From: parser.Address{Name: m.From.Name}, To: s.called, Date: m.Date, Text: s.text, Attachments: m.Attachments}
}

// aim sets whom each request is for, where a line calls on different people in turn.
// Otherwise To says it, and a name is left only for a line that has no mention.
func (s *speech) aim(r *signals.Reading) {
	if len(s.called) == 0 {
		return
	}
	namesAt := func(span signals.Span) (names []string) {
		const opening = 24 // bytes
		if len(s.calls) < 2 {
			return nil
		}
		at := strings.Index(s.text, r.Text[span.Start:min(span.End, span.Start+opening)])
		for _, c := range s.calls {
			if c.start <= at {
				names = c.names
			}
		}
		return names
	}
	for i := range r.Requests {
		r.Requests[i].Addressees = namesAt(r.Requests[i].Span)
	}
	for i := range r.Promises {
		r.Promises[i].Addressees = namesAt(r.Promises[i].Span)
	}
}

// findCalls sorts the mentions by where they stand in their sentence.
func (s *speech) findCalls(text string, people []parser.Address) {
	var out []byte
	var subjects []parser.Address
	for {
		before, rest, found := strings.Cut(text, "@")
		if !found {
			break
		}
		out = append(out, before...)
		run, after := s.cutMentions(rest, people)
		if len(after) == len(rest) {
			out, text = append(out, '@'), rest
			continue
		}
		var names []string
		for _, who := range run {
			names = append(names, who.Name)
		}
		clause := lastClause(out)
		switch text = after; {
		case endsWithAny(clause, copying):
			s.mentioned = append(s.mentioned, run...)
		case endsWithAny(clause, governing) || strings.HasPrefix(after, "'s") || strings.HasPrefix(after, "’s") || strings.HasPrefix(after, " 的"):
			s.mentioned, out = append(s.mentioned, run...), append(out, strings.Join(names, ", ")...)
		case clause == "" || isIdle(clause):
			s.called, text = append(s.called, run...), strings.TrimLeft(after, " ,:，：、-–—")
			if s.calls = append(s.calls, call{len(out), names}); clause == "" && len(out) > 0 && text != "" {
				out = append(out, '\n')
			}
		case endsSentence(after):
			s.called, out = append(s.called, run...), bytes.TrimRight(out, " ")
		default:
			subjects, out = append(subjects, run...), append(out, strings.Join(names, ", ")...)
		}
	}
	if s.text = text; out != nil {
		s.text = string(out) + text
	}
	if len(s.called) == 0 && !s.cues.Has(Everyone) { // "Could @Lee take this?"
		s.called, subjects = subjects, nil
	}
	s.called, s.mentioned = distinct(s.called), distinct(append(s.mentioned, subjects...))
}

func distinct(people []parser.Address) []parser.Address {
	kept := people[:0]
	for _, who := range people {
		if !slices.Contains(kept, who) {
			kept = append(kept, who)
		}
	}
	return kept
}

// cutMentions reads "Lee @Kim and @Ann" from the start of a text.
func (s *speech) cutMentions(text string, people []parser.Address) (run []parser.Address, after string) {
	for after = text; ; {
		var longest parser.Address
		for _, who := range people {
			if strings.HasPrefix(text, who.Name) && len(who.Name) > len(longest.Name) {
				longest = who
			}
		}
		name := cmp.Or(longest.Name, roomIn(text))
		if name == "" {
			return run, after
		} else if longest.Name == "" {
			s.cues |= Everyone
		} else if !slices.Contains(run, longest) {
			run = append(run, longest)
		}
		after = text[len(name):]
		next := strings.TrimLeft(after, " ,，、/&+和")
		var more bool
		if text, more = strings.CutPrefix(strings.TrimPrefix(strings.TrimPrefix(next, "and "), "or "), "@"); !more {
			return run, after
		}
	}
}

func endsSentence(rest string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, " "))
	return rest == "" || strings.ContainsRune("?？.。!！\n", first)
}

func roomIn(text string) string {
	for _, name := range [...]string{"here", "channel", "everyone"} {
		if strings.HasPrefix(text, name) {
			return name
		}
	}
	return ""
}

// The words before a mention that only copies someone in, or speaks of them.
var (
	copying   = strings.Fields("cc cc: /cc (cc cc'ing ccing fyi 抄送")
	governing = strings.Fields("to with for from by about of ask asked tell told ping add invite and 给 跟 和 找 问 让 与 同 叫 替 帮")
)

func endsWithAny(clause string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		rest, found := strings.CutSuffix(clause, word)
		return found && (rest == "" || word[0] > 'z' || folded[rest[len(rest)-1]] == 0)
	})
}

// lastClause is the end of a text, from its last stop on and in lower case.
func lastClause(text []byte) string {
	const reach = 48 // bytes
	clause := string(text[max(0, len(text)-reach):])
	clause = clause[strings.LastIndexAny(clause, "\n.!?,;。！？，；—")+1:] // which may cut a character
	return strings.ToLower(strings.TrimSpace(strings.ToValidUTF8(clause, "")))
}

func isIdle(text string) bool {
	cues, _ := cuesIn(text)
	return cues.Has(Idle | Aside)
}
