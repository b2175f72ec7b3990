package scan_test

import (
	"context"
	"testing"
	"time"

	"openloops/internal/data/state"
	"openloops/internal/pipeline/scan"
	"openloops/internal/testing/mailtest"
	"openloops/report"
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
		Settings: report.Configuration{
			Identities: []string{"sam@example.com", "s.rivera@work.example"}, Direction: report.Both, RequestThreshold: signals.DefaultThreshold,
			MinAgeSeconds: 3 * day, OverdueAfterSeconds: 7 * day, OwedMinAgeSeconds: day, OwedOverdueAfterSeconds: 3 * day,
		},
	}}
}

func runOn(t *testing.T, mails []mailtest.Mail) *run {
	return newRun(mailtest.WriteFile(t, t.TempDir(), "mail.mbox", mailtest.Mbox(mails)))
}

func (r *run) report(t *testing.T) *report.Report {
	t.Helper()
	var decisions *state.State
	if r.state != "" {
		var err error
		if decisions, err = state.Load(mailtest.WriteFile(t, t.TempDir(), "state.json", r.state)); err != nil {
			t.Fatal(err)
		}
	}
	box, err := r.Read(context.Background())
	if err == nil {
		err = scan.Obstacle(box)
	}
	if err != nil {
		t.Fatal(err)
	}
	result, _ := r.Report(box, decisions)
	return result
}

func only(t *testing.T, loops []report.Loop) report.Loop {
	t.Helper()
	if len(loops) != 1 {
		t.Fatalf("got %d loops, want 1", len(loops))
	}
	return loops[0]
}
