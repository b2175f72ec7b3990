package scan_test

import (
	"testing"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/scan"
	"openloops/internal/testing/mailtest"
	"openloops/signals"
)

const day = 24 * 60 * 60

// run is one scan, with the command line's defaults.
type run struct {
	scan.Job
	state string
}

func newRun(inputs ...string) *run {
	return &run{Job: scan.Job{
		Inputs: inputs,
		AsOf:   time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC),
		Settings: ledger.Configuration{
			Identities: []string{"sam@example.com", "s.rivera@work.example"}, Direction: ledger.Both, RequestThreshold: signals.DefaultThreshold,
			MinAgeSeconds: 3 * day, OverdueAfterSeconds: 7 * day, OwedMinAgeSeconds: day, OwedOverdueAfterSeconds: 3 * day,
			PromiseOverdueAfterSeconds: 7 * day,
		},
	}}
}

func runOn(t *testing.T, mails []mailtest.Mail) *run {
	return newRun(mailtest.WriteFile(t, t.TempDir(), "mail.mbox", mailtest.Mbox(mails)))
}

func (r *run) report(t *testing.T) *ledger.Report {
	t.Helper()
	s, err := r.Prepare(t.Context(), mailtest.WriteFile(t, t.TempDir(), "state.json", r.state))
	if err != nil {
		t.Fatal(err)
	}
	result, _ := s.Report()
	return result
}

func only(t *testing.T, loops []ledger.Loop) ledger.Loop {
	t.Helper()
	if len(loops) != 1 {
		t.Fatalf("got %d loops, want 1", len(loops))
	}
	return loops[0]
}
