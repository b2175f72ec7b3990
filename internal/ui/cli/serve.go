package cli

import (
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"openloops/internal/ledger"
	"openloops/internal/ui/web"
	"openloops/internal/ui/words"
)

func (a *app) serveCommand() *cobra.Command {
	var (
		flags deskFlags
		opts  web.Options
		open  bool
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Triage the loops in a browser",
		Long: `Serve the last scan as a page on which one key or click marks a loop done,
ignored, snoozed or muted, and as a JSON API. Decisions go to the state file.
A new scan, or a decision made elsewhere, shows without a restart.

It listens on 127.0.0.1 only, and prints an address with a token that is new
on each run. It runs until you press Ctrl-C.`,
		Example: `  openloops serve --open
  openloops serve --port 8765 --lang zh`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd, &flags, opts, open) },
	}
	flags.register(cmd)
	cmd.Flags().IntVar(&opts.Port, "port", 0, "the `port` to listen on (default: a free one)")
	cmd.Flags().BoolVar(&open, "open", false, "open the page in your browser")
	choiceFlag(cmd, &opts.Lang, "lang", "the language of the page (default: the browser's)", words.Languages()...)
	return cmd
}

func (a *app) serve(cmd *cobra.Command, f *deskFlags, opts web.Options, open bool) error {
	d := a.openDesk(cmd, f)
	defer d.Close()
	status, err := d.Status(ledger.Request)
	if err != nil {
		return err
	}
	server, err := web.Listen(d, opts)
	if err != nil {
		return err
	}
	a.printf("%s\n", server.URL())
	if err := a.stdout.err(); err != nil {
		return err // without the address nobody can come
	}
	a.warnIfStale(status.Freshness)
	a.notef("Decisions go to %s. Press Ctrl-C to stop.", f.statePath())
	if open {
		go a.openBrowser(server.URL())
	}
	return server.Serve(cmd.Context())
}

func (a *app) openBrowser(url string) {
	opener := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", url)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	if err := opener.Run(); err != nil {
		a.notef("cannot open a browser (%v): paste the address above into one", err)
	}
}
