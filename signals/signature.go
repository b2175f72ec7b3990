package signals

import "openloops/parser"

// A signature follows the lines below the sender's name. Own text keeps those
// that have no closing word above them, as it does not know who the sender is.
type signature struct {
	name Span
	// lines counts those begun since the name.
	lines int
}

func (g *signature) listen(s *sentence, m *parser.Message) {
	const longestName, longestBlock = 4, 8 // tokens, lines
	switch {
	case !s.NewLine:
	case g.name == Span{}:
		if len(s.Tokens) <= longestName && s.EndsLine() && s.roles&^(roleName|roleRecipient|roleHint) == 0 {
			if name := s.span().in(s.text); Refers(name, m.From) && !s.isRecipient(name, m) {
				g.name = s.span()
			}
		}
	case s.Tokens[0].IsLeadIn(), g.lines == longestBlock: // "P.S.", "Also"
		*g = signature{}
	default:
		g.lines++
	}
}

// isBlock reports whether the sentence at hand is below the name and a title or
// firm. One right below a bare name is an afterthought.
func (g *signature) isBlock() bool { return g.lines > 1 }
