package signals

import (
	"openloops/internal/model"
	"openloops/signals/internal/grammar"
	"openloops/signals/internal/names"
)

// A sentence is the scanner's current one, with the cues found in it.
type sentence struct {
	grammar.Scanner
	book  *rulebook
	model *model.Model
	notes *model.Notes
	text  string
	finds []find
	// roles are those of the finds that stand.
	roles role
	// recipients are the places where it calls a recipient by name.
	recipients []grammar.Hit
	// readers are the message's recipients, once a name has been tried on them.
	readers names.People
	// keys are its features.
	keys []model.Key
	// ahead looks at the sentence after it.
	ahead grammar.Scanner
}

// A find is a cue in a sentence.
type find struct {
	grammar.Hit
	*cue
	// cancelledBy is the exception that overlaps it, if any.
	cancelledBy *find
}

func (f *find) is(r role) bool { return f.role.has(r) && f.cancelledBy == nil }

func (s *sentence) reset(text string) {
	s.book, s.text = rules(), text
	s.Reset(s.book.grammar, text)
}

// next moves to the next sentence, and reports whether there is one.
func (s *sentence) next() bool {
	if !s.Next() {
		return false
	}
	s.recipients = s.recipients[:0]
	s.findCues()
	return true
}

func (s *sentence) findCues() {
	s.finds, s.roles = s.finds[:0], 0
	if s.add(s.Match()); !s.roles.has(rolesQualified) {
		return
	}
	s.add(s.MatchSecondary())
	for i := range s.finds {
		if s.finds[i].role == roleExcept {
			s.cancel(&s.finds[i])
		}
	}
	s.roles = 0
	for i := range s.finds {
		if f := &s.finds[i]; f.cancelledBy == nil {
			s.roles |= f.role
		}
	}
}

func (s *sentence) add(hits []grammar.Hit) {
	for _, hit := range hits {
		c := &s.book.cues[hit.Label]
		s.finds, s.roles = append(s.finds, find{Hit: hit, cue: c}), s.roles|c.role
	}
}

func (s *sentence) cancel(exception *find) {
	for i := range s.finds {
		if f := &s.finds[i]; f.is(exception.cancels) && f.Overlaps(exception.Hit) {
			f.cancelledBy = exception
		}
	}
}

// first returns the first find of a role that stands, or nil.
func (s *sentence) first(r role) *find {
	for i := range s.finds {
		if s.finds[i].is(r) {
			return &s.finds[i]
		}
	}
	return nil
}

func (s *sentence) span() Span {
	return Span{s.Tokens[0].Start, s.Tokens[len(s.Tokens)-1].End}
}

func (s *sentence) spanOf(f *find) Span {
	return Span{s.Tokens[f.From].Start, s.Tokens[f.To-1].End}
}

func (s Span) in(text string) string { return text[s.Start:s.End] }
