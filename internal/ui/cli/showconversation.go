package cli

import (
	"strconv"
	"strings"

	"openloops/internal/desk"
	"openloops/internal/ledger"
)

// printConversation indents every line of mail text, so that none can pass for the program's.
func (a *app) printConversation(c *desk.Conversation, f *showFlags) {
	from := func(offset int, more ...string) string {
		if f.query.Quotes {
			more = append(more, "--quotes")
		}
		return f.command(append([]string{"show", c.Named, "--offset", strconv.Itoa(offset)}, more...)...)
	}
	a.printf("\nThread (%s)\n", a.zone)
	for i, m := range c.Messages {
		a.linef("  %s  %s: %s  (%s)", a.minute(m.At), fromAndTo(&m.Message), english().Role(string(m.Role)), ledger.Whereabouts(m.Location))
		a.linef("  %s  %s", m.Key, m.Subject)
		for line := range strings.Lines(m.Text) {
			a.linef("%s", strings.TrimRight("      "+line, " \n"))
		}
		if m.NextTextOffset != nil {
			a.linef("  The rest of it: %s", from(c.Offset+i, "--limit 1 --text-offset", strconv.Itoa(*m.NextTextOffset)))
		}
		if m.Attachments > 0 {
			a.linef("  %s", english().Say("mail.attachments", m.Attachments))
		}
		a.printf("\n")
	}
	if len(c.Messages) > 0 {
		a.printPaging(c.Paging, len(c.Messages))
	}
	if c.Offset > 0 {
		a.linef("From the start: %s", from(0))
	}
	if c.NextOffset != nil {
		a.linef("Later messages: %s", from(*c.NextOffset))
	}
}
