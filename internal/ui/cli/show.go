package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"openloops/internal/base/shell"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

type showFlags struct {
	deskFlags
	page  desk.Page
	query desk.ConversationQuery
	json  bool
}

func (a *app) showCommand() *cobra.Command {
	var f showFlags
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Show one loop with its evidence and its conversation",
		Long: `Show prints who asked or promised what, why it counts, any doubts, and each message
of the thread with its place in the export. ID is a loop's ID, any unique start of
it, or the Message-ID of a message that asks or promises. Dismissed loops are found too.

A scan keeps only excerpts. From a home, show prints the whole text of each message,
a page at a time, and ID may name any stored message.`,
		Example: `  openloops show 3d0e83
  openloops show 3d0e83 --offset 20 --quotes
  openloops show '<workshop-1@example.com>' --json`,
		Args:              cobra.MatchAll(needIDs, cobra.MaximumNArgs(1)),
		ValidArgsFunction: a.completeIDs(&f.deskFlags, desk.Filter{}),
	}
	registerMessagePage(cmd, &f.page)
	cmd.Flags().IntVar(&f.query.TextOffset, "text-offset", 0, "take up the first message's text at this `byte`")
	cmd.Flags().BoolVar(&f.query.Quotes, "quotes", false, "keep what each message quotes, and its signature")
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
	return a.onDesk(cmd, &f.deskFlags, func(cmd *cobra.Command, d *desk.Desk, args []string) error {
		if f.query.ID, f.query.Limit = args[0], f.page.Limit; cmd.Flags().Changed("offset") {
			f.query.Offset = &f.page.Offset
		}
		return a.show(cmd.Context(), d, &f)
	})
}

func (a *app) show(ctx context.Context, d *desk.Desk, f *showFlags) error {
	detail, err := d.Loop(f.query.ID)
	if err != nil && (!d.HasHome() || !errors.Is(err, desk.ErrNotFound)) {
		return err
	}
	var conversation *desk.Conversation
	if isPlain := f.query == (desk.ConversationQuery{ID: f.query.ID}); d.HasHome() || !isPlain {
		if conversation, err = d.Conversation(ctx, f.query); err != nil && (detail == nil || !isPlain) {
			return err
		} else if err != nil {
			conversation = nil
			a.notef("warning: only excerpts are shown: %v", err)
		}
	}
	if detail != nil {
		defer a.warnIfStale(detail.Freshness)
	}
	if f.json {
		return a.printResult(struct {
			*desk.LoopDetail
			Conversation *desk.Conversation `json:"conversation,omitempty"`
		}{detail, conversation})
	}
	if detail == nil {
		a.linef("No loop rests on this message.")
		a.printConversation(conversation, f)
		a.linef("Next: %s", f.command("remind", conversation.Named, "--by DATE"))
		return nil
	}
	a.printFacts(detail)
	a.printAsides("", &detail.Loop)
	a.printRemarks(&detail.Loop)
	if conversation != nil {
		a.printConversation(conversation, f)
	} else {
		a.printTimeline(&detail.Loop)
	}
	a.linef("Next: %s", f.command(nextVerbs(&detail.Loop), nextTarget(detail)))
	return nil
}

var partyLabels = map[string]string{"awaited": "You asked", "owed": "Asked by", "promise-awaited": "Made by", "promise-owed": "Made to"}

func (a *app) printFacts(detail *desk.LoopDetail) {
	loop, book := &detail.Loop, english()
	fact := func(label, value string) {
		if value != "" {
			a.linef("  %-10s %s", label, value)
		}
	}
	a.linef("%s", title(loop))
	fact("ID", loop.LoopID)
	fact("Status", a.qualified(loop))
	fact("Muted by", joinEach(detail.MutedBy, describeMute))
	fact(partyLabels[ledger.SideOf(loop).String()], joinEach(loop.Parties, nameAndAddress))
	fact("Sent", fmt.Sprintf("%s, %s ago", a.day(loop.SentAt), book.Age(seconds(loop.AgeSeconds))))
	if loop.Nudges > 0 {
		fact("Since", fmt.Sprintf("%s, last on %s", book.Say("loop.nudges", loop.Nudges), a.day(loop.LastAskedAt)))
	}
	fact("Due", a.dueDay(loop)+deadlineWords(loop.Deadline))
	fact("Flags", joinEach(loop.Flags, func(flag ledger.Flag) string { return book.Flag(string(flag)) }))
	if loop.Kind == ledger.Promise {
		fact("Promise", loop.Request)
	} else {
		fact("Request", loop.Request)
	}
	for _, request := range ledger.FurtherRequests(loop) {
		fact("Also", request)
	}
	fact("Thing", loop.Promised)
	if loop.Snippet != loop.Request {
		fact("Context", loop.Snippet)
	}
	if len(loop.Reasons) > 0 {
		fact("Why", fmt.Sprintf("%s (score %d)", joinEach(loop.Reasons, book.Reason), loop.RequestScore))
	}
	if ledger.Vouched(loop) {
		fact("Certainty", "you said that it is real")
	}
	fact("Message-ID", loop.MessageID)
	fact("In Slack", detail.Links.Slack)
}

func deadlineWords(deadline *ledger.Deadline) string {
	switch {
	case deadline == nil:
		return ""
	case deadline.Promised:
		return `, as promised: "` + deadline.Words + `"`
	}
	return `, as asked: "` + deadline.Words + `"`
}

func (a *app) printRemarks(loop *ledger.Loop) {
	for i, remark := range a.remarks(loop) {
		if i == 0 {
			a.printf("\n")
		}
		a.printRemark("", remark)
		if m := remark.Message; m != nil {
			a.linef("  (%s)", ledger.Whereabouts(m.Location))
		}
	}
}

func (a *app) printTimeline(loop *ledger.Loop) {
	book := english()
	a.printf("\nThread (%s)\n", a.zone)
	for _, event := range loop.Timeline {
		from := ledger.Sender(&event, book)
		a.linef("  %s  %s: %s  (%s)", a.minute(event.At), from, book.Role(string(event.Role)), ledger.Whereabouts(event.Location))
		if event.Excerpt != "" {
			a.linef("      %s", event.Excerpt)
		}
	}
	if loop.TimelineOmitted > 0 {
		a.linef("  %s", book.Say("loop.omitted", loop.TimelineOmitted))
	}
	a.printf("\n")
}

func nextVerbs(loop *ledger.Loop) string {
	switch {
	case loop.Status == ledger.Muted:
		return "unmute"
	case ledger.Dismissed(loop.Status):
		return "reopen"
	case loop.Status == ledger.LooksKept:
		return "done|reopen"
	case loop.Certainty == ledger.Maybe:
		return "keep|done|ignore|snooze|mute"
	}
	return "done|ignore|snooze|mute"
}

func nextTarget(detail *desk.LoopDetail) string {
	if detail.Loop.Status == ledger.Muted {
		return shell.Quote(detail.MutedBy[0].Value)
	}
	return detail.Loop.LoopID
}

func nameAndAddress(p ledger.Person) string {
	if p.Name == "" || p.Address == "" {
		return p.Label()
	}
	return p.Name + " <" + p.Address + ">"
}
