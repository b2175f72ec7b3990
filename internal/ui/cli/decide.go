package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

const idHelp = `

An ID is a loop's ID, any unique start of it, or the Message-ID of a message that
asks or promises; one that does both names the request. If any ID is wrong,
nothing is changed.`

func needIDs(cmd *cobra.Command, ids []string) error {
	if len(ids) == 0 {
		return fault.New("no loop given").Try("%s ID, with an ID from openloops list", cmd.CommandPath())
	}
	return nil
}

// action is the work of a command that changes the state file.
type action func(d *desk.Desk, ctx context.Context, args ...string) (*desk.Outcome, error)

type actionFlags struct {
	deskFlags
	json bool
}

// registerAction defines the flags, and completes the IDs of the loops that offered picks.
func (a *app) registerAction(cmd *cobra.Command, offered desk.Filter) *actionFlags {
	f := &actionFlags{}
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
	cmd.ValidArgsFunction = a.completeIDs(&f.deskFlags, offered)
	return f
}

// acting makes cmd run an action and print where it leaves each loop.
func (a *app) acting(cmd *cobra.Command, offered desk.Filter, act action) *cobra.Command {
	f := a.registerAction(cmd, offered)
	return a.onDesk(cmd, &f.deskFlags, func(cmd *cobra.Command, d *desk.Desk, args []string) error {
		outcome, err := act(d, cmd.Context(), args...)
		if err != nil {
			return err
		}
		return a.printOutcome(cmd, outcome, f)
	})
}

func (a *app) printOutcome(cmd *cobra.Command, outcome *desk.Outcome, f *actionFlags) error {
	if f.json {
		outcome.Undo = "" // a token lasts only as long as the process
		return a.printWithLoops(outcome, &outcome.Loops)
	}
	if outcome.DryRun {
		return a.printDryRun(outcome.Loops)
	}
	for _, mute := range outcome.Mutes {
		a.linef("%sd %s", cmd.Name(), describeMute(mute))
	}
	loops := slices.Concat(outcome.Loops, outcome.Promises)
	for _, loop := range loops {
		loop.DismissedAt = nil // it is today
		a.linef("%s  %s  %s: %s", loop.LoopID, a.qualified(&loop), who(&loop), title(&loop))
		if cmd.Name() == "note" {
			a.printAsides("    ", &loop)
		} else if cmd.Name() == "remind" && !outcome.Later {
			a.linef("    Due %s.", a.dueDay(&loop))
		}
	}
	switch {
	case !outcome.Changed:
		a.linef("Nothing to change.")
	case len(loops) == 0 && cmd.Name() == "remind":
		a.linef("Saved in %s.", f.statePath())
	case len(loops) == 0:
		a.linef("Saved in %s. No loop of the last scan is affected.", f.statePath())
	default:
		a.linef("Saved in %s: %s.", f.statePath(), countLoops(len(loops)))
	}
	for _, note := range outcome.Notes {
		a.notef("note: %s", note)
	}
	return nil
}

func (a *app) printDryRun(loops []ledger.Loop) error {
	if err := a.printLoops(loops); err != nil {
		return err
	}
	if len(loops) > 0 {
		a.printf("\n")
	}
	a.linef("Dry run: would ignore %s. Nothing was changed.", countLoops(len(loops)))
	return nil
}

func (a *app) doneCommand() *cobra.Command {
	return a.acting(&cobra.Command{
		Use:   "done ID...",
		Short: "Mark loops as dealt with",
		Long: `Done is for a request that was settled outside mail: by phone, in chat, in person.
It covers the messages so far, so a later request or nudge in the thread opens a
new loop. For a promise, it says that the promise was kept.` + idHelp,
		Example: `  openloops done 3d0e83 91ac07`,
		Args:    needIDs,
	}, desk.Filter{}, (*desk.Desk).Done)
}

