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

// visitor serves a report, and opens the page at a view such as "#owed".
type visitor func(r *ledger.Report, view string) *site

func TestPageInChromium(t *testing.T) {
	chromium := browsertest.New(t)
	for name, check := range map[string]func(*testing.T, *browsertest.Browser, visitor){
		"markup stays text": markupStaysText, "people": personPage, "maybes and promises": maybesAndPromises, "many at once": manyAtOnce,
		"stale export": staleExport, "changes from elsewhere": changesFromElsewhere, "Chinese on a phone": chineseOnAPhone,

		"opens on what matters": opensOnWhatMatters, "empty list": emptyListSaysWhatIsElsewhere, "mistyped identity": mistypedIdentity,
		"search": searchCoversEveryTab, "click after search": firstClickAfterSearch, "links": linksLeadToTheirMessages,
		"back": backOnAPhone, "restart": afterARestart, "days": daysAreTheOwners, "errors": errorsInChinese,

		"selection": selectionDropsWhatHasGone, "earlier decisions": personPageSparesDecisions, "clear old": clearOldSparesWhatIsNotDue,
		"set aside": snoozedAndDismissedInOrder, "keyboard": everythingByKeyboard, "long folds": foldsArePagedApart,

		"conversation": longConversationOnAPhone, "notes": notesAndRemindersWithoutAHome, "news": newsAndAccounts,
	} {
		t.Run(name, func(t *testing.T) {
			b := chromium.Tab(t)
			check(t, b, func(r *ledger.Report, view string) *site {
				s := start(t, r)
				b.Do(chromedp.Navigate(s.URL() + view))
				b.Idle()
				return s
			})
		})
	}
}

func markupStaysText(_ *testing.T, b *browsertest.Browser, visit visitor) {
	disguised := looptest.Loop(ledger.Awaited, "Lee", "photo\u202egpj.exe", 2)
	visit(looptest.Report(looptest.Hostile(), disguised), "#owed")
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

func personPage(_ *testing.T, b *browsertest.Browser, visit visitor) {
	visit(looptest.Report(lease, invoice, budget), "#owed")
	b.AwaitText(rowSubjects, "Invoice")
	b.Click("button.fold")
	b.AwaitText(rowSubjects, "Invoice", "Budget")
	b.Type("p")
	b.AwaitText(".group", "Waiting on you", "Waiting on others")
	b.Click(".profile [data-command=muteAddress]")
	b.AwaitText(tabCounts, "1", "0", "2", "0")
	b.AwaitText(".profile .mutes span, .profile [data-command=muteAddress]", "Muted address: lee@example.net")
	b.Click("nav .dismissed")
	b.Click("#list [data-command=unmute]")
	b.AwaitText(tabCounts, "2", "1", "0", "0")
	b.Type("3")
	b.AwaitText(".row b", "Lee Chen", "Priya Rao")
	b.Type("?")
	b.AwaitText("dialog[open] h2", "Keys")
}

func maybesAndPromises(_ *testing.T, b *browsertest.Browser, visit visitor) {
	doubted, kept := looptest.Maybe(looptest.Loop(ledger.Owed, "Lee Chen", "Rent", 9)), looptest.Kept(looptest.Promise(budget))
	doubted.Requests = []string{doubted.Request, "And the keys?"}
	visit(looptest.Report(looptest.Promise(invoice), doubted, kept, looptest.HostilePromise()), "#owed")
	b.AwaitText("nav .owed, button.fold", "Waiting on you 1 + 1 maybe", "Looks kept: 1 confirm each promise, or reopen it",
		"1 maybe perhaps settled, or never needed an answer")
	b.Click("button.fold[data-value=maybe]")
	b.AwaitText("#detail mark, .remarks > p:first-child, .remarks blockquote p",
		doubted.Request, "And the keys?", "Maybe: You wrote about “lease” 2 days later", "The lease is in the post.")
	b.Type("p")
	b.AwaitText(".group", "Looks kept", "Maybe")
	b.Type("jy")
	b.AwaitText(".group", "Waiting on you", "Looks kept")
	b.Type("r")
	b.AwaitText(".group, nav .owed", "Waiting on you 3", "Waiting on you")
	b.Type("2")
	b.AwaitText(".remarks blockquote p", looptest.Markup, looptest.Markup)
	b.Await(`document.body.querySelectorAll("script, img").length + document.title`, "0openloops")
}

func manyAtOnce(_ *testing.T, b *browsertest.Browser, visit visitor) {
	visit(looptest.Report(looptest.Many(730)...), "#owed")
	b.Click("button.fold")
	b.Await(`document.querySelectorAll(".row").length`, "144")
	b.Type("xjxe")
	b.AwaitText(tabCounts, "363", "365", "2", "0")
	b.Click("[data-command=backlog]")
	b.Type(kb.ArrowDown)
	b.AwaitText("[data-command=clearBacklog]", "Ignore 368 loops")
	b.Click("[data-command=clearBacklog]")
	b.AwaitText(tabCounts, "179", "181", "370", "0")
	b.Type("ai") // takes in the rows that are not shown yet
	b.AwaitText(tabCounts, "0", "181", "549", "0")
	b.Type("zzz")
	b.AwaitText(tabCounts, "365", "365", "0", "0")
}

func staleExport(_ *testing.T, b *browsertest.Browser, visit visitor) {
	visit(staleReport(), "#owed")
	b.AwaitText(".stale h1, .stale code, .row", "This export is out of date.", "openloops scan YOUR-EXPORT")
	b.Click("[data-command=lookAnyway]")
	b.AwaitText(".notice b, "+rowSubjects, "This export is out of date.", "Invoice")
}

func changesFromElsewhere(t *testing.T, b *browsertest.Browser, visit visitor) {
	s := visit(looptest.Report(invoice), "#owed")
	_, err := desk.New(s.config).Done(t.Context(), invoice.LoopID)
	must(t, err)
	must(t, report.Write(s.config.ReportDir, looptest.Report(invoice, budget), report.Options{}))
	b.AwaitText(rowSubjects+", button.fold", "1 old loop over 90 days before the newest mail")
	s.stop()
	b.Eval(`dispatchEvent(new Event("focus"))`) // spares the wait for a second poll
	b.Await(`document.querySelector("[role=alert]")?.textContent.includes("is not running")`, "true")
}

func chineseOnAPhone(_ *testing.T, b *browsertest.Browser, visit visitor) {
	b.Do(chromedp.EmulateViewport(360, 700))
	visit(looptest.Report(invoice, looptest.Hostile(), looptest.Maybe(lease)), "#owed")
	b.Await(`document.documentElement.scrollWidth <= 360`, "true")
	b.Eval(`localStorage.setItem("lang", "zh")`)
	b.Do(chromedp.Reload())
	b.AwaitText("nav [aria-current]", "等你回复 2")
	b.Await(`document.documentElement.scrollWidth <= innerWidth && !document.querySelector("#detail").checkVisibility()`, "true")
	b.Await(`document.querySelector(".row").getBoundingClientRect().top < 350`, "true")
	b.Click(".toggle")
	b.Await(`document.querySelector("[data-command=order]").checkVisibility()`, "true")
	b.Click(".row .main")
	b.Click("#detail [data-command=done]")
	b.AwaitText("#toast span", "已完成 1 件。")
}
