package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/data/history"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/scan"
	"openloops/report"
)

func (a *app) scanCommand() *cobra.Command {
	var flags scanFlags
	cmd := &cobra.Command{
		Use:   "scan INPUT...",
		Short: "Find the open loops in an export and write the report",
		Long: `Scan reads the inputs as one mailbox and writes index.html, report.json,
report.csv, follow-ups.ics and manifest.json. An input is an mbox, a Maildir, a
message (.eml or .msg), a PST or .olm, a Slack export, a folder or archive of
these, or - for standard input.`,
		Example: `  openloops scan takeout.zip
  openloops scan Inbox.mbox Sent.mbox --identity sam@example.com --max-age 90d
  openloops scan ~/Maildir --strict --fail-on-overdue`,
		Args: needInputs,
		RunE: func(cmd *cobra.Command, inputs []string) error { return a.scan(cmd.Context(), inputs, &flags) },
	}
	flags.register(cmd)
	return cmd
}

func (a *app) scan(ctx context.Context, inputs []string, f *scanFlags) error {
	s, r, err := a.decide(ctx, inputs, f)
	if err != nil {
		return err
	}
	baseline := history.BaselineOf(f.outputDir(), r, s)
	var changes []history.LoopChange
	if baseline != nil {
		changes = baseline.Loops
		a.warnOfMissing(baseline)
	}
	if f.keepsNews {
		baseline = history.BaselineIn(f.outputDir())
	}
	if f.tell != nil {
		if err := f.tell(s.Box, r, changes); err != nil {
			a.notef("warning: the loops' history was not brought up to date: %v", err)
		}
	}
	if err := a.publish(ctx, r, baseline, f); err != nil {
		return err
	}
	a.printSummary(r, f.outputDir())
	return f.verdict(r)
}

// warnOfMissing names the loops of the last report whose mail has left the export.
func (a *app) warnOfMissing(baseline *history.Baseline) {
	for _, gap := range baseline.Missing {
		what, _ := ledger.GapInWords(gap)
		a.notef("warning: %s: export that mail again if you still need it", what)
	}
}

// decide reads the inputs and decides them, with notes on the state file.
func (a *app) decide(ctx context.Context, inputs []string, f *scanFlags) (*scan.Scan, *ledger.Report, error) {
	s, err := a.prepare(ctx, inputs, &f.mailFlags)
	if err != nil {
		return nil, nil, err
	}
	r, notes := s.Report()
	a.zone = ledger.Zone(r.Configuration.Timezone)
	if caveat := ledger.Workdays(&r.Configuration).Caveat(r.GeneratedAt.In(a.zone)); caveat != "" {
		a.notef("warning: %s", caveat)
	}
	if n := r.Summary.AfterAsOfCount; n > 0 && f.asOf.IsZero() {
		a.notef("note: messages that are dated in the future, and do not count yet: %d. A later --as-of takes them in", n)
	}
	if f.settings.Holidays != "" && !f.settings.BusinessDays {
		a.notef("note: without --business-days, --holidays moves only the calendar's reminders")
	}
	for _, note := range notes {
		a.notef("note: %s", note)
	}
	return s, r, nil
}

// publish says on standard error what the owner should know, and writes the bundle.
func (a *app) publish(ctx context.Context, r *ledger.Report, baseline *history.Baseline, f *scanFlags) error {
	for _, warning := range scan.Warnings(r) {
		a.notef("warning: %s", warning)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := report.Write(f.outputDir(), r, f.bundleOptions()); err != nil {
		return err
	}
	if err := baseline.Save(f.outputDir()); err != nil {
		a.notef("note: cannot keep what changed for list --new beside %s: %v", f.outputDir(), fault.Bare(err))
	}
	return nil
}

// bundleOptions make the page's commands reach this bundle and this state file.
func (f *scanFlags) bundleOptions() report.Options {
	options := report.Options{Lang: f.lang, Tasks: f.calendar == "tasks"}
	dir, state := f.outputDir(), f.statePath()
	// With --as-of the bytes do not depend on --output, for as long as no command could then write to the wrong state file.
	if dir != "openloops-report" && (f.asOf.IsZero() || state != defaultStateFile) {
		options.DoneFlags = append(options.DoneFlags, "--report", filepath.ToSlash(dir))
	}
	if state != defaultStateFile {
		options.DoneFlags = append(options.DoneFlags, "--state", filepath.ToSlash(state))
	}
	return options
}

func (a *app) printSummary(r *ledger.Report, dir string) {
	s := r.Summary
	a.printf("Scanned %d messages in %d threads: %d overdue, %d open, %d snoozed.\n",
		s.TotalMessages, s.TotalThreads, s.OverdueCount, s.OpenCount, s.SnoozedCount)
	if r.Configuration.Direction.Includes(ledger.Owed) {
		a.printf("Owed by you: %d overdue, %d open, %d snoozed.\n", s.OwedOverdueCount, s.OwedOpenCount, s.OwedSnoozedCount)
	}
	for _, line := range furtherCounts(r) {
		a.linef("%s", line)
	}
	if old := s.TooOldCount + s.OwedTooOldCount; old > 0 {
		a.printf("Left out by --max-age: %d.\n", old)
	}
	a.printf("Report: %s\n", filepath.Join(dir, "index.html"))
}

// furtherCounts are the lines on maybes and promises, when there are any.
func furtherCounts(r *ledger.Report) (lines []string) {
	s, p := r.Summary, r.Summary.Promises
	if maybes := s.MaybeCount + s.OwedMaybeCount; maybes > 0 {
		listed := s.OverdueCount + s.OpenCount + s.SnoozedCount + s.OwedOverdueCount + s.OwedOpenCount + s.OwedSnoozedCount
		lines = append(lines, fmt.Sprintf("Likely requests: %d. Maybe: %d, folded away.", listed-maybes, maybes))
	}
	if p != (ledger.PromiseCounts{}) {
		line := fmt.Sprintf("Promises: %d overdue, %d open, %d snoozed.", p.Overdue, p.Open, p.Snoozed)
		for _, more := range []struct {
			label string
			n     int
		}{{"Maybe, of these", p.Maybe}, {"Looks kept", p.LooksKept}, {"Closed as kept", p.Kept}, {"Past --max-age", p.TooOld}} {
			if more.n > 0 {
				line += fmt.Sprintf(" %s: %d.", more.label, more.n)
			}
		}
		lines = append(lines, line)
	}
	if n := len(r.LeftOutLoops); n > 0 {
		lines = append(lines, fmt.Sprintf("Left out by --only-likely: %d.", n))
	}
	return lines
}

// verdict is the failure that the flags ask for, once the bundle is written.
func (f *scanFlags) verdict(r *ledger.Report) error {
	switch {
	case f.strict && r.Summary.Incomplete():
		return incomplete(r.Summary.Accounts)
	case f.gate.Fails(r):
		return &exitError{code: exitFlagged}
	}
	return nil
}

func incomplete(a ledger.Accounts) error {
	return &exitError{exitIncomplete, fault.New("--strict: not all the mail was read (messages skipped: %d, cut short: %d; damaged files: %d)",
		a.SkippedCount, a.ShortenedCount, a.DamagedFileCount).Try("export that mail again, or leave out --strict to go on without it")}
}
