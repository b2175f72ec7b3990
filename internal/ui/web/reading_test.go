package web

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/testing/browsertest"
	"openloops/internal/testing/looptest"
)

func pitch() ledger.Loop {
	loop := looptest.Loop(ledger.Owed, "Vic Seller", "Offer", 5)
	loop.Flags = []ledger.Flag{ledger.FlagFirstContact}
	return loop
}

func opensOnWhatMatters(_ *testing.T, b *browsertest.Browser, visit visitor) {
	r := looptest.Report(pitch(), looptest.Loop(ledger.Awaited, "Lee Chen", "Deposit", 120))
	r.Configuration.Identities = []string{"accounts@example.com", "sam@example.com"}
	visit(r, "")
	b.AwaitText(".owner, nav [aria-current], "+rowSubjects, "Waiting on others 1", "sam@example.com", "Deposit")
	b.Click("button.fold") // a fold that opened by itself can be closed
	b.AwaitText(rowSubjects)
}

func emptyListSaysWhatIsElsewhere(_ *testing.T, b *browsertest.Browser, visit visitor) {
	const only = "Nothing presses, but there are these:"
	recent := looptest.Loop(ledger.Awaited, "Lee Chen", "Keys", 1)
	recent.ListedFrom = looptest.AsOf.AddDate(0, 0, 2)
	visit(looptest.Report(pitch(), recent), "#owed")
	b.AwaitText(".empty, .fold, .row", only, "1 first contact from people you have not written to")
	b.Type("fs")
	b.AwaitText(".empty, .pointers a", only, "1 snoozed")
	b.Type("2")
	b.AwaitText(".empty, .pointers button", only, "1 too recent to list")
	b.Click(".pointers button")
	b.AwaitText(rowSubjects, "Keys")
}

func mistypedIdentity(_ *testing.T, b *browsertest.Browser, visit visitor) {
	r := looptest.Report()
	r.Freshness.Gaps = []ledger.Gap{{Kind: ledger.NoSentMail}, {Kind: ledger.IdentityWithoutMail, Identity: "sma@example.com"}}
	r.Configuration.Identities = []string{"sma@example.com"}
	visit(r, "")
	b.AwaitText("main h1, .empty", "None of this mail is from or to sma@example.com.")
	r.Configuration.Identities = []string{"sam@example.com", "sma@example.com"}
	visit(r, "")
	b.Await(`document.querySelector("main").innerText.startsWith("The export holds no mail for sma@example.com.")`, "true")
}

func searchCoversEveryTab(t *testing.T, b *browsertest.Browser, visit visitor) {
	with := func(direction ledger.Direction, subject string) ledger.Loop {
		loop := looptest.Loop(direction, "Ana", subject, 9)
		loop.Parties[0] = ledger.Person{Name: "MUÑOZ, Inés", Address: "im@example.net"}
		return loop
	}
	snoozed, done := with(ledger.Awaited, "Visa"), with(ledger.Awaited, "Tickets")
	s := visit(looptest.Report(invoice, with(ledger.Awaited, "Hotel"), snoozed, done), "#owed")
	s.ask(`POST /api/snooze {"for": "1w", "ids": ["` + snoozed.LoopID + `"]}`)
	_, err := desk.New(s.config).Done(t.Context(), done.LoopID)
	must(t, err)
	b.Type("/ines munoz" + kb.Enter) // its letters are keys too, and must not act
	b.AwaitText(".found a, .group, "+rowSubjects, "MUÑOZ, Inés", "Waiting on others", "Hotel", "Snoozed", "Visa", "Dismissed", "Tickets")
	b.Click(".found a")
	b.AwaitText(".profile h1", "MUÑOZ, Inés")
	b.Eval("history.back()")
	b.Await(`document.querySelector("#search").value`, "ines munoz")
	b.Type("/" + kb.Backspace + kb.Enter)
	b.AwaitText(rowSubjects, "Invoice")
}

