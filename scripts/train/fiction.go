package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"openloops/parser"
)

// readFiction reads the fictional mailboxes and stories, in the form that data/README.md gives.
func readFiction() (sets []*set, err error) {
	for _, folder := range []struct {
		name string
		origin
	}{{"mailboxes", fictional}, {"stories", story}} {
		for name, text := range dataFiles(folder.name) {
			tales, err := parseFiction(name, text, folder.origin)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			sets = append(sets, tales...)
		}
	}
	return sets, nil
}

// script is one file on its way to being mail.
type script struct {
	name    string
	year    int
	cast    map[string]parser.Address
	written map[string]*parser.Message
}

var messageStart = regexp.MustCompile(`(?m)^#(\d+ \d\d-\d\d )`)

func parseFiction(name, text string, origin origin) (sets []*set, err error) {
	parts := strings.Split(messageStart.ReplaceAllString(text, "\x00$1"), "\x00")
	s := script{name: name, cast: map[string]parser.Address{}, written: map[string]*parser.Message{}}
	var until time.Time
	for line := range strings.Lines(parts[0]) {
		if key, who, ok := strings.Cut(strings.TrimSpace(line), " = "); ok {
			person, address, _ := strings.Cut(who, "<")
			s.cast[key] = parser.Address{Name: strings.Trim(person, `" `), Email: strings.ToLower(strings.TrimSuffix(address, ">"))}
		} else if day, ok := strings.CutPrefix(strings.TrimSpace(line), "until "); ok {
			if until, err = time.Parse(time.DateOnly, day); err != nil {
				return nil, err
			}
		}
	}
	s.year = until.Year()
	var current *set
	for _, part := range parts[1:] {
		if current == nil {
			current = &set{origin: origin, mailbox: name, name: name, owner: []string{s.cast["me"].Email}, until: until.AddDate(0, 0, 1), labels: map[string]label{}}
			sets = append(sets, current)
		}
		part, ends := strings.CutSuffix(strings.TrimSpace(part), "\n---")
		if err := s.add(current, part); err != nil {
			return nil, err
		}
		if ends && origin == story {
			current = nil
		}
	}
	return sets, nil
}

func (s *script) idOf(number string) string {
	if _, err := strconv.Atoi(number); err != nil {
		return ""
	}
	return "<" + number + "@" + s.name + ".example>"
}

// add reads "12 01-30 09:00 lee > me cc kim re 7 file | settled 14 no", a subject and a body.
func (s *script) add(to *set, text string) error {
	first, rest, _ := strings.Cut(text, "\n")
	title, body, _ := strings.Cut(rest, "\n")
	head, labels, _ := strings.Cut(first, "|")
	words, said := strings.Fields(head), strings.Fields(labels)
	if len(words) < 6 || len(said) != 3 {
		return fmt.Errorf("cannot read %q", first)
	}
	date, err := time.Parse("2006 01-02 15:04", fmt.Sprint(s.year, " ", words[1], " ", words[2]))
	m := &parser.Message{
		ID: s.idOf(words[0]), Date: date, From: s.cast[words[3]], To: s.people(words[5]),
		Subject: strings.TrimSpace(strings.TrimPrefix(title, "S:")), Text: body + "\n",
	}
	s.written[words[0]] = m
	for i, word := range words[6:] {
		switch operand := words[min(i+7, len(words)-1)]; word {
		case "cc":
			m.Cc = s.people(operand)
		case "re":
			reply(m, s.written[operand])
		case "fwd":
			m.Text += "\n---------- Forwarded message ---------\n" + header(s.written[operand])
		case "file":
			m.Attachments = 1
		case "bulk":
			m.Marks |= parser.Bulk
		case "list":
			m.Marks |= parser.List
		}
	}
	if !slices.Contains(words[6:], "lost") {
		promise, keptBy, _ := strings.Cut(said[2], ":")
		to.messages, to.labels[m.ID] = append(to.messages, m), newLabel(said[0], said[1], promise, keptBy, s.idOf)
	}
	return err
}

func (s *script) people(list string) (people []parser.Address) {
	for key := range strings.SplitSeq(list, ",") {
		more, err := strconv.Atoi(key)
		if err != nil {
			people = append(people, s.cast[key])
		}
		for n := range more {
			people = append(people, parser.Address{Email: fmt.Sprintf("reader%d@crowd.example", n)})
		}
	}
	return people
}

// reply links m to its parent and quotes it, as one of two mail programs would.
func reply(m, parent *parser.Message) {
	m.InReplyTo, m.References = parent.ID, append(slices.Clip(parent.References), parent.ID)
	if len(m.From.Email)%2 == 0 {
		m.Text += "\n-----Original Message-----\n" + header(parent)
		return
	}
	m.Text += fmt.Sprintf("\nOn %s %s <%s> wrote:\n", parent.Date.Format("Mon, 2 Jan 2006 at 15:04"), parent.From.Name, parent.From.Email)
	for line := range strings.Lines(parent.Text) {
		m.Text += "> " + line
	}
}

func header(m *parser.Message) string {
	return fmt.Sprintf("From: %s <%s>\nDate: %s\nTo: <%s>\nSubject: %s\n\n%s", m.From.Name, m.From.Email, m.Date.Format(time.RFC1123Z), m.To[0].Email, m.Subject, m.Text)
}
