// Package hometest makes a home of fictional mail, for the tests of what reads one.
package hometest

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"openloops/internal/data/history"
	"openloops/internal/data/store"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
	"openloops/internal/testing/looptest"
	"openloops/internal/testing/mailtest"
	"openloops/report"
)

// New stores Sam's mail, writes its report as of looptest.AsOf, and returns what a desk needs to read them.
func New(t *testing.T, mails ...mailtest.Mail) desk.Config {
	t.Helper()
	dir := t.TempDir()
	mbox := mailtest.WriteFile(t, dir, "mail.mbox", mailtest.Mbox(mails))
	config := desk.Config{ReportDir: filepath.Join(dir, "report"), StatePath: filepath.Join(dir, "state.json")}
	config.Home = &desk.Home{
		Open: func(ctx context.Context) (*store.Store, error) {
			return store.Open(ctx, filepath.Join(dir, "store.db"))
		},
		Command: func(words ...string) string { return "openloops " + strings.Join(words, " ") },
		Update:  func(ctx context.Context, _ desk.Renewal) error { return update(ctx, config, mbox) },
	}
	if err := update(t.Context(), config, mbox); err != nil {
		t.Fatal(err)
	}
	return config
}

func update(ctx context.Context, config desk.Config, mbox string) error {
	s, err := config.Home.Open(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	source, err := s.Add(ctx, mbox)
	if err == nil {
		_, err = s.Refresh(ctx, source, time.Now().UTC().Truncate(time.Second), nil)
	}
	if err != nil {
		return err
	}
	job := scan.Job{
		AsOf:     looptest.AsOf,
		Settings: ledger.Configuration{Identities: []string{"sam@example.com"}, Direction: ledger.Both, RequestThreshold: 3, AsOfGiven: true},
		Stored: func(ctx context.Context, job *scan.Job) (*mailbox.Mailbox, error) {
			return s.Mailbox(ctx, job.AsOf, job.Settings.Identities)
		},
	}
	prepared, err := job.Prepare(ctx, config.StatePath)
	if err != nil {
		return err
	}
	r, _ := prepared.Report()
	if err := history.Tell(ctx, s, prepared.Box, r, nil, looptest.AsOf); err != nil {
		return err
	}
	return report.Write(config.ReportDir, r, report.Options{})
}
