package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"openloops/internal/base/each"
	"openloops/internal/data/state"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/ui/table"
)

func (a *app) muteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mute [ADDRESS | DOMAIN | ID]...",
		Short: "Hide an address, a domain or a conversation, now and in later scans",
		Long: `Mute hides the loops with an address, with a domain and its subdomains, or in the
conversation of the loop with this ID, in both directions. A loop that asks
several people is hidden only when all of them are muted. With no argument, mute
lists what is muted.`,
		Example: `  openloops mute lee@example.com
  openloops mute recruiters.example
  openloops mute 3d0e83
  openloops mute`,
	}
	f := a.registerAction(cmd, desk.Filter{})
	return a.onDesk(cmd, &f.deskFlags, func(cmd *cobra.Command, d *desk.Desk, values []string) error {
		if len(values) == 0 {
			return a.printMutes(d, f.json)
		}
		outcome, err := d.Mute(cmd.Context(), targets(values)...)
		if err != nil {
			return err
		}
		return a.printOutcome(cmd, outcome, f)
	})
}

func (a *app) unmuteCommand() *cobra.Command {
	return a.acting(&cobra.Command{
		Use:   "unmute {ADDRESS | DOMAIN | ID}...",
		Short: "Take back a mute",
		Long: `Unmute takes what mute took, or a value from the list that mute prints. Loops that
are also done or ignored stay hidden.`,
		Example: `  openloops unmute lee@example.com
  openloops unmute 3d0e83`,
		Args: cobra.MinimumNArgs(1),
	}, desk.Filter{Statuses: []ledger.Status{ledger.Muted}}, func(d *desk.Desk, ctx context.Context, values ...string) (*desk.Outcome, error) {
		return d.Unmute(ctx, targets(values)...)
	})
}

func targets(values []string) []desk.Target {
	return each.Of(values, func(value string) desk.Target { return desk.Target{Value: value} })
}

func (a *app) printMutes(d *desk.Desk, asJSON bool) error {
	status, err := d.Status(ledger.Request)
	switch {
	case err != nil:
		return err
	case asJSON:
		return a.printResult(status.Mutes)
	case len(status.Mutes) == 0:
		a.linef("Nothing is muted.")
		return nil
	}
	rows := make([][]string, len(status.Mutes))
	for i, mute := range status.Mutes {
		rows[i] = []string{string(mute.Kind), mute.Value, "", mute.Subject}
		if mute.At != nil {
			rows[i][2] = a.day(*mute.At)
		}
	}
	return table.Write(a.stdout, []table.Column{{Heading: "KIND"}, {Heading: "VALUE"}, {Heading: "SINCE"}, {Heading: "SUBJECT", Max: 60}}, rows)
}

func describeMute(mute state.Mute) string {
	if mute.Kind == state.Conversation {
		return `conversation "` + mute.Subject + `"`
	}
	return fmt.Sprintf("%s %s", mute.Kind, mute.Value)
}
