package signals

import (
	"strings"

	"openloops/internal/base/subject"
	"openloops/parser"
	"openloops/signals/internal/owntext"
)

func isReply(m *parser.Message) bool {
	if hasReplyLinks(m) {
		return true
	}
	_, kind := subject.Split(m.Subject)
	return kind == subject.Reply
}

func isFresh(m *parser.Message) bool {
	if hasReplyLinks(m) {
		return false
	}
	_, kind := subject.Split(m.Subject)
	return kind == subject.Fresh
}

func ownTextOf(m *parser.Message) owntext.Result {
	own := owntext.Extract(m.Text)
	if own.Quoted && isFresh(m) {
		if whole, found := owntext.Indented(m.Text); found {
			return whole
		}
	}
	return own
}

// readSilence takes its stance from a reply that says nothing, or nothing on the matter (rule 12).
func (r *reader) readSilence(own owntext.Result) {
	m, text := r.message, r.Text
	if first, rest, _ := strings.Cut(text, "\n"); isGreeting(first) {
		text = rest
	}
	if cue, _ := asideWords().Prefix(text); cue&asideCue != 0 && r.Stance&^Substantive == 0 && m.Attachments == 0 {
		r.Stance = 0
		return
	}
	silent := text == "" || r.isAllSignature(len(r.Text)-len(text))
	if !silent && !own.PointsBelow || m.Body != parser.Whole || own.Forward || !isReply(m) {
		return
	}
	if own.Quoted {
		r.Quote = owntext.Quote(m.Text)
	}
	if silent && r.Stance == Substantive && m.Attachments == 0 && !r.reply.roles.has(roleAnswer|roleYes) && !showsPicture(owntext.Top(m.Text)) {
		r.Stance = 0
	}
}

// isAllSignature reports text that, from a byte on, is the sender's name, alone or over a title and a firm.
func (r *reader) isAllSignature(from int) bool {
	name := r.signature.name
	return name.End > 0 && strings.TrimSpace(r.Text[min(from, name.Start):name.Start]) == "" && (name.End == len(r.Text) || r.signature.isBlock() && !strings.ContainsAny(r.Text, "?!？。"))
}

func isGreeting(line string) bool {
	const longest = 32 // bytes
	return len(line) < longest && (strings.HasSuffix(line, ",") || strings.HasSuffix(line, "，") || strings.HasSuffix(line, "："))
}

// showsPicture finds what mail programs put in plain text for one, which may be the answer.
func showsPicture(text string) bool {
	return strings.Contains(text, "[cid:") || strings.Contains(text, "[image:") || strings.Contains(text, "\ufffc")
}
