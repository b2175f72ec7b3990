package ledger

import (
	"time"

	"openloops/internal/base/links"
	"openloops/internal/base/safetext"
	"openloops/internal/ui/words"
)

// quotedRunes keeps a mailto link in Chinese under the 2,000 bytes that Windows passes on.
const quotedRunes = 100

// Links lead from a loop back to a mail program. The three that open the message
// that is quoted are "" when it has no usable Message-ID.
type Links struct {
	// Compose is a mailto link: a nudge for an awaited loop and a reply for an
	// owed one, in the language of the request or promise.
	Compose     string `json:"compose"`
	Gmail       string `json:"gmail"`
	AppleMail   string `json:"apple_mail"`
	Thunderbird string `json:"thunderbird"`
}

// Links returns the loop's links.
func (l *Loop) Links() Links {
	to := links.To(l.AnchorMessageID, l.Identity)
	return Links{Compose(l, time.UTC), to.Gmail, to.AppleMail, to.Thunderbird}
}

// Compose is a loop's mailto link, whose text names the day of the request in the owner's zone.
func Compose(l *Loop, zone *time.Location) string {
	book := words.For(l.Language).In(zone)
	quote := []rune(safetext.Line(l.Request))
	if len(quote) > quotedRunes {
		quote = append(quote[:quotedRunes], '…')
	}
	body := book.Say("compose."+SideOf(l).String(), book.Date(l.SentAt))
	if len(quote) > 0 {
		body += "\n> " + string(quote) + "\n"
	}
	reply := links.Reply{To: Addresses(l), Subject: l.Subject, MessageID: l.MessageID, Body: body}
	if len(l.ReplyTo) > 0 {
		reply.To = l.ReplyTo
	}
	return reply.Mailto()
}
