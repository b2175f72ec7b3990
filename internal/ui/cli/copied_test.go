package cli_test

import (
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/testing/mailtest"
)

// The export is years stale, and both paths need quotes.
func TestEveryCommandOnThePageWorksAsCopied(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	ask := func(to, title string, month time.Month) mailtest.Mail {
		return mailtest.Mail{From: mailtest.Me, To: to, Subject: title, Date: time.Date(2020, month, 1, 0, 0, 0, 0, time.UTC), Text: "Could you send me the " + title + "?"}
	}
	w := &workplace{t, t.TempDir()}
	mailtest.WriteFile(t, w.dir, "mail.mbox", mailtest.Mbox([]mailtest.Mail{
		ask(mailtest.Kim, "samples", 1), ask(mailtest.Lee, "proofs", 8), ask(mailtest.Priya, "lease", 9),
	}))
	state := filepath.Join(t.TempDir(), "Sam's work, 2020.json")
	scan := func() (r ledger.Report, page string) {
		w.must(w.command("scan", "mail.mbox", "--identity", "sam@example.com", "--output", "my report", "--state", state).Run())
		w.readJSON("my report/report.json", &r)
		data, err := os.ReadFile(filepath.Join(w.dir, "my report", "index.html"))
		w.must(err)
		return r, string(data)
	}
	run := func(page, start string) (output string) {
		for _, match := range regexp.MustCompile(`<code>(openloops `+start+`.*?)</code>`).FindAllStringSubmatch(page, -1) {
			cmd, line := w.command(), html.UnescapeString(match[1])
			shell := exec.Command("sh", "-c", line)
			shell.Dir, shell.Env = cmd.Dir, cmd.Env
			out, err := shell.CombinedOutput()
			if output += string(out); err != nil || strings.Contains(line, " '") { // cmd.exe knows no single quotes
				t.Errorf("%s: %v: %s", line, err, out)
			}
		}
		return output
	}
	_, page := scan()
	run(page, "ignore")
	r, page := scan()
	if len(r.DismissedLoops) != 1 || !strings.Contains(run(page, "list"), "samples") {
		t.Errorf("the backlog command dismissed %d loops, and should list the old one", len(r.DismissedLoops))
	}
	run(page, "")
	if r, _ = scan(); len(r.DismissedLoops) != 3 {
		t.Errorf("%d loops are dismissed", len(r.DismissedLoops))
	}
}
