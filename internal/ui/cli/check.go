package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/data/history"
	"openloops/internal/ledger"
)

// The exit codes of check, which has its own.
const (
	checkOverdue = 1
	checkUnknown = 2
	checkFailure = 3
)

const noAnchor = "no_anchor"

type checkFlags struct {
	scanFlags
	store       history.Store
	json, quiet bool
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check INPUT...",
		Short: "Scan, compare with the last run and give a verdict, for scheduled jobs",
		Long: `Check scans as scan does, keeps a copy of the run, and compares it with the latest
earlier run that had the same identities and settings. It prints VERDICT, WHY,
COMPARE, NEXT_ACTION (unless clear) and RUN_REF, one to a line.

Exit 0: clear. 1: a loop is overdue. 2: unknown, because the export is stale,
some mail could not be read, or mail is missing that could hide a loop. 3: the
check failed, and standard error holds one JSON error.

Promises are counted on standard error. They change the verdict and the
comparison only with --fail-on-promise.`,
		Example: `  openloops check ~/Maildir --max-age 90d
  openloops check ~/Maildir --quiet-unless-changed
  openloops check takeout.zip --direction owed --history ~/mail/history`,
		Args: needInputs,
		RunE: func(cmd *cobra.Command, inputs []string) error { return a.check(cmd.Context(), inputs, &f) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.store.Dir, "history", "openloops-history", "the `folder` that keeps the runs")
	flags.IntVar(&f.store.Keep, "max-history-runs", 100, "keep this `number` of runs")
	flags.BoolVar(&f.json, "json", false, "print the verdict and every change as JSON")
	flags.BoolVar(&f.quiet, "quiet-unless-changed", false, "print nothing when nothing has changed since the last run, unless the verdict is UNKNOWN")
	flags.BoolVar(&f.store.AcceptMissing, "accept-missing", false, "give up on the loops and folders whose mail has left the export")
	// These are accepted, so that a scan's command line works here, but the verdict sets the exit code.
	for _, name := range []string{"strict", "fail-on-overdue", "fail-on-owed"} {
		_ = flags.MarkHidden(name)
	}
	flags.Lookup("fail-on-promise").Usage = "judge and compare promises too: exit 1 if one is overdue"
	return cmd
}

func (a *app) check(ctx context.Context, inputs []string, f *checkFlags) error {
	if f.store.Keep < 1 {
		return fault.New("--max-history-runs is %d, below 1", f.store.Keep).Try("--max-history-runs 100")
	}
	if f.store.Dir == "" {
		return fault.New("--history is empty").Try("--history openloops-history")
	}
	// The notes are held back, as a failure must be alone on standard error.
	var notes bytes.Buffer
	quiet := *a
	quiet.stderr = &notes
	s, r, err := quiet.decide(ctx, inputs, &f.scanFlags)
	if err != nil {
		return err
	}
	f.store.Bundle, f.store.Promises, f.store.Mail = f.bundleOptions(), f.gate.Promise, s
	baseline := history.BaselineOf(f.outputDir(), r, s)
	run, err := f.store.Record(ctx, r, a.now(), func() error { return quiet.publish(ctx, r, baseline, &f.scanFlags) })
	if err != nil {
		return err
	}
	if baseline != nil && run.Anchor == nil && len(r.MissingLoops) == 0 && !f.store.AcceptMissing {
		quiet.warnOfMissing(baseline) // the last report was a scan's
	}
	if !f.quiet || run.HasNews() {
		result := checkResult{
			Finding: run.Finding, NextAction: f.nextAction(run), RanAt: run.RanAt, RunRef: new(filepath.Join(f.store.Dir, run.Name)),
			Anchor: run.Anchor, Counts: run.Counts, Changed: run.HasNews(), Loops: run.Loops, Gaps: append([]ledger.Gap{}, r.Freshness.Gaps...),
		}
		if err := a.printVerdict(&result, f.json); err != nil {
			return err
		}
		_, _ = notes.WriteTo(a.stderr)
		for _, note := range append(run.Notes, furtherCounts(r)...) {
			a.notef("note: %s", note)
		}
	}
	switch run.Verdict {
	case history.Overdue:
		return &exitError{code: checkOverdue}
	case history.Unknown:
		return &exitError{code: checkUnknown}
	}
	return nil
}

// checkResult is what a check prints.
type checkResult struct {
	history.Finding
	NextAction string    `json:"next_action"`
	RanAt      time.Time `json:"ran_at"`
	// RunRef is the run's folder, and nil when the check failed.
	RunRef *string `json:"run_ref"`
	// Anchor and Counts are nil when there is no run to compare with.
	Anchor  *string              `json:"anchor"`
	Counts  *history.Counts      `json:"counts"`
	Changed bool                 `json:"changed"`
	Loops   []history.LoopChange `json:"loops"`
	Gaps    []ledger.Gap         `json:"gaps"`
}

func (a *app) printVerdict(result *checkResult, asJSON bool) error {
	if asJSON {
		return a.printResult(result)
	}
	a.linef("VERDICT: %s", result.Verdict)
	a.linef("WHY: %s", result.Why)
	a.linef("COMPARE: %s", comparison(result.Counts))
	if result.NextAction != "" {
		a.linef("NEXT_ACTION: %s", result.NextAction)
	}
	a.linef("RUN_REF: %s %s", result.RanAt.Format(time.RFC3339), *cmp.Or(result.RunRef, new("none")))
	return a.stdout.err()
}

func comparison(c *history.Counts) string {
	if c == nil {
		return noAnchor
	}
	return fmt.Sprintf("%d new, %d newly overdue, %d answered, %d dismissed", c.New, c.NewlyOverdue, c.Answered, c.Dismissed)
}

func (f *checkFlags) nextAction(run *history.Run) string {
	loop, place := run.First, deskFlags{report: f.output, state: f.state}
	if run.Verdict != history.Overdue {
		if before, id, found := strings.Cut(run.Remedy, "openloops done "); found {
			return before + place.command("done", strings.TrimSuffix(id, "."))
		}
		return run.Remedy
	}
	step := nextStep(loop, fmt.Sprintf(`"%.80s"`, title(loop)))
	if remarks := ledger.Remarks(loop, english()); len(remarks) > 0 {
		step += ". " + remarks[0].Text
	}
	return fmt.Sprintf("%s (%s)", step, place.command("show", loop.LoopID))
}

// checkError is the JSON form of a failed check.
type checkError struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
}

// checkFailed reports any failure, bad usage included, so that a job can parse it.
func (a *app) checkFailed(err error, asJSON bool) int {
	failure := checkError{"internal_error", err.Error(), fault.Hint(err)}
	if _, mendable := errors.AsType[*fault.Error](err); mendable {
		failure.Code = "invalid_input"
	}
	encoder := json.NewEncoder(a.stderr)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string]checkError{"error": failure})

	_ = a.printVerdict(&checkResult{ // the exit code says as much
		Finding:    history.Finding{Verdict: history.Unknown, Why: "The check failed: " + failure.Message + "."},
		NextAction: "Try: " + cmp.Or(failure.Hint, "mending that, and running the check again"),
		RanAt:      a.now(), Changed: true, Loops: []history.LoopChange{}, Gaps: []ledger.Gap{},
	}, asJSON)
	return checkFailure
}
