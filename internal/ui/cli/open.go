package cli

import (
	"github.com/spf13/cobra"

	"openloops/internal/data/home"
	"openloops/internal/data/store"
	"openloops/internal/ui/web"
)

func (a *app) openCommand() *cobra.Command {
	var (
		f         updateFlags
		opts      web.Options
		noBrowser bool
	)
	cmd := &cobra.Command{
		Use:   "open [PATH...]",
		Short: "Add exports, update, and open the triage page",
		Long: `Open is add, update and serve in one. The first time, give it your export. After
that it needs nothing, and works from any folder.`,
		Example: `  openloops open takeout.zip
  openloops open`,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := addable(args)
			if err != nil {
				return err
			}
			ctx := cmd.Context()
			var found home.Home
			err = a.inHome(ctx, &f, len(paths) > 0, func(h home.Home, s *store.Store) error {
				found = h
				if err := a.add(ctx, s, paths); err != nil {
					return err
				}
				return a.update(ctx, &f, h, s)
			})
			if err != nil {
				return err
			}
			if f.set.Changed("lang") {
				opts.Lang = f.lang
			}
			// An export of any age is what the owner has just asked to see. The page still says that it is stale.
			place := deskFlags{report: f.output, state: f.state, home: string(found), opened: &f.homeFlags, allowStale: true, staleAfter: f.staleAfter}
			return a.serve(cmd, &place, opts, !noBrowser)
		},
	}
	f.register(cmd)
	cmd.Flags().IntVar(&opts.Port, "port", 0, "the `port` to listen on (default: a free one)")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the page's address")
	return cmd
}