func firstClickAfterSearch(_ *testing.T, b *browsertest.Browser, visit visitor) {
	visit(looptest.Report(lease, invoice), "#owed")
	b.Type("/lease")
	b.AwaitText(rowSubjects, "Lease")
	b.SlowClick("#detail [data-command=done]")
	b.AwaitText("#toast span", "Marked done.")
	b.Type("/rao") // the button is down while this search is still to be drawn
	b.SlowClick("nav .dismissed")
	b.AwaitText("nav [aria-current], "+rowSubjects, "Dismissed 1", "Lease")
}

func linksLeadToTheirMessages(_ *testing.T, b *browsertest.Browser, visit visitor) {
	visit(looptest.Report(looptest.Then(lease, ledger.RoleNudge, "nudge+1", 25)), "")
	asked := "mid:" + strings.Trim(lease.MessageID, "<>")
	b.Await(`[...document.querySelectorAll('[href^="mid:"]')].map((link) => link.href)`, asked+","+asked+",mid:nudge+1@example.com")
	visit(looptest.Chat(), "")
	b.Await(`[...document.querySelectorAll('#detail a:not([href^="#"])')].map((link) => link.href)`, looptest.ChatLink+","+looptest.ChatLink)
}

func backOnAPhone(_ *testing.T, b *browsertest.Browser, visit visitor) {
	const showing = `document.querySelector("#detail").checkVisibility() ? document.querySelector("#detail h2").textContent : location.hash`
	back := func(want string) {
		b.Eval("history.back()")
		b.Await(showing, want)
		b.Idle()
	}
	b.Do(chromedp.EmulateViewport(360, 700))
	visit(looptest.Report(invoice, lease, looptest.Loop(ledger.Awaited, "Kim Park", "Samples", 20)), "#owed")
	b.Click("nav .awaited")
	b.Click(".row + .row .main")
	b.Await(showing, "Samples")
	b.Click(".parties a")
	b.AwaitText(".profile h1", "Kim Park")
	back("Samples")
	back("#awaited")
	b.Click(".row .main")
	b.Click("#detail [data-command=done]") // which closes it, and leaves no step behind
	back("#owed")
}

func afterARestart(t *testing.T, b *browsertest.Browser, _ visitor) {
	s := start(t, looptest.Report(invoice))
	b.Do(chromedp.Navigate(strings.Replace(s.URL(), s.token, "of-the-last-run", 1)))
	b.AwaitText("h1, code", "This address has expired.", "openloops serve --open")
	b.Await(`getComputedStyle(document.querySelector("main")).display`, "grid")
}

func daysAreTheOwners(_ *testing.T, b *browsertest.Browser, visit visitor) {
	loop := lease // asked at 00:00 UTC on the 22nd
	loop.Deadline, loop.DueAt = &ledger.Deadline{Date: "2026-01-21", Words: "today"}, loop.SentAt.Add(8*time.Hour-time.Second)
	for zone, day := range map[string]string{"America/Los_Angeles": "21 Jan 2026", "-08:00": "21 Jan 2026", "+05:30": "22 Jan 2026", "": "22 Jan 2026"} {
		b.Zone("Asia/Shanghai") // which counts only for a report of 1.0.0
		r := looptest.Report(loop)
		r.Configuration.Timezone = zone
		visit(r, "")
		b.AwaitText("#detail .late", "overdue since "+day)
		b.Await(`document.querySelector(".timeline").textContent.includes("`+day+`")`, "true")
	}
}

func errorsInChinese(t *testing.T, b *browsertest.Browser, visit visitor) {
	b.Zone("UTC")
	s := visit(looptest.Troubled(looptest.Report(invoice)), "")
	b.Eval(`localStorage.setItem("lang", "zh")`)
	b.Do(chromedp.Reload())
	b.AwaitText(".notice", "导出中没有2026年1月2日至2026年1月9日之间的任何邮件。那段时间的请求和答复可能缺失。")
	b.Click("[data-command=warnings]")
	b.Await(`[document.querySelectorAll(".warnings li").length, /untranslated|undefined/.test(document.body.textContent)]`, "15,false")
	must(t, os.WriteFile(s.config.StatePath, []byte("{oops"), 0o600))
	b.Do(chromedp.Reload())
	b.AwaitText("[role=alert] span", "无法使用报告或状态文件，未做任何改动。")
}
