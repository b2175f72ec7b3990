package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
	"openloops/internal/ui/cli"
	"openloops/report"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"openloops": func() { os.Exit(cli.Main()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "weighed": weighed, "chat": chat},
	})
}

// weighed writes a report with a maybe and promises, which then rest on no model's judgement.
// Each loop's ID is in the variable named as its subject.
func weighed(ts *testscript.TestScript, _ bool, _ []string) {
	loop := looptest.Loop
	invoice := loop(ledger.Owed, "Lee Chen", "Invoice", 4)
	invoice.Requests = []string{invoice.Request, "And who\x1b[2J signs it?"}
	r := looptest.Report(
		invoice, looptest.Maybe(loop(ledger.Awaited, "Lee Chen", "Rent", 9)),
		looptest.Promise(loop(ledger.Owed, "Lee Chen", "Visit", 10)), looptest.Kept(looptest.Promise(loop(ledger.Awaited, "Lee Chen", "Studio", 8))),
	)
	for l := range ledger.All(r) {
		ts.Setenv(l.Subject, l.LoopID)
	}
	ts.Check(report.Write(ts.MkAbs("openloops-report"), r, report.Options{}))
}

// chat writes a report of a request in Slack, whose ID and link are in $Loop and $Link.
func chat(ts *testscript.TestScript, _ bool, _ []string) {
	r := looptest.Chat()
	ts.Setenv("Loop", r.OwedLoops[0].LoopID)
	ts.Setenv("Link", looptest.ChatLink)
	ts.Check(report.Write(ts.MkAbs("openloops-report"), r, report.Options{}))
}

// exits runs a command and checks its exit code: `exits 2 openloops scan absent.mbox`.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARG...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
