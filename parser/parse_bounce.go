package parser

import (
	"bytes"
	"strings"

	"openloops/parser/internal/header"
	"openloops/parser/internal/limit"
	"openloops/parser/internal/mime"
)

// mayBeBounce says that the body is worth searching for a returned message.
func mayBeBounce(m *Message) bool {
	local, _, _ := strings.Cut(m.From.Email, "@")
	return m.Marks&(DeliveryReport|NullSender) != 0 || local == "mailer-daemon" || local == "postmaster"
}

// linkBounce makes a bounce answer the message that it returns, in a part of
// its own or quoted in the text.
func (d *decoder) linkBounce(m *Message, returned *mime.Part) {
	if m.InReplyTo != "" || !mayBeBounce(m) {
		return
	}
	if returned != nil {
		const headersAndMore = 64 << 10
		head := *returned
		head.Body = head.Body[:min(len(head.Body), headersAndMore)]
		content, _ := d.content(&head)
		m.InReplyTo = quotedID(content)
	}
	if m.InReplyTo == "" {
		m.InReplyTo = quotedID(d.text)
	}
}

// quotedID finds the first Message-ID header in a text.
func quotedID(text []byte) string {
	folded := false
	for line := range bytes.Lines(text) {
		name, value := cutReportField(line)
		if folded {
			return header.ID(string(bytes.TrimLeft(bytes.TrimSpace(line), "> ")))
		}
		if name == "message-id" {
			if folded = value == ""; !folded {
				return header.ID(value)
			}
		}
	}
	return ""
}

// cutReportField reads a line that may be a quoted or indented header.
func cutReportField(line []byte) (name, value string) {
	const longestName = 24
	before, after, ok := bytes.Cut(bytes.TrimLeft(line, ">| \t"), []byte(":"))
	if !ok || len(before) > longestName {
		return "", ""
	}
	return strings.ToLower(string(before)), string(bytes.TrimSpace(after))
}

// recipientReport is the fields about one recipient (RFC 3464 §2.3).
type recipientReport struct{ original, final, action, status string }

// readDeliveryStatus records who a delivery report gives up on.
func readDeliveryStatus(m *Message, report []byte) {
	var r recipientReport
	for line := range bytes.Lines(report) {
		name, value := cutReportField(line)
		field := r.field(name)
		// Some servers leave out the blank line between recipients.
		if len(bytes.TrimSpace(line)) == 0 && r.action != "" || field != nil && *field != "" {
			r.addTo(m)
			r = recipientReport{}
		}
		if field != nil {
			*field = strings.ToLower(value)
		}
	}
	r.addTo(m)
}

func (r *recipientReport) field(name string) *string {
	switch name {
	case "original-recipient":
		return &r.original
	case "final-recipient":
		return &r.final
	case "action":
		return &r.action
	case "status":
		return &r.status
	}
	return nil
}

func (r *recipientReport) addTo(m *Message) {
	if !strings.HasPrefix(r.action, "fail") && r.action != "expired" && (r.action != "" || !strings.HasPrefix(r.status, "5")) {
		return
	}
	m.Marks |= DeliveryFailed
	for _, recipient := range []string{r.original, r.final} {
		recipient = recipient[strings.IndexByte(recipient, ';')+1:] // after "rfc822;"
		header.Addresses(recipient, func(_, email string) { m.addFailedRecipient(email) })
	}
}

func (m *Message) addFailedRecipient(email string) {
	if email != "" && len(m.FailedRecipients) < limit.Recipients {
		m.FailedRecipients = append(m.FailedRecipients, email)
	}
}
