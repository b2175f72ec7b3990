package signals

import (
	"slices"
	"strings"

	"openloops/parser"
	"openloops/signals/internal/names"
)

// Refers reports whether a name that a message uses, such as "Priya", "Mr Rivera",
// "Bob" or "林总", can mean this person, going by their display name and address.
func Refers(name string, who parser.Address) bool { return names.Refers(name, who.Name, who.Email) }

// maxAddressees bounds the names taken from one sentence.
const maxAddressees = 8

// An audience follows who is being spoken to (rule 9). A name holds to the end
// of its paragraph, and a name on a line of its own until the next such line.
type audience struct {
	greeted, standing, current []string
	sentences                  int
}

func (a *audience) listen(s *sentence, m *parser.Message) {
	if a.sentences++; s.NewLine {
		a.current = a.standing
	}
	if !s.roles.has(roleName | roleRecipient | roleEveryone) {
		return
	}
	called, first := s.vocatives(m)
	opens := first != nil && first.From <= 2 // after "Good morning" at most
	heads := opens && s.NewLine && !s.roles.has(roleAsk) && len(s.Tokens) <= first.To+2*len(called)
	switch {
	case s.roles.has(roleEveryone):
		called = nil
	case called == nil:
		return
	}
	a.current = called
	if a.sentences == 1 && opens {
		a.greeted, a.standing = called, called
	} else if heads {
		a.standing = called
	}
}

// vocatives returns the names by which the sentence calls its readers, and the
// place of the first. Each stretch of the sentence gives one name at most.
func (s *sentence) vocatives(m *parser.Message) (called []string, first *find) {
	var last find
	reopen := false
	for i := range s.finds {
		f := &s.finds[i]
		if !f.is(roleName|roleRecipient) || f.Overlaps(last.Hit) || len(called) == maxAddressees {
			continue
		}
		name := strings.TrimSpace(s.spanOf(f).in(s.text))
		if s.isRecipient(name, m) {
			s.recipients = append(s.recipients, f.Hit)
		} else if f.role == roleRecipient || Refers(name, m.From) {
			continue
		}
		if last = *f; first == nil {
			first = new(last)
		}
		if !slices.Contains(called, name) {
			called = append(called, name)
		}
		// In "wade need a price" the sentence proper starts after the name.
		if f.To < len(s.Tokens) && !s.Tokens[f.To].IsMark() && f.From <= 1 {
			s.OpenAt(f.To)
			reopen = true
		}
	}
	if reopen {
		s.findCues()
	}
	return called, first
}

func (s *sentence) isRecipient(name string, m *parser.Message) bool {
	const looked = 32 // of a longer list, no one is called by name
	if s.readers.Len() == 0 {
		for _, field := range [...][]parser.Address{m.To, m.Cc} {
			for _, who := range field[:min(len(field), looked)] {
				s.readers.Add(who.Name, who.Email)
			}
		}
	}
	return s.readers.Have(name)
}
