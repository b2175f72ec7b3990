// Package cli is the command line: the only package that prints or picks an
// exit code. Each command has a file of its own.
package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/base/version"
)

// app is what every command shares.
type app struct {
	stdin  io.Reader
	stdout *output
	stderr io.Writer
	now    func() time.Time
	// zone is the owner's, once a report has said.
	zone *time.Location
}

// Main runs the process's command line and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt kills at once
	a := newApp()
	return a.finish(a.root().ExecuteContextC(ctx))
}

// Tree returns the commands, for generating their reference.
func Tree() *cobra.Command { return newApp().root() }

func newApp() *app {
	now := func() time.Time { return time.Now().UTC().Truncate(time.Second) }
	return &app{stdin: os.Stdin, stdout: &output{to: os.Stdout}, stderr: os.Stderr, now: now, zone: time.UTC}
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "openloops",
		Short: "Find who you are waiting on, and who is waiting on you, in a mail export",
		Long: `openloops reads a mail export on this machine and lists the requests that are
still unanswered and the promises not yet kept, in both directions, with the
evidence. It never changes the export and reaches no server that you have
not named.`,
		Example: `  openloops open takeout.zip        # keep its mail, and triage it in the browser
  openloops open                    # from then on, in any folder
  openloops list                    # the same loops in the terminal
  openloops scan takeout.zip        # or keep nothing, and write openloops-report/index.html
  openloops sample                  # write a fictional mailbox to try`,
		Version:           version.String(),
		SilenceUsage:      true,
		SilenceErrors:     true,
		DisableAutoGenTag: true,
	}
	root.SetVersionTemplate("openloops {{.Version}}\n")
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.AddCommand(a.openCommand(), a.addCommand(), a.updateCommand(), a.sourcesCommand(), a.removeCommand())
	root.AddCommand(a.scanCommand(), a.doctorCommand(), a.explainCommand(), a.verifyCommand(), a.sampleCommand())
	root.AddCommand(a.deskCommands()...)
	root.AddCommand(a.serveCommand(), a.worklistCommand(), a.reviewCommand(), a.trackCommand())
	markRunErrors(root)
	return root
}
