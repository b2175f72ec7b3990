package signals

import (
	"cmp"
	"slices"
	"strings"

	"openloops/parser"
)

// longestForm is how many bytes of a body are searched for a form's fields.
const longestForm = 8 << 10

// A form is what a visitor typed into a web page.
type form struct {
	// labels are the kinds of field that it has.
	labels  relayCue
	visitor parser.Address
	// message is the free text, and loose whatever stands under no label.
	message, loose strings.Builder
}

// formEntry returns a contact form's mail as from the visitor who filled it in, or nil.
func formEntry(m *parser.Message) *parser.Message {
	visitor, hasReplyAddress := replyAddress(m)
	toItself := len(m.To) == 1 && m.To[0].Email == m.From.Email
	if !hasReplyAddress && !toItself && m.Marks&parser.Scripted == 0 && !mayRelayForms(m.From) || m.Text == "" || m.Marks&parser.AutoReplied != 0 || !isFresh(m) {
		return nil
	}
	text := m.Text[:min(len(m.Text), longestForm)]
	var f form
	f.read(text)
	titled := (formWords().In(m.Subject)|formWords().In(m.From.Name))&formCue != 0 || f.labels&formEndCue != 0
	if hasReplyAddress && (f.visitor.Email == "" || f.visitor.Email == visitor.Email) {
		f.visitor.Name = cmp.Or(visitor.Name, f.visitor.Name)
	} else if visitor = f.visitor; hasReplyAddress && !titled {
		return nil
	}
	names := f.labels&(nameLabel|addressLabel) != 0
	var isForm bool
	if hasReplyAddress {
		isForm = f.labels&messageLabel != 0 && (names || titled) || f.visitor.Email != "" && f.labels&nameLabel != 0 ||
			titled && (m.Marks&parser.Bulk == 0 || names) || toItself && m.Marks&parser.Scripted != 0
	} else {
		isForm = f.labels&messageLabel != 0 && (f.labels&nameLabel != 0 || titled)
	}
	is := func(who parser.Address) bool { return who.Email == visitor.Email }
	if !isForm || visitor.Email == "" || is(m.From) || slices.ContainsFunc(m.To, is) || NoReply(visitor) ||
		f.labels&messageLabel == 0 && readNoticeSubject(m.Subject).cues&transactionCue != 0 {
		return nil
	}
	written := rewritten(m, parser.Address{Name: f.visitor.Name, Email: visitor.Email}, cmp.Or(f.message.String(), f.loose.String()), 0)
	written.Subject = "" // it is the site's wording
	return written
}

func mayRelayForms(from parser.Address) bool {
	mailbox, _, _ := strings.Cut(from.Email, "@")
	role, _ := senderRoles().Prefix(mailbox)
	cue, _ := formWords().Prefix(mailbox)
	return role&^serverSender != 0 || cue&formCue != 0
}

// read takes the fields, whether a value follows its label on the line or below it.
func (f *form) read(text string) {
	var open relayCue // the label whose value is being read
	for line := range strings.Lines(text) {
		text = text[len(line):]
		bare := strings.TrimSpace(line)
		label, value := cutLabel(bare)
		switch {
		case bare == "":
			value = ""
		case label&formEndCue != 0 && (f.labels != 0 || f.loose.Len() > 0), bare == "--":
			rest, _ := formWords().Prefix(strings.TrimLeft(text, " \n"))
			f.labels |= (label | rest) & formEndCue
			return
		case label&formEndCue != 0:
			f.labels |= formEndCue
			continue
		case label != 0:
			f.labels, open = f.labels|label, label
		}
		switch {
		case open&messageLabel != 0:
			if value != "" || f.message.Len() > 0 {
				f.message.WriteString(value + "\n")
			}
		case open == 0:
			f.loose.WriteString(value + "\n")
		case value != "":
			f.take(open, value)
			open = 0
		}
	}
}

// take reads "Mia Tran", "mia@example.net" or "Mia Tran <mia@example.net>".
func (f *form) take(label relayCue, value string) {
	if label&(nameLabel|addressLabel) == 0 {
		return
	}
	var name []string
	for word := range strings.FieldsSeq(value) {
		if address := strings.TrimPrefix(strings.Trim(word, "<>()[],;"), "mailto:"); strings.Contains(address, "@") {
			address, _, _ = strings.Cut(address, "<")
			f.visitor.Email = cmp.Or(f.visitor.Email, strings.ToLower(address))
		} else {
			name = append(name, word)
		}
	}
	if label&nameLabel != 0 {
		f.visitor.Name = cmp.Or(f.visitor.Name, strings.Join(name, " "))
	}
}

// cutLabel knows "Name: Mia", "*Name* Mia", "| Name | Mia |", and "Name" alone on its line.
func cutLabel(line string) (label relayCue, value string) {
	start := strings.TrimLeft(line, "*|-# ")
	label, n := formWords().Prefix(start)
	if label&formEndCue != 0 {
		return formEndCue, ""
	}
	rest := strings.TrimLeft(start[n:], " ")
	value = strings.TrimLeft(rest, "*|:：?？\t ")
	if label &= nameLabel | addressLabel | messageLabel | otherLabel; label == 0 || rest != "" && value == rest && label&addressLabel == 0 {
		return 0, line
	}
	if value == rest && rest != "" && (strings.Contains(rest, " ") || !strings.Contains(rest, "@")) {
		return 0, line
	}
	return label, strings.TrimRight(value, "| ")
}
