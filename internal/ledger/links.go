package ledger

import (
	"time"

	"openloops/internal/base/links"
	"openloops/internal/base/safetext"
	"openloops/internal/ui/words"
)

// quotedRunes keeps a mailto link in Chinese under the 2,000 bytes that Windows passes on.
const quotedRunes = 100

// Links lead from a loop back to a mail program, or to Slack. Those that open the
// message that is quoted are "" when it has no usable Message-ID.
type Links struct {
	// Compose is a mailto link: a nudge for an awaited loop and a reply for an
	// owed one, in the language of the request or promise. A chat has none.
	Compose     string `json:"compose"`
	Gmail       string `json:"gmail"`
	AppleMail   string `json:"apple_mail"`
	Thunderbird string `json:"thunderbird"`
	Slack       string `json:"slack,omitempty"`
}

// Links returns the loop's links, with its days in UTC and none to Slack.
func (l *Loop) Links() Links { return LinksOf(l, &Configuration{}) }

// LinksOf returns a loop's links under a report's settings.
func LinksOf(l *Loop, c *Configuration) Links {
	to := LinksTo(l.AnchorMessageID, l.Identity, c)
	return Links{compose(l, Zone(c.Timezone)), to.Gmail, to.AppleMail, to.Thunderbird, to.Slack}
}

// MessageLinks open one message: in a mail program, or in Slack if it is a chat's.
type MessageLinks struct {
	links.Message
	Slack string `json:"slack,omitempty"`
}

// LinksTo links to a message in one of the owner's accounts.
func LinksTo(messageID, account string, c *Configuration) MessageLinks {
	if links.IsChat(messageID) {
		return MessageLinks{Slack: links.Slack(c.SlackWorkspace, messageID)}
	}
	return MessageLinks{Message: links.To(messageID, account)}
}

// compose names the day of the request in the owner's zone.
func compose(l *Loop, zone *time.Location) string {
	if links.IsChat(l.MessageID) {
		return ""
	}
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
