package cli

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/desk"
)

// deskCommands work on the last bundle and the state file.
func (a *app) deskCommands() []*cobra.Command { return nil }

// deskFlags say which bundle and state file a command works on.
type deskFlags struct {
	report, state string
	allowStale    bool
	staleAfter    time.Duration
}

func (f *deskFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.report, "report", "", "the `folder` that scan wrote (default $OPENLOOPS_REPORT, or openloops-report)")
	flags.StringVar(&f.state, "state", "", "the `file` of your decisions (default $OPENLOOPS_STATE, or "+defaultStateFile+")")
	flags.BoolVar(&f.allowStale, "allow-stale", false, "use the export even if it is stale")
	durationFlag(cmd, &f.staleAfter, "stale-after", "", "the export is stale when its newest mail is older; 0 for never (default: the scan's)")
	_ = cmd.MarkFlagDirname("report")
}

// openDesk opens the desk that cmd's deskFlags name.
func (a *app) openDesk(cmd *cobra.Command, f *deskFlags) *desk.Desk {
	config := desk.Config{
		ReportDir: cmp.Or(f.report, defaultReportDir()), StatePath: statePath(f.state),
		Now: a.now, AllowStale: f.allowStale,
	}
	if cmd.Flags().Changed("stale-after") {
		config.StaleAfter = &f.staleAfter
	}
	return desk.New(config)
}
