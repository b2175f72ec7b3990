package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"openloops/internal/ledger"
	"openloops/internal/testing/browsertest"
	"openloops/internal/testing/mailtest"
)

// The oldest loop is the first by due date, and the latest is not yet overdue.
func TestEverySurfaceLeadsWithTheSameLoop(t *testing.T) {
	ask := func(from, to, title string, daysOld int) mailtest.Mail {
		sent := time.Date(2026, 2, 1-daysOld, 0, 0, 0, 0, time.UTC)
		return mailtest.Mail{From: from, To: to, Subject: title, Date: sent, Text: "Could you send me the " + title + "?"}
	}
	w := &workplace{t, t.TempDir()}
	mailtest.WriteFile(t, w.dir, "mail.mbox", mailtest.Mbox([]mailtest.Mail{
		ask(mailtest.Me, mailtest.Kim, "samples", 200), ask(mailtest.Kim, mailtest.Me, "invoice", 40),
		ask(mailtest.Me, mailtest.Priya, "lease", 9), ask("ana@cold.example", mailtest.Me, "prices", 5),
		ask(mailtest.Me, mailtest.Lee, "proofs", 4),
	}))
	w.scan()
	var r ledger.Report
	w.readJSON("openloops-report/report.json", &r)
	want := r.OpenLoops[slices.IndexFunc(r.OpenLoops, func(l ledger.Loop) bool { return l.Subject == "lease" })].LoopID

	list, _ := w.command("list").Output()
	check, _ := w.command("check", "mail.mbox", "--identity", "sam@example.com", "--as-of", "2026-02-01").Output()
	page, _ := os.ReadFile(filepath.Join(w.dir, "openloops-report", "index.html"))
	assistant, _ := w.assistantSkin().list(map[string]any{})
	for surface, text := range map[string][]byte{"list": list, "check": check, "index.html": page, "MCP": assistant} {
		if got := regexp.MustCompile(`loop-[0-9a-f]{16}`).Find(text); string(got) != want {
			t.Errorf("%s leads with %s, want %s", surface, got, want)
		}
	}
	b := browsertest.New(t)
	b.Do(chromedp.Navigate(w.serve()))
	b.Await(`document.querySelector(".row")?.dataset.id`, want)
	b.AwaitText(".row .clip:not(.soft)", "lease", "proofs")
	b.Click("button.fold")
	b.AwaitText(".row .clip:not(.soft)", "lease", "proofs", "samples")
}