func (a *app) ignoreCommand() *cobra.Command {
	var filter desk.Filter
	var fold ledger.Fold
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "ignore {ID... | --older-than AGE | --fold NAME}",
		Short: "Hide loops for good, one by one or by age",
		Long: `Ignore hides a loop, whatever nudges follow. With --older-than it clears a backlog:
every overdue or open loop with no request or nudge for that long. Snoozed loops
are left alone, and so are promises unless --kind names them. With --fold it clears
that fold of the report, promises too.` + idHelp,
		Example: `  openloops ignore 3d0e83
  openloops ignore --older-than 90d --dry-run
  openloops ignore --older-than 90d --direction owed`,
		Args: func(cmd *cobra.Command, ids []string) error {
			switch {
			case len(ids) == 0 && fold == "" && !cmd.Flags().Changed("older-than"):
				return fault.New("nothing to ignore").Try("openloops ignore ID, or openloops ignore --older-than 90d --dry-run")
			case len(ids) > 0 && (fold != "" || cmd.Flags().Changed("older-than") || filter.Kind != "" || !unfiltered(filter)):
				return fault.New("give either IDs or --older-than and its filters, not both")
			}
			return nil
		},
	}
	registerFilter(cmd, &filter, "what --older-than acts on (default request)")
	choiceFlag(cmd, &fold, "fold", "ignore every loop in this fold", ledger.FoldOld, ledger.FoldFirstContacts, ledger.FoldMaybe)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would be ignored, and change nothing")
	return a.acting(cmd, desk.Filter{}, func(d *desk.Desk, ctx context.Context, ids ...string) (*desk.Outcome, error) {
		switch {
		case fold != "":
			return d.IgnoreFold(ctx, fold, filter, dryRun)
		case len(ids) == 0:
			return d.IgnoreOlder(ctx, filter, dryRun)
		case dryRun:
			return d.Preview(ctx, ids...)
		}
		return d.Ignore(ctx, ids...)
	})
}

func (a *app) snoozeCommand() *cobra.Command {
	var wake desk.Wake
	cmd := &cobra.Command{
		Use:   "snooze ID... {--until DATE | --for DURATION}",
		Short: "Set loops aside for a while",
		Long: `Snooze keeps a loop from being overdue until a date, whatever nudges follow. It
comes back by itself, unless it has been answered. A date alone means the start
of that day in UTC.` + idHelp,
		Example: `  openloops snooze 3d0e83 --for 3d
  openloops snooze 3d0e83 91ac07 --until 2027-03-01`,
		Args: cobra.MatchAll(needIDs, func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("until") == cmd.Flags().Changed("for") {
				return fault.New("a snooze needs either --until or --for").Try("openloops snooze ID --for 3d")
			}
			return nil
		}),
	}
	timeFlag(cmd, &wake.Until, "until", "when the loops come back")
	durationFlag(cmd, &wake.For, "for", "", "how long until they come back, from now or the scan's --as-of")
	return a.acting(cmd, desk.Filter{}, func(d *desk.Desk, ctx context.Context, ids ...string) (*desk.Outcome, error) {
		return d.Snooze(ctx, wake, ids...)
	})
}

func (a *app) keepCommand() *cobra.Command {
	return a.acting(&cobra.Command{
		Use:   "keep ID...",
		Short: "Say that loops are real, so that they are never maybes",
		Long: `Keep takes a loop out of the maybes for good: through new exports and nudges, a
snooze or done. On a promise that looks kept, it does what reopen does.` + idHelp,
		Example: `  openloops list --fold maybe
  openloops keep 3d0e83`,
		Args: needIDs,
	}, desk.Filter{}, (*desk.Desk).Keep)
}

func (a *app) reopenCommand() *cobra.Command {
	return a.acting(&cobra.Command{
		Use:   "reopen ID...",
		Short: "Take back done, ignore, snooze or keep, or reopen a promise that looks kept",
		Long: `Reopen removes every decision about a loop from the state file, those typed by
hand too. A mute stays until you unmute it. A promise stays real once you have run
keep on it, and one that looks kept is open again for good.` + idHelp,
		Example: `  openloops list --dismissed
  openloops reopen 3d0e83`,
		Args: needIDs,
	}, desk.Filter{Statuses: []ledger.Status{ledger.Done, ledger.Ignored, ledger.Snoozed, ledger.LooksKept}}, (*desk.Desk).Reopen)
}
