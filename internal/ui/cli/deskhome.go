package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"openloops/internal/data/home"
	"openloops/internal/data/store"
	"openloops/internal/desk"
)

// deskHome lets a desk read the home's mail and write its report, or is nil if the report is a scan's.
func (a *app) deskHome(f *deskFlags, reportDir string) *desk.Home {
	h, isHomes := home.Of(reportDir)
	if f.opened != nil {
		h, isHomes = f.inHome, true
	}
	if !isHomes {
		return nil
	}
	place := homeFlags{dir: string(h)}
	suggested := place
	if usual, err := home.Find(""); err == nil && usual == h {
		suggested.dir = ""
	}
	if f.opened != nil {
		place.server = f.opened.server // with any password, which the settings lack
	}
	return &desk.Home{
		Open:    func(ctx context.Context) (*store.Store, error) { return h.OpenStore(ctx, place.server) },
		Command: suggested.command,
		Update: func(ctx context.Context, renewal desk.Renewal) error {
			var flags updateFlags
			flags.register(new(cobra.Command))
			flags.homeFlags, flags.output, flags.state, flags.asOf = place, reportDir, f.statePath(), renewal.AsOf
			// Standard output may be MCP's.
			quiet := &app{stdin: a.stdin, stdout: &output{to: io.Discard}, stderr: io.Discard, now: a.now, zone: a.zone}
			return quiet.inHome(ctx, &flags, false, func(h home.Home, s *store.Store) error {
				if flags.identities == nil { // they may have come from the last update's environment
					flags.identities = renewal.Identities
				}
				if flags.keepsNews = !renewal.Read; renewal.Read {
					return quiet.update(ctx, &flags, h, s)
				}
				return quiet.decideStored(ctx, &flags, h, s)
			})
		},
	}
}
