package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"openloops/internal/data/home"
	"openloops/internal/ledger"
	"openloops/report"
)

func (a *app) sourcesCommand() *cobra.Command {
	var f homeFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "sources",
		Short: "List the home's sources, and how fresh each is",
		Long: `Sources says of each export that was added when it was last read, how new its newest
mail is, what is waiting to be read, what went wrong, and how to refresh it.`,
		Example: "  openloops sources",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, s, err := f.open(cmd.Context(), false)
			if err != nil {
				return err
			}
			defer func() { _ = s.Close() }() // it was only read
			rows, err := home.Sources(cmd.Context(), s, f.command)
			if err != nil {
				return err
			}
			if asJSON {
				return a.printResult(rows)
			}
			if last, err := report.Load(cmp.Or(os.Getenv("OPENLOOPS_REPORT"), h.ReportDir())); err == nil {
				a.zone = ledger.Zone(last.Configuration.Timezone)
			}
			a.linef("Sources in %s: %d. Times are in %s.", h, len(rows), a.zone)
			for _, row := range rows {
				a.printSource(row)
			}
			return nil
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) printSource(row home.Source) {
	a.printf("\n")
	a.linef("%s: %s", row.Path, row.Status)
	line := func(name, value string) { a.printf("  %-12s", name); a.linef("%s", value) }
	if row.LastReadAt != nil {
		line("messages", fmt.Sprintf("%d (%s)", row.Messages, row.Kind))
		line("last read", a.minute(*row.LastReadAt))
	}
	if row.NewestMailAt != nil {
		line("newest mail", a.minute(*row.NewestMailAt))
	}
	if row.PendingFiles > 0 {
		line("pending", fmt.Sprintf("new or changed files: %d", row.PendingFiles))
	}
	if row.Error != "" {
		line("last error", row.Error)
	}
	line("refresh", row.Refresh)
}
