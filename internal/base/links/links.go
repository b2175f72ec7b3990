// Package links makes the URLs that lead from a loop back to a mail program.
// Each has a fixed scheme, and whatever a stranger wrote is percent-encoded.
package links

import (
	"strings"
	"unicode"

	"openloops/internal/base/safetext"
	"openloops/internal/base/subject"
)

const (
	// maxIDBytes is the longest header line of RFC 5322 §2.1.1.
	maxIDBytes    = 998
	maxRecipients = 20
)

// Message holds the links that open one message, which are "" without a usable ID.
type Message struct {
	Gmail       string `json:"gmail"`
	AppleMail   string `json:"apple_mail"`
	Thunderbird string `json:"thunderbird"`
}

// To links to a message in the owner's account.
func To(messageID, account string) Message {
	return Message{Gmail(messageID, account), AppleMail(messageID), Thunderbird(messageID)}
}

// Gmail searches the account for the message. A link to the thread itself fails
// unless Gmail is open already. Like the others, it is "" without a usable ID.
func Gmail(messageID, account string) string {
	id := bareID(messageID)
	if id == "" {
		return ""
	}
	user := "0/"
	if isAddress(account) {
		user = "?authuser=" + escape(account, "")
	}
	return "https://mail.google.com/mail/u/" + user + "#search/rfc822msgid:" + escape(id, "")
}

// AppleMail opens the message in Mail on macOS and iOS.
func AppleMail(messageID string) string { return wrap("message://%3C", messageID, "%3E") }

// Thunderbird opens the message by the scheme of RFC 2392. It looks the ID up
// without decoding it, so all that can stand in a URL is left as it is.
func Thunderbird(messageID string) string {
	if id := bareID(messageID); id != "" {
		return "mid:" + escape(id, "@!$%&'()*+,/:;=[]")
	}
	return ""
}

func wrap(before, messageID, after string) string {
	if id := bareID(messageID); id != "" {
		return before + escape(id, "@") + after
	}
	return ""
}

// Reply is a message for the owner to finish and send.
type Reply struct {
	To []string
	// Subject and MessageID are those of the message that is replied to.
	Subject, MessageID string
	Body               string
}

// Mailto starts the reply in the owner's mail program (RFC 6068). Some programs
// paste the decoded values into headers, so encoding is not enough: an address
// or ID that could be read as two is left out, and the subject is one line.
func (r Reply) Mailto() string {
	var to []string
	for _, address := range r.To {
		if isAddress(address) && len(to) < maxRecipients {
			to = append(to, escape(address, "@"))
		}
	}
	title := strings.TrimSpace(safetext.Line(r.Subject))
	if _, kind := subject.Split(title); kind != subject.Reply {
		title = "Re: " + title
	}
	return "mailto:" + strings.Join(to, ",") + "?subject=" + escape(title, "") +
		wrap("&In-Reply-To=%3C", r.MessageID, "%3E") +
		"&body=" + escape(strings.ReplaceAll(r.Body, "\n", "\r\n"), "")
}

func bareID(messageID string) string {
	id := strings.TrimSuffix(strings.TrimPrefix(messageID, "<"), ">")
	if len(id) > maxIDBytes || !isToken(id, `<>"`) {
		return ""
	}
	return id
}

func isAddress(s string) bool {
	local, domain, _ := strings.Cut(s, "@")
	return isToken(local, `<>",;:()\`) && isToken(domain, `<>",;:()\@`)
}

// isToken reports whether s is one visible word with none of the banned characters.
func isToken(s, banned string) bool {
	return s != "" && !strings.ContainsAny(s, banned) &&
		!strings.ContainsFunc(s, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
}

// escape encodes all but the unreserved characters of RFC 3986 and those in keep.
// net/url has no such form: it writes a space as "+", or leaves "&" and "=" bare.
func escape(s, keep string) string {
	const hex = "0123456789ABCDEF"
	escaped := make([]byte, 0, 512)
	for _, c := range []byte(s) {
		switch {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == '-', c == '.', c == '_', c == '~',
			keep != "" && strings.IndexByte(keep, c) >= 0:
			escaped = append(escaped, c)
		default:
			escaped = append(escaped, '%', hex[c>>4], hex[c&15])
		}
	}
	return string(escaped)
}
