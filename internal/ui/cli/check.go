package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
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
	store history.Store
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
some mail could not be read or there is no sent mail. 3: the check failed, and
standard error holds one JSON error.

Promises are counted on standard error. They change the verdict and the
comparison only with --fail-on-promise.`,
		Example: `  openloops check ~/Maildir --max-age 90d
  openloops check takeout.zip --direction owed --history ~/mail/history`,
		Args: needInputs,
		RunE: func(cmd *cobra.Command, inputs []string) error { return a.check(cmd.Context(), inputs, &f) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.store.Dir, "history", "openloops-history", "the `folder` that keeps the runs")
	flags.IntVar(&f.store.Keep, "max-history-runs", 100, "keep this `number` of runs")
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
	r, err := quiet.scanToBundle(ctx, inputs, &f.scanFlags)
	if err != nil {
		return err
	}
	f.store.Bundle, f.store.Promises = f.bundleOptions(), f.gate.Promise
	run, err := f.store.Record(ctx, r, a.now())
	if err != nil {
		return err
	}
	_, _ = notes.WriteTo(a.stderr)
	for _, note := range append(run.Notes, furtherCounts(r)...) {
		a.notef("note: %s", note)
	}
	a.printVerdict(run.Finding, f.nextAction(run), comparison(run.Counts), run.RanAt, filepath.Join(f.store.Dir, run.Name))
	switch run.Verdict {
	case history.Overdue:
		return &exitError{code: checkOverdue}
	case history.Unknown:
		return &exitError{code: checkUnknown}
	}
	return nil
}

func (a *app) printVerdict(finding history.Finding, next, compared string, at time.Time, folder string) {
	a.linef("VERDICT: %s", finding.Verdict)
	a.linef("WHY: %s", finding.Why)
	a.linef("COMPARE: %s", compared)
	if next != "" {
		a.linef("NEXT_ACTION: %s", next)
	}
	a.linef("RUN_REF: %s %s", at.Format(time.RFC3339), folder)
}

func comparison(c *history.Counts) string {
	if c == nil {
		return noAnchor
	}
	return fmt.Sprintf("%d new, %d newly overdue, %d answered, %d dismissed", c.New, c.NewlyOverdue, c.Answered, c.Dismissed)
}

func (f *checkFlags) nextAction(run *history.Run) string {
	if run.Verdict != history.Overdue {
		return run.Remedy
	}
	loop, place := run.First, deskFlags{report: f.output, state: f.state}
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
func (a *app) checkFailed(err error) int {
	failure := checkError{"internal_error", err.Error(), fault.Hint(err)}
	if _, mendable := errors.AsType[*fault.Error](err); mendable {
		failure.Code = "invalid_input"
	}
	encoder := json.NewEncoder(a.stderr)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string]checkError{"error": failure})

	finding := history.Finding{Verdict: history.Unknown, Why: "The check failed: " + failure.Message + "."}
	a.printVerdict(finding, "Try: "+cmp.Or(failure.Hint, "mending that, and running the check again"), noAnchor, a.now(), "none")
	return checkFailure
}
