package main

import (
	"fmt"
	"strings"
	"time"

	"openloops/internal/model"
	"openloops/parser"
	"openloops/signals"
)

// answers say what a heading of data/lines, or a kind of label, teaches. A question
// that is left out is one that it does not settle.
var answers = map[string]string{
	"request":         "+a +w -e -t -s -x -m -n -d -c -p",
	"not a request":   "-a -w",
	"substantive":     "-h",
	"holding":         "+h -x -d -c",
	"answer":          "-a -w -h -m -n",
	"answer, request": "+a +w -h",
	"stall":           "-a -w +h -x -d -c",
	"stall, request":  "+a +h",
	"withdrawing":     "-a -w +x +c -p",
	"still open":      "-x -c",
	"nudging":         "+a +w -x -c -t",

	"promise":     "+p -a -w -c -d -m -n",
	"no promise":  "-p -a -w",
	"delivers":    "+d -p -c -a -w",
	"calls off":   "+c -p -d -w",
	"small talk":  "+t -a -w -p -d -c",
	"short-lived": "+s +a -p -t",
	"pitch":       "+m -w -p",

	"open":    "+a +w -e -t -s -m -n",
	"settled": "+a +w -e -t -m -n",
	"none":    "-a -w -m -n",
	"errand":  "+e -w -t -s -m -n",
	"social":  "+t -w -e -m -n",
	"lapsed":  "+s -t -m -n",
	"other":   "-m",
	"crowd":   "+n -w -m",
	"auto":    "+m -w",
	"unsure":  "-m",
}

// lesson is one labelled message as the model sees it.
type lesson struct {
	message *parser.Message
	origin  origin
	// mailbox is "" for a line, which is never left out.
	mailbox string
	// teaches is +1 or -1 for each question that it answers.
	teaches [model.Questions]int8
	notes   model.Notes
	// sentences and reply hold the numbers of the features that are learned.
	sentences [][]int32
	reply     []int32
}

func (l *lesson) teach(answers string) {
	for answer := range strings.FieldsSeq(answers) {
		l.teaches[strings.IndexByte(model.Letters, answer[1])] = int8(',' - int(answer[0])) // '+' is 1 before ',' and '-' 1 after
	}
}

// lessonsOf returns the lines, and then each labelled message of the sets.
func lessonsOf(sets []*set) (lessons []*lesson, err error) {
	for name, text := range dataFiles("lines") {
		heading := ""
		for line := range strings.Lines(text) {
			switch line = strings.TrimSpace(line); {
			case line == "" || line[0] == '#':
			case line[0] == '[' && line[len(line)-1] == ']':
				if heading = line[1 : len(line)-1]; answers[heading] == "" {
					return nil, fmt.Errorf("%s: no such heading as %q", name, heading)
				}
			default:
				lessons = append(lessons, &lesson{message: letter(line)})
				lessons[len(lessons)-1].teach(answers[heading])
			}
		}
	}
	for _, s := range sets {
		lessons = append(lessons, s.lessons()...)
	}
	return lessons, nil
}

func (s *set) lessons() (lessons []*lesson) {
	keeps := map[string]bool{}
	for _, l := range s.labels {
		keeps[l.keptBy] = true
	}
	for _, m := range s.messages {
		said, labelled := s.labels[m.ID]
		if !labelled {
			continue
		}
		l := &lesson{message: m, origin: s.origin, mailbox: s.mailbox}
		l.teach(answers[said.kind])
		switch {
		case said.promise == "open" || said.promise == "kept":
			l.teach("+p -c")
		case said.promise == "no" && said.kind != "other": // which may promise the other
			l.teach("-p")
		}
		switch {
		case keeps[m.ID] && s.origin == fictional:
			l.teach("+d")
		case !keeps[m.ID] && said.kind != "none" && said.kind != "auto":
			l.teach("-d -c")
		}
		lessons = append(lessons, l)
	}
	return lessons
}

// study reads the lessons with a model, and returns the names of their features.
func study(lessons []*lesson, with *model.Model) map[model.Key]string {
	names := map[model.Key]string{}
	for _, l := range lessons {
		l.notes = model.Notes{Names: names}
		signals.Study(l.message, with, &l.notes)
	}
	return names
}

// letter makes a message of a line, in which a backslash and an "n" part paragraphs.
func letter(line string) *parser.Message {
	return &parser.Message{
		From: parser.Address{Name: "Lee Okafor", Email: "lee@example.org"},
		To:   []parser.Address{{Name: "Sam Rivera 林森", Email: "sam@example.com"}, {Name: "Priya Nair 何静", Email: "priya@example.com"}},
		Date: time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC),
		Text: strings.ReplaceAll(line, `\n`, "\n\n"),
	}
}
