package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/base/shell"
	"openloops/internal/data/store"
)

// sourceRow is how fresh one source is.
type sourceRow struct {
	Path         string     `json:"path"`
	Kind         string     `json:"kind"`
	Status       string     `json:"status"`
	Messages     int        `json:"messages"`
	LastReadAt   *time.Time `json:"last_read_at"`
	NewestMailAt *time.Time `json:"newest_mail_at"`
	PendingFiles int        `json:"pending_files"`
	Error        string     `json:"error"`
	// Refresh is what to do for newer mail.
	Refresh string `json:"refresh"`
}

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
			sources, err := s.Sources(cmd.Context())
			if err != nil {
				return err
			}
			rows := []sourceRow{}
			for _, source := range sources {
				status, err := s.Status(cmd.Context(), source)
				if err != nil {
					return err
				}
				rows = append(rows, f.rowOf(source, status))
			}
			if asJSON {
				return a.printResult(rows)
			}
			a.linef("Sources in %s: %d.", h, len(rows))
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

func (f *homeFlags) rowOf(source *store.Source, status store.Status) sourceRow {
	row := sourceRow{
		Path: source.Path, Kind: source.Found.Kind, Messages: status.Messages, PendingFiles: status.ChangedFiles, Error: source.Error,
		LastReadAt: optional(source.ReadAt), NewestMailAt: optional(source.Newest), Refresh: f.command("update"),
	}
	switch {
	case source.ReadAt.IsZero() && status.Unfinished == 0:
		row.Status, row.Refresh = "never read", fmt.Sprintf("put the mail there and run %s, or else %s", row.Refresh, f.command("remove", shell.Quote(source.Path)))
	case source.IsMissing():
		row.Status, row.Error, row.Refresh = "missing", "", "its mail is kept; for more, export again and run "+f.command("add", "EXPORT")
	case status.Unfinished > 0:
		row.Status = "interrupted"
	case source.Error != "":
		row.Status, row.Refresh = "failed", source.Hint+", and run "+row.Refresh
	case status.ChangedFiles > 0:
		row.Status = "changed"
	default:
		row.Status, row.Refresh = "read", fmt.Sprintf("sync or replace it and run %s, or %s", row.Refresh, f.command("add", "EXPORT"))
	}
	if row.Error == "" && len(source.Problems) > 0 {
		row.Error = fmt.Sprintf("problems: %d, such as: %s", len(source.Problems), source.Problems[0].Reason)
	}
	return row
}

func optional(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

func (a *app) printSource(row sourceRow) {
	a.printf("\n")
	a.linef("%s: %s", row.Path, row.Status)
	line := func(name, value string) { a.printf("  %-12s", name); a.linef("%s", value) }
	if row.LastReadAt != nil {
		line("messages", fmt.Sprintf("%d (%s)", row.Messages, row.Kind))
		line("last read", row.LastReadAt.Format(time.RFC3339))
	}
	if row.NewestMailAt != nil {
		line("newest mail", row.NewestMailAt.Format(time.RFC3339))
	}
	if row.PendingFiles > 0 {
		line("pending", fmt.Sprintf("new or changed files: %d", row.PendingFiles))
	}
	if row.Error != "" {
		line("last error", row.Error)
	}
	line("refresh", row.Refresh)
}
