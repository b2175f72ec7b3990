package cli

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"openloops/internal/data/history"
	"openloops/internal/data/home"
	"openloops/internal/data/store"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
)

func (a *app) updateCommand() *cobra.Command {
	var f updateFlags
	cmd := &cobra.Command{
		Use:   "update",
		Short: "Read what is new in the home's sources, and write its report",
		Long: `Update stores the new mail of each source, and decides all the stored mail as scan
would. It takes scan's flags, and remembers them for later updates, except --as-of,
--output, --state, --strict and --fail-on-*. A source that has gone keeps its mail.`,
		Example: `  openloops update
  openloops update --identity sam@example.com --max-age 90d
  openloops update --fail-on-overdue`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inHome(cmd.Context(), &f, false, func(h home.Home, s *store.Store) error { return a.update(cmd.Context(), &f, h, s) })
		},
	}
	f.register(cmd)
	return cmd
}

// update is a scan whose mail comes from the store.
func (a *app) update(ctx context.Context, f *updateFlags, h home.Home, s *store.Store) error {
	sources, err := s.Sources(ctx)
	if err != nil {
		return err
	}
	if len(sources) == 0 {
		return f.empty(h)
	}
	for _, source := range sources {
		read, err := a.refresh(ctx, s, source)
		if err != nil {
			return err
		}
		if read > 0 {
			a.notef("Messages read from %s: %d.", filepath.Base(source.Path), read)
		}
	}
	return a.decideStored(ctx, f, h, s)
}

// decideStored writes the report of what is stored, and adds to the loops' stories.
func (a *app) decideStored(ctx context.Context, f *updateFlags, h home.Home, s *store.Store) error {
	f.tell = func(box *mailbox.Mailbox, r *ledger.Report, changes []history.LoopChange) error {
		return history.Tell(ctx, s, box, r, changes, a.now())
	}
	count, err := s.Count(ctx)
	if err != nil {
		return err
	}
	defer expectMessages(count)()
	f.readFrom(s)
	return a.scan(ctx, nil, &f.scanFlags)
}

func (a *app) refresh(ctx context.Context, s *store.Store, source *store.Source) (read int, err error) {
	var job scan.Job
	defer a.showProgress(&job)()
	return s.Refresh(ctx, source, a.now(), job.Reading.Progress)
}
