package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/desk"
)

func (a *app) noteCommand() *cobra.Command {
	var clear bool
	cmd := &cobra.Command{
		Use:   "note ID {TEXT... | --clear}",
		Short: "Keep a line of your own with a loop",
		Long: `Note keeps a line in the state file, in place of the loop's earlier one. It is shown
wherever the loop is, and decides nothing.`,
		Example: `  openloops note 3d0e83 "Rang on Monday; she is back on the 9th"
  openloops note 3d0e83 --clear`,
		Args: cobra.MatchAll(needIDs, func(_ *cobra.Command, args []string) error {
			if clear == (len(args) > 1) {
				return fault.New("a note needs either a text or --clear").Try(`openloops note ID "ask again on Monday"`)
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&clear, "clear", false, "remove the loop's note")
	return a.acting(cmd, desk.Filter{}, func(d *desk.Desk, ctx context.Context, args ...string) (*desk.Outcome, error) {
		return d.Note(ctx, args[0], strings.Join(args[1:], " "))
	})
}

func (a *app) remindCommand() *cobra.Command {
	var by string
	var clear bool
	cmd := &cobra.Command{
		Use:   "remind MESSAGE {--by DATE | --clear}",
		Short: "Open a loop on a message that is not listed",
		Long: `Remind lists a message, whatever it says, until it is answered or you mark it done.
You are waiting on others if you wrote it, and they on you if you did not. It is
never a maybe, and --max-age does not leave it out.

MESSAGE is a Message-ID, an ID from search, or a loop's ID to give that loop your
date. A date alone means the end of that day in your time zone. In a home the loop
appears at once, and otherwise at the next scan.`,
		Example: `  openloops search lease renewal
  openloops remind 5be1c2a07d3f9e46 --by 2027-03-01
  openloops remind '<quote-1@example.com>' --by 1w`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || clear == (by != "") {
				return fault.New("a reminder needs one message, and either --by or --clear").Try("openloops remind '<MESSAGE-ID>' --by 1w")
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&by, "by", "", "when it is due: a `date` or time, or a length of time such as 3d")
	cmd.Flags().BoolVar(&clear, "clear", false, "take the reminder back")
	return a.acting(cmd, desk.Filter{}, func(d *desk.Desk, ctx context.Context, args ...string) (*desk.Outcome, error) {
		return d.Remind(ctx, args[0], by)
	})
}
