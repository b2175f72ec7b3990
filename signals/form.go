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
	f := readForm(text, false)
	if f.labels&addressLabel != 0 && f.labels&messageLabel == 0 {
		f = readForm(text, true)
	}
	firstLine, _, _ := strings.Cut(text[:min(len(text), noticeHead)], "\n")
	titled := (formWords().In(m.Subject)|formWords().In(m.From.Name)|formWords().In(firstLine))&formCue != 0 || f.labels&formEndCue != 0
	if hasReplyAddress && (f.visitor.Email == "" || f.visitor.Email == visitor.Email) {
		f.visitor.Name = cmp.Or(visitor.Name, f.visitor.Name)
	} else if visitor = f.visitor; hasReplyAddress && !titled {
		return nil
	}
	names := f.labels&(nameLabel|addressLabel) != 0
	var isForm bool
	if hasReplyAddress {
		isForm = f.labels&messageLabel != 0 && (names || titled) || f.visitor.Email != "" && f.labels&nameLabel != 0 ||
			titled && (m.Marks&parser.Bulk == 0 || names) || isOwnSite(m, visitor)
	} else {
		isForm = f.labels&messageLabel != 0 && (f.labels&nameLabel != 0 || titled)
	}
	is := func(who parser.Address) bool { return who.Email == visitor.Email }
	if !isForm || visitor.Email == "" || is(m.From) || slices.ContainsFunc(m.To, is) || NoReply(visitor) ||
		f.labels&messageLabel == 0 && (readNoticeSubject(m.Subject).cues|noticeWords().bodies.In(text))&transactionCue != 0 {
		return nil
	}
	written := rewritten(m, parser.Address{Name: f.visitor.Name, Email: visitor.Email}, cmp.Or(f.message.String(), f.loose.String()), 0)
	written.Subject = "" // it is the site's wording
	return written
}

// isOwnSite reports a script at the reader's own domain that has answers go to an outsider.
func isOwnSite(m *parser.Message, visitor parser.Address) bool {
	site := domainOf(m.From)
	return len(m.To) == 1 && domainOf(m.To[0]) == site && domainOf(visitor) != site &&
		(NoReply(m.From) || m.Marks&parser.Scripted != 0) && m.Marks&parser.Bulk == 0
}

func mayRelayForms(from parser.Address) bool {
	mailbox, _, _ := strings.Cut(from.Email, "@")
	role, _ := senderRoles().Prefix(mailbox)
	cue, _ := formWords().Prefix(mailbox)
	return role&^serverSender != 0 || cue&formCue != 0
}

// readForm takes the fields, whether a value follows its label on the line or below
// it. In a table made into text, only a space parts the two.
func readForm(text string, tabular bool) *form {
	f, open := new(form), relayCue(0) // the label whose value is being read
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		label, value := cutLabel(line, tabular && f.labels&messageLabel == 0)
		if line == "--" {
			label = footerCue
		}
		switch {
		case label&(formEndCue|footerCue) != 0:
			// Above the fields, the site's line only heads them.
			if f.labels |= label & formEndCue; f.labels&^formEndCue != 0 || f.loose.Len() > len("Hello there,\n\n") {
				open = footerCue
			}
			continue
		case open == footerCue:
			continue
		case label != 0:
			f.labels, open = f.labels|label, label
		}
		switch {
		case open&messageLabel != 0, open == 0 && f.message.Len() > 0:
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
	return f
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
func cutLabel(line string, tabular bool) (label relayCue, value string) {
	start := strings.TrimLeft(line, "*|-#_ ")
	label, n := formWords().Prefix(start)
	if label&(formEndCue|footerCue) != 0 {
		return label, ""
	}
	label &= nameLabel | addressLabel | messageLabel | otherLabel
	rest := strings.TrimLeft(start[n:], " ")
	value = strings.TrimLeft(rest, "*|:：?？\t ")
	isAddress := label&addressLabel != 0 && strings.Contains(rest, "@") && !strings.Contains(rest, " ")
	if label == 0 || rest != "" && value == rest && !tabular && !isAddress {
		return 0, line
	}
	return label, strings.TrimRight(value, "| ")
}
