package web

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/testing/browsertest"
	"openloops/internal/testing/looptest"
	"openloops/report"
)

const (
	rowSubjects = ".row .clip:not(.soft)"
	tabCounts   = "nav b"
)

func TestPageInChromium(t *testing.T) {
	b := browsertest.New(t)
	visit := func(r *ledger.Report) *site {
		s := start(t, r)
		b.Do(chromedp.Navigate(s.URL() + "#owed"))
		b.Idle()
		return s
	}
	for _, check := range []func(*testing.T, *browsertest.Browser, func(*ledger.Report) *site){
		markupStaysText, searchAndPersonPage, maybesAndPromises, manyAtOnce, staleExport, changesFromElsewhere, chineseOnAPhone,
	} {
		check(t, b, visit)
	}
}

func markupStaysText(_ *testing.T, b *browsertest.Browser, visit func(*ledger.Report) *site) {
	disguised := looptest.Loop(ledger.Awaited, "Lee", "photo\u202egpj.exe", 2)
	visit(looptest.Report(looptest.Hostile(), disguised))
	b.Await(`location.search`, "")
	b.Await(`document.cookie`, "")
	for _, selector := range []string{rowSubjects, ".row b", "#detail h2", "#detail mark", ".timeline p"} {
		b.AwaitText(selector, looptest.Markup)
	}
	b.Type("p")
	b.AwaitText(".profile h1", looptest.Markup)
	b.Await(`document.body.querySelectorAll("script, img").length + document.title`, "0openloops")
	b.Type("2")
	b.AwaitText(rowSubjects+", #detail h2", "photo\ufffdgpj.exe", "photo\ufffdgpj.exe")
}

func searchAndPersonPage(_ *testing.T, b *browsertest.Browser, visit func(*ledger.Report) *site) {
	visit(looptest.Report(lease, invoice, budget))
	b.AwaitText(rowSubjects, "Invoice")
	b.Click("button.fold")
	b.AwaitText(rowSubjects, "Invoice", "Budget")
	b.Type("/lee" + kb.Enter) // its letters are keys too, and must not act
	b.AwaitText(rowSubjects, "Budget")
	b.Type("p")
	b.AwaitText(".group", "Waiting on you", "Waiting on others")
	b.Click(".profile [data-command=muteAddress]")
	b.AwaitText(tabCounts, "1", "0", "2")
	b.Click("nav .dismissed")
	b.Click("#list [data-command=unmute]")
	b.AwaitText(tabCounts, "2", "1", "0")
	b.Type("3")
	b.AwaitText(".row b", "Lee Chen", "Priya Rao")
	b.Type("?")
	b.AwaitText("dialog[open] h2", "Keys")
}

func maybesAndPromises(_ *testing.T, b *browsertest.Browser, visit func(*ledger.Report) *site) {
	doubted, kept := looptest.Maybe(looptest.Loop(ledger.Owed, "Lee Chen", "Rent", 9)), looptest.Kept(looptest.Promise(budget))
	doubted.Requests = []string{doubted.Request, "And the keys?"}
	visit(looptest.Report(looptest.Promise(invoice), doubted, kept, looptest.HostilePromise()))
	b.AwaitText("nav .owed, button.fold", "Waiting on you 1 + 1 maybe", "Looks kept: 1 confirm each promise, or reopen it",
		"1 maybe perhaps settled, or never needed an answer")
	b.Click("button.fold[data-value=maybe]")
	b.Type("j")
	b.AwaitText("#detail mark, .remarks > p:first-child, .remarks blockquote p",
		doubted.Request, "And the keys?", "Maybe: You wrote about “lease” 2 days later", "The lease is in the post.")
	b.Type("p")
	b.AwaitText(".group", "Looks kept", "Maybe")
	b.Type("jy")
	b.AwaitText(".group", "Waiting on you", "Looks kept")
	b.Type("jr")
	b.AwaitText(".group, nav .owed", "Waiting on you 3", "Waiting on you")
	b.Type("2")
	b.AwaitText(".remarks blockquote p", looptest.Markup, looptest.Markup)
	b.Await(`document.body.querySelectorAll("script, img").length + document.title`, "0openloops")
}

func manyAtOnce(_ *testing.T, b *browsertest.Browser, visit func(*ledger.Report) *site) {
	visit(looptest.Report(looptest.Many(730)...))
	b.Click("button.fold")
	b.Await(`document.querySelectorAll(".row").length`, "100")
	b.Type("xjxe")
	b.AwaitText(tabCounts, "363", "365", "2")
	b.Click("[data-command=backlog]")
	b.AwaitText("[data-command=clearBacklog]", "Ignore 368 loops")
	b.Click("[data-command=clearBacklog]")
	b.AwaitText(tabCounts, "179", "181", "370")
	b.Type("ai") // takes in the rows that are not shown yet
	b.AwaitText(tabCounts, "0", "181", "549")
	b.Type("zzz")
	b.AwaitText(tabCounts, "365", "365", "0")
}

func staleExport(_ *testing.T, b *browsertest.Browser, visit func(*ledger.Report) *site) {
	visit(staleReport())
	b.AwaitText(".stale h1, .stale code, .row", "This export is out of date.", "openloops scan YOUR-EXPORT")
	b.Click("[data-command=lookAnyway]")
	b.AwaitText(".notice b, "+rowSubjects, "This export is out of date.", "Invoice")
}

func changesFromElsewhere(t *testing.T, b *browsertest.Browser, visit func(*ledger.Report) *site) {
	s := visit(looptest.Report(invoice))
	_, err := desk.New(s.config).Done(t.Context(), invoice.LoopID)
	must(t, err)
	must(t, report.Write(s.config.ReportDir, looptest.Report(invoice, budget), report.Options{}))
	b.AwaitText(rowSubjects, "Budget")
	s.stop()
	b.Eval(`dispatchEvent(new Event("focus"))`) // spares the wait for a second poll
	b.Await(`document.querySelector("[role=alert]")?.textContent.includes("is not running")`, "true")
}

func chineseOnAPhone(_ *testing.T, b *browsertest.Browser, visit func(*ledger.Report) *site) {
	b.Do(chromedp.EmulateViewport(360, 700))
	visit(looptest.Report(invoice, looptest.Hostile(), looptest.Maybe(lease)))
	b.Await(`document.documentElement.scrollWidth <= 360`, "true")
	b.Eval(`localStorage.setItem("lang", "zh")`)
	b.Do(chromedp.Reload())
	b.AwaitText("nav [aria-current]", "等你回复 2")
	b.Await(`document.documentElement.scrollWidth <= innerWidth && !document.querySelector("#detail").checkVisibility()`, "true")
	b.Click(".row .main")
	b.Click("#detail [data-command=done]")
	b.AwaitText("#toast span", "已完成 1 件。")
}
