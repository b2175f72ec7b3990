package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"openloops/internal/ledger"
	"openloops/internal/testing/browsertest"
	"openloops/internal/testing/looptest"
)

// fromLee are overdue requests to the owner, which rank in this order.
func fromLee(subjects ...string) (loops []ledger.Loop) {
	for i, subject := range subjects {
		loops = append(loops, looptest.Loop(ledger.Owed, "Lee Chen", subject, 8+i))
	}
	return loops
}

func (s *site) wantStatus(status ledger.Status, subjects string) {
	s.t.Helper()
	if got := s.ask("GET /api/loops?sort=newest&status=" + string(status)).subjects(); got != subjects {
		s.t.Errorf("%s: %q, want %q", status, got, subjects)
	}
}

func selectionDropsWhatHasGone(_ *testing.T, b *browsertest.Browser, visit visitor) {
	loops := fromLee("A", "B", "C", "D")
	s := visit(looptest.Report(loops...), "")
	b.Type("xjxjx")
	s.ask(`POST /api/done {"ids": ["` + loops[0].LoopID + `"]}`)
	b.AwaitText(".selection label", "2 selected")
	s.ask(`POST /api/snooze {"for": "1w", "ids": ["` + loops[1].LoopID + `"]}`)
	b.Type("i") // before the page has noticed
	s.wantStatus(ledger.Done, "A")
	s.wantStatus(ledger.Snoozed, "B")
	s.wantStatus(ledger.Ignored, "C")
}

func personPageSparesDecisions(_ *testing.T, b *browsertest.Browser, visit visitor) {
	s := visit(looptest.Report(fromLee("A", "B", "C", "D")...), "#person=lee%40example.net")
	b.Type("es")
	b.AwaitText(".selection label", "Select all 2")
	b.Type("ai")
	b.Type("jjje")
	b.AwaitText("#toast span", "It is already done. Reopen it first.")
	s.wantStatus(ledger.Done, "A")
	s.wantStatus(ledger.Snoozed, "B")
	s.wantStatus(ledger.Ignored, "C D")
	b.Click(".profile [data-command=muteDomain]")
	b.AwaitText(".profile .mutes span", "Muted domain: example.net")
}

func clearOldSparesWhatIsNotDue(_ *testing.T, b *browsertest.Browser, visit visitor) {
	renewal := looptest.Loop(ledger.Owed, "Kim Park", "Renewal", 200)
	renewal.Deadline, renewal.DueAt = &ledger.Deadline{Date: "2026-03-01", Words: "by March"}, looptest.AsOf.AddDate(0, 1, 0)
	s := visit(looptest.Report(renewal, budget), "")
	b.Type("b")
	b.Type(kb.Tab + kb.Enter)
	s.wantStatus(ledger.Ignored, "Budget")
	s.wantStatus(ledger.Open, "Renewal")
}

func snoozedAndDismissedInOrder(_ *testing.T, b *browsertest.Browser, visit visitor) {
	visit(looptest.Report(append(fromLee("A", "B", "C", "D"), lease)...), "#owed")
	b.Type("t5t1e2e1i")
	b.Type("5")
	b.AwaitText(rowSubjects, "B", "A")
	b.Type("4")
	b.AwaitText(rowSubjects, "D", "Lease", "C")
}

func everythingByKeyboard(_ *testing.T, b *browsertest.Browser, visit visitor) {
	r := looptest.Report(append(fromLee("A", "B", "C"), budget)...)
	r.Configuration.Timezone, r.GeneratedAt = "America/Los_Angeles", r.GeneratedAt.Add(time.Hour)
	visit(r, "")
	b.Type("t2")
	b.AwaitText("#toast span", "Snoozed until 3 Feb 2026.")
	b.Type("s") // keeps that length
	b.AwaitText("#toast span, "+rowSubjects, "C", "Snoozed until 3 Feb 2026.")
	b.Type("t")
	b.Type(strings.Repeat(kb.Tab, 4))
	b.Eval(`document.activeElement.value = "2026-03-09"`) // the order of its fields is the machine's
	b.Type(kb.Enter)
	b.AwaitText("#toast span", "Snoozed until 9 Mar 2026.")
	b.Type("f") // the fold has opened by itself
	b.AwaitText(rowSubjects)
	b.Type("f")
	b.AwaitText("#detail h2", "Budget")
	b.Type("o")
	b.Type(kb.Tab + kb.Enter)
	b.AwaitText(".profile h1", "Lee Chen")
}

func foldsArePagedApart(_ *testing.T, b *browsertest.Browser, visit visitor) {
	visit(looptest.Report(append(looptest.Many(730), looptest.Maybe(invoice))...), "#owed")
	b.Type("ff")
	b.AwaitText("#detail h2", "Invoice")
	b.Type("kj")
	b.AwaitText(".more", "Show more (121 left)")
}
