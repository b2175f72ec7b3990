package cli

import (
	"cmp"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/base/safetext"
	"openloops/internal/base/shell"
	"openloops/internal/data/home"
	"openloops/internal/desk"
)

// deskCommands work on the last bundle and the state file.
func (a *app) deskCommands() []*cobra.Command {
	return []*cobra.Command{
		a.listCommand(), a.showCommand(), a.peopleCommand(), a.agendaCommand(), a.searchCommand(),
		a.doneCommand(), a.ignoreCommand(), a.snoozeCommand(), a.keepCommand(), a.reopenCommand(), a.muteCommand(), a.unmuteCommand(),
		a.noteCommand(), a.remindCommand(), a.checkCommand(), a.mcpCommand(),
	}
}

// deskFlags say which bundle and state file a command works on.
type deskFlags struct {
	report, state, home string
	// inHome is set when the report is the home's.
	inHome home.Home
	// opened is set by open, whose report is the home's wherever it is.
	opened     *homeFlags
	allowStale bool
	staleAfter time.Duration
}

func (f *deskFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.report, "report", "", "the `folder` that scan wrote (default $OPENLOOPS_REPORT, or openloops-report, or the home's)")
	flags.StringVar(&f.home, "home", "", "use the report and decisions of the home in this `folder`")
	flags.StringVar(&f.state, "state", "", "the `file` of your decisions (default $OPENLOOPS_STATE, or "+defaultStateFile+", or the home's with its report)")
	flags.BoolVar(&f.allowStale, "allow-stale", false, "use the export even if it is stale")
	durationFlag(cmd, &f.staleAfter, "stale-after", "", "the export is stale when its newest mail is older; 0 for never (default: the scan's)")
	_ = cmd.MarkFlagDirname("report")
}

// findReport returns the report that was named, or else the working folder's, or else
// the home's, and says so if it is that.
func (a *app) findReport(f *deskFlags) string {
	if named := cmp.Or(f.report, os.Getenv("OPENLOOPS_REPORT")); named != "" && f.home == "" {
		return named
	}
	h, err := home.Find(f.home)
	if f.home == "" && (err != nil || !h.Exists() || exists(defaultReportDir())) {
		return defaultReportDir()
	}
	if f.inHome = h; f.report == "" {
		a.notef("Using the home's report, %s.", h.ReportDir())
	}
	return cmp.Or(f.report, h.ReportDir())
}

func (f *deskFlags) statePath() string {
	if f.inHome == "" {
		return statePath(f.state, "")
	}
	return statePath(f.state, f.inHome.StatePath())
}

// openDesk opens the desk that cmd's deskFlags name.
func (a *app) openDesk(cmd *cobra.Command, f *deskFlags) *desk.Desk {
	paceCollector(deskGrowth)
	config := desk.Config{ReportDir: a.findReport(f), Now: a.now, AllowStale: f.allowStale}
	config.StatePath, config.Home = f.statePath(), a.deskHome(f, config.ReportDir)
	if cmd.Flags().Changed("stale-after") {
		config.StaleAfter = &f.staleAfter
	}
	return desk.New(config)
}

// command is a command line to suggest, which works on the same bundle and state file.
func (f *deskFlags) command(words ...string) string {
	if f.report != "" {
		words = append(words, "--report", shell.Quote(f.report))
	}
	if f.home != "" {
		words = append(words, "--home", shell.Quote(f.home))
	}
	if f.state != "" {
		words = append(words, "--state", shell.Quote(f.state))
	}
	if f.allowStale && strings.HasPrefix(words[0], "list") {
		words = append(words, "--allow-stale")
	}
	return "openloops " + strings.Join(words, " ")
}

// deskRun is the work of a command, given its open desk.
type deskRun func(cmd *cobra.Command, d *desk.Desk, args []string) error

// onDesk gives cmd the desk's flags, and runs it.
func (a *app) onDesk(cmd *cobra.Command, f *deskFlags, run deskRun) *cobra.Command {
	f.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		d := a.openDesk(cmd, f)
		defer d.Close()
		status, err := d.Status(desk.AllKinds)
		if err == nil {
			a.zone = status.Freshness.Zone()
			err = run(cmd, d, args)
		}
		if errors.Is(err, desk.ErrStale) {
			return &exitError{exitStale, err}
		}
		if err == nil && status.StateMissing {
			a.notef("warning: the scan had decisions, but there was no state file at %s; name yours with --state", f.statePath())
		} else if _, absent := os.Stat(f.statePath()); err == nil && absent != nil && f.state != "" {
			a.warnOfNoState(f.state)
		}
		return err
	}
	return cmd
}

// warnIfStale is deferred by a query, so that it comes last, where it is seen.
func (a *app) warnIfStale(freshness desk.Freshness) {
	if freshness.Stale {
		a.notef("warning: the export is stale: %s", freshness.Why)
	}
}

// completeIDs offers the IDs of the loops that the filter picks.
func (a *app) completeIDs(f *deskFlags, filter desk.Filter) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		filter.Kind = desk.AllKinds
		list, err := a.openDesk(cmd, f).Loops(desk.Query{Filter: filter, AllowStale: true})
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		var ids []cobra.Completion
		for _, loop := range list.Loops {
			if strings.HasPrefix(loop.LoopID, typed) {
				ids = append(ids, cobra.CompletionWithDesc(loop.LoopID, safetext.Line(title(&loop))))
			}
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}
}
