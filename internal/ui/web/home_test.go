package web

import (
	"context"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"openloops/internal/base/fault"
	"openloops/internal/data/history"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/testing/browsertest"
	"openloops/internal/testing/hometest"
	"openloops/internal/testing/looptest"
	"openloops/internal/testing/mailtest"
)

func asked(t *testing.T) desk.Config {
	return hometest.New(t, mailtest.Story(mailtest.Says(mailtest.Me, mailtest.Lee, "Could you please send me the signed copy?"))...)
}

func TestAnUpdateBlocksNoReaderAndRunsOnce(t *testing.T) {
	config, started := asked(t), make(chan bool, 2)
	config.Home.Update = func(ctx context.Context, _ desk.Renewal) error {
		started <- true
		<-ctx.Done()
		return fault.New("the disk is full").Try("making room")
	}
	s := serve(t, config)
	for _, line := range []string{"POST /api/update {}", "POST /api/update {}", "GET /api/status"} {
		if a := s.ask(line); !strings.Contains(a.text, `"running":true`) {
			t.Errorf("%s: %s", line, a.text)
		}
	}
	for _, line := range []string{"GET /api/loops", "GET /api/messages?text=signed"} {
		if a := s.ask(line); !strings.Contains(a.text, `"total":1`) {
			t.Errorf("%s: %s", line, a.text)
		}
	}
	s.desk.Close() // which ends it
	if a := s.ask("GET /api/status"); len(started) != 1 || !strings.Contains(a.text, `{"running":false,"last_error":"the disk is full","hint":"making room"}`) {
		t.Errorf("after %d updates: %s", len(started), a.text)
	}
}

func longConversationOnAPhone(t *testing.T, b *browsertest.Browser, _ visitor) {
	var mails []mailtest.Mail
	for range 24 {
		mails = append(mails, mailtest.Says(mailtest.Lee, mailtest.Me, "The fair went well."))
	}
	mails[22].Text = looptest.Markup + strings.Repeat("\nThe stand was on the left.", 2000) + " Goodbye."
	s := serve(t, hometest.New(t, mailtest.Story(mails...)...))
	b.Do(chromedp.EmulateViewport(360, 700), chromedp.Navigate(s.URL()+"#mail=stand"))
	b.Idle()
	b.Click(".row .main")
	const shown = `[document.querySelectorAll("#detail .text").length, /Goodbye/.test(document.querySelector("#detail").textContent)]`
	b.Await(shown, "4,false")
	b.Click("[data-command=earlier]")
	b.Click("[data-command=restOf]")
	b.Await(shown, "24,true")
	b.Await(`getComputedStyle(document.querySelector(".timeline .remark")).overflow`, "visible") // a row's remark is cut short
	b.Await(`document.body.querySelectorAll("script, img").length + document.title`, "0openloops")
	b.Eval("history.back()")
	b.Await(`document.querySelector("#detail").checkVisibility() + location.hash`, "false#mail=stand")
}

func notesAndRemindersWithoutAHome(_ *testing.T, b *browsertest.Browser, visit visitor) {
	visit(looptest.Report(invoice), "")
	b.Type("n")
	b.Type("see Lee, 1 May" + kb.Enter)
	b.AwaitText(".aside", "Your note: see Lee, 1 May", "Your note: see Lee, 1 May")
	b.Type("z")
	b.AwaitText(".aside")
	b.Type("/boxes@example.com" + kb.Enter)
	b.Click("#list [data-command=remindMenu]")
	b.Type(kb.Enter)
	b.AwaitText("#toast span", "Saved. The list shows it after the next scan or update.")
}

func newsAndAccounts(t *testing.T, b *browsertest.Browser, visit visitor) {
	pick := func(name, value string) {
		b.Eval(`Object.assign(document.querySelector("[data-command=` + name + `]"), { value: "` + value + `" }).dispatchEvent(new Event("change", { bubbles: true }))`)
		b.Idle()
	}
	loops := fromLee("A", "B")
	loops[1].Identity, loops[1].Recipients = "sam@work.example", nil
	r := looptest.Report(loops...)
	r.Configuration.Identities = append(r.Configuration.Identities, "sam@work.example")
	s := visit(r, "#owed")
	baseline := history.Baseline{Since: looptest.Day(30), Loops: []history.LoopChange{
		history.ChangeOf(loops[1].Status, &loops[1]), {Kind: ledger.Request, Direction: ledger.Owed, Subject: "C", Change: history.Answered},
	}}
	must(t, baseline.Save(s.config.ReportDir))
	pick("account", "sam@work.example")
	b.AwaitText(rowSubjects, "B")
	pick("account", "")
	pick("statuses", "new")
	b.AwaitText(rowSubjects+", .story span", "A", "C", "answered")
}
