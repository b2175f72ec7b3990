package home

import (
	"context"
	"fmt"
	"time"

	"openloops/internal/base/shell"
	"openloops/internal/data/store"
)

// Source is how fresh one source is.
type Source struct {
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

// Sources says how fresh each is. command spells a command line that works in this home.
func Sources(ctx context.Context, s *store.Store, command func(words ...string) string) ([]Source, error) {
	sources, err := s.Sources(ctx)
	if err != nil {
		return nil, err
	}
	rows := []Source{}
	for _, source := range sources {
		status, err := s.Status(ctx, source)
		if err != nil {
			return nil, err
		}
		rows = append(rows, rowOf(source, status, command))
	}
	return rows, nil
}

func rowOf(source *store.Source, status store.Status, command func(...string) string) Source {
	row := Source{
		Path: source.Path, Kind: source.Found.Kind, Messages: status.Messages, PendingFiles: status.ChangedFiles, Error: source.Error,
		LastReadAt: optional(source.ReadAt), NewestMailAt: optional(source.Newest), Refresh: command("update"),
	}
	switch {
	case source.ReadAt.IsZero() && (status.Unfinished == 0 || source.IsMissing()):
		row.Status, row.Refresh = "never read", fmt.Sprintf("put the mail there and run %s, or else %s", row.Refresh, command("remove", shell.Quote(source.Path)))
	case source.IsMissing():
		row.Status, row.Error, row.Refresh = "missing", "", "its mail is kept; for more, export again and run "+command("add", "EXPORT")
	case status.Unfinished > 0:
		row.Status = "interrupted"
	case source.Error != "":
		row.Status, row.Refresh = "failed", source.Hint+", and run "+row.Refresh
	case status.ChangedFiles > 0:
		row.Status = "changed"
	default:
		row.Status, row.Refresh = "read", fmt.Sprintf("sync or replace it and run %s, or %s", row.Refresh, command("add", "EXPORT"))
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
