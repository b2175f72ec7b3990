package report_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
	"openloops/report"
)

var tag = regexp.MustCompile(`<[^>]*>`)

// prose is the page as it is read, from the start of an element.
func prose(t *testing.T, r *report.Report, element string) string {
	t.Helper()
	_, rest, _ := strings.Cut(written(t, r, report.HTMLFile), element)
	return strings.TrimSpace(tag.ReplaceAllString(rest, ""))
}

func TestPageNeverSaysNobodyWhileALoopIsPutAway(t *testing.T) {
	stranger, snoozed, recent := invoice, invoice, invoice
	stranger.Flags, snoozed.Status, recent.Status = []report.Flag{report.FlagFirstContact}, report.Snoozed, report.Recent
	withRecent, withLeftOut := looptest.Report(), looptest.Report()
	withRecent.RecentLoops, withLeftOut.LeftOutLoops = []report.Loop{recent}, []report.Loop{looptest.Maybe(invoice)}
	for _, c := range []struct {
		report         *report.Report
		headline, list string
	}{
		{looptest.Report(stranger), "1 request is waiting on you.", "1 first contact"},
		{looptest.Report(snoozed), "You have snoozed 1 request to you.", "1 snoozed"},
		{withRecent, "1 request to you is too recent to list.", "1 too recent to list"},
		{withLeftOut, "Nobody is clearly waiting on you.", "1 maybe"},
	} {
		c.report.Configuration.Direction = report.Owed
		page := prose(t, c.report, "<main>")
		if !strings.HasPrefix(page, c.headline) || !strings.Contains(page, "There is only this: "+c.list) || strings.Contains(page, "Nothing here") {
			t.Errorf("want %q and %q in:\n%s", c.headline, c.list, page)
		}
	}
}

func TestMistypedIdentityIsTheFirstThingOnThePage(t *testing.T) {
	r := looptest.Report()
	r.Freshness.Gaps = []report.Gap{{Kind: report.NoSentMail}, {Kind: report.IdentityWithoutMail, Identity: "sma@example.com"}}
	r.Configuration.Identities = []string{"sma@example.com"}
	r.Problems = []ledger.Problem{{Code: ledger.UnlistedSender, Addresses: []string{"sam@example.com"}}}
	if page := prose(t, r, "<main>"); !strings.HasPrefix(page, "None of this mail is from or to sma@example.com.") ||
		!strings.Contains(page, "holds mail from sam@example.com") || strings.Contains(page, "Nobody") || strings.Contains(page, "Nothing here") {
		t.Errorf("the only address:\n%s", page)
	}
	r.Configuration.Identities = []string{"sam@example.com", "sma@example.com"}
	if page := prose(t, r, "<main>"); !strings.HasPrefix(page, "The export holds no mail for sma@example.com.") {
		t.Errorf("one of two:\n%s", page)
	}
}

func TestHeaderNamesTheMainAddress(t *testing.T) {
	r := looptest.Report(lease, invoice)
	r.Configuration.Identities = []string{"accounts@example.com", "sam@example.com", "shop@example.com"}
	if header := prose(t, r, `openloops</span>`); !strings.HasPrefix(header, "sam@example.com") {
		t.Errorf("got %.40s", header)
	}
}

func TestNothingIsOverdueBeforeItWasAsked(t *testing.T) {
	loop := lease // asked at 00:00 UTC on the 22nd, which was the 21st for its sender
	loop.Deadline, loop.DueAt = &report.Deadline{Date: "2026-01-21", Words: "today"}, loop.SentAt.Add(8*time.Hour)
	wantAll(t, written(t, looptest.Report(loop), report.HTMLFile), "overdue since 22 Jan 2026")
}

func TestOpenInLeadsToTheQuotedMessageAndEachLineHasItsOwn(t *testing.T) {
	loop := looptest.Then(lease, report.RoleNudge, "nudge+1", 25)
	actions, timeline, _ := strings.Cut(written(t, looptest.Report(loop), report.HTMLFile), `class="timeline"`)
	asked, nudged := `href="mid:`+strings.Trim(lease.MessageID, "<>"), `href="mid:nudge+1@example.com"`
	if !strings.Contains(actions, asked) || strings.Contains(actions, nudged) {
		t.Error("the loop does not lead to its request")
	}
	wantAll(t, timeline, asked, nudged)
}

func TestFurtherRequestIsMarkedWhereItStands(t *testing.T) {
	loop := lease
	loop.Requests = []string{loop.Request, "We can then book the room."}
	wantAll(t, written(t, looptest.Report(loop), report.HTMLFile), "copy?</mark> <mark>We can then book the room.</mark></blockquote>")
}

func TestWarningsAndGapsAreInThePagesLanguage(t *testing.T) {
	page := contents(t, bundle(t, looptest.Troubled(looptest.Report(lease)), report.Options{Lang: "zh"}))[report.HTMLFile]
	wantAll(t, page, "mail.mbox，第 7 字节：有一封邮件无法读取", `<p lang="en">no date</p>`, "“已发送”中有 sam@example.org",
		`<ul class="notice"><li>导出中没有2026年1月2日至2026年1月9日之间的任何邮件。那段时间的请求和答复可能缺失。</li></ul>`)
	if strings.Contains(page, "untranslated") {
		t.Error("a warning is in English")
	}
}

func TestDoubtDoesNotQuoteTheRequestAgain(t *testing.T) {
	loop := looptest.Maybe(lease)
	loop.Doubts = []ledger.Doubt{{Code: ledger.Errand, Words: loop.Request}}
	wantAll(t, written(t, looptest.Report(loop), report.HTMLFile), "Maybe: it reads as an errand")
}
