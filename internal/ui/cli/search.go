package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

func (a *app) searchCommand() *cobra.Command {
	var f deskFlags
	var page desk.Page
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "search WORD...",
		Short: "Find any message in the home",
		Long: `Search lists the stored messages that hold every word, in their text, subject or
people, the latest first. Letter case and accents do not matter. Show and remind
take the IDs that it prints. To search only the loops, use list --search.`,
		Example: `  openloops search lease renewal
  openloops search munoz 报价 --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return fault.New("no words given").Try("openloops search WORD")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	registerMessagePage(cmd, &page)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return a.onDesk(cmd, &f, func(cmd *cobra.Command, d *desk.Desk, words []string) error {
		list, err := d.SearchMail(cmd.Context(), strings.Join(words, " "), page)
		if err != nil {
			return err
		}
		defer a.warnIfStale(list.Freshness)
		switch {
		case asJSON:
			return a.printResult(list)
		case len(list.Messages) == 0:
			a.linef("No messages match.")
			return nil
		}
		for _, m := range list.Messages {
			a.linef("%s  %s  %s: %s", m.Key, a.day(m.At), fromAndTo(&m), m.Subject)
			if m.Excerpt != "" {
				a.linef("    %s", m.Excerpt)
			}
		}
		a.printf("\n")
		a.printPaging(list.Paging, len(list.Messages))
		a.linef("Next: %s, or %s", f.command("show ID"), f.command("remind ID --by DATE"))
		return nil
	})
}

func registerMessagePage(cmd *cobra.Command, page *desk.Page) {
	cmd.Flags().IntVar(&page.Limit, "limit", 0, "show at most this `number` of messages (default 20, at most 100)")
	cmd.Flags().IntVar(&page.Offset, "offset", 0, "skip this `number` of messages first")
}

func fromAndTo(m *desk.Message) string {
	from := ledger.Sender(&m.Event, english())
	if len(m.To) == 0 {
		return from
	}
	return from + " to " + firstOf(m.To[0], m.RecipientCount)
}
