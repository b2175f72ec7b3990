package report_test

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"openloops/internal/testing/browsertest"
	"openloops/internal/testing/looptest"
	"openloops/report"
)

func wantAll(t *testing.T, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Errorf("the page lacks %q", text)
		}
	}
}

// places lists the page's loops by the ID or class of their outermost fold, which is "" for none.
func places(t *testing.T, page string) map[string][]string {
	t.Helper()
	document, err := html.Parse(strings.NewReader(page))
	must(t, err)
	found := map[string][]string{}
	for node := range document.Descendants() {
		if node.Type != html.ElementNode || node.Data != "article" {
			continue
		}
		fold := ""
		for outer := range node.Ancestors() {
			if outer.Data == "details" {
				fold = outer.Attr[len(outer.Attr)-1].Val
			}
		}
		found[fold] = append(found[fold], node.Attr[1].Val)
	}
	return found
}

func TestPageGivesTheAnswerAndEachLoopsEvidence(t *testing.T) {
	loop := lease
	loop.Flags, loop.Nudges = []report.Flag{report.FlagAcknowledged}, 2
	loop.Deadline = &report.Deadline{Date: "2026-01-28", Words: "by Wednesday"}
	r := looptest.Report(loop, invoice)
	page := contents(t, bundle(t, r, report.Options{DoneFlags: []string{"--state", "my work.json"}}))[report.HTMLFile]
	wantAll(t, page, "1 request</a> is waiting on you", "is from 31 Jan 2026, 1 day before", "Lee Chen", "10 days",
		"no changes. <mark>Could you send the signed copy?</mark> We", "overdue since 28 Jan 2026", "by Wednesday", "nudged 2 times",
		"acknowledged, not answered", "asks outright", "mail.mbox, byte 0", `href="mailto:lee@example.net?`, `href="mid:`,
		`href="message://`, `href="https://mail.google.com/`, "openloops done "+lease.LoopID+" --state &#34;my work.json&#34;",
		`<a href="#`+lease.LoopID, "<svg", "1 to 2 weeks: 0 waiting on you, 1 on others.")
}

func TestOldFirstContactAndSnoozedLoopsAreFoldedAway(t *testing.T) {
	loop := func(subject string, days int) report.Loop { return looptest.Loop(report.Awaited, "Lee", subject, days) }
	old, revived, stranger, bounced, snoozed := loop("a", 92), loop("b", 300), loop("c", 9), loop("d", 20), loop("e", 9)
	revived.LastAskedAt = looptest.AsOf.AddDate(0, 0, -30)
	stranger.Flags = []report.Flag{report.FlagFirstContact}
	bounced.Flags = []report.Flag{report.FlagBounced, report.FlagFirstContact}
	snoozed.Status = report.Snoozed
	r := looptest.Report(old, revived, stranger, bounced, snoozed, lease)
	r.DismissedLoops = []report.Loop{invoice}
	page := written(t, r, report.HTMLFile)
	want := map[string][]string{
		"": {bounced.LoopID, lease.LoopID, revived.LoopID}, "old": {old.LoopID}, "first_contacts": {stranger.LoopID}, "snoozed": {snoozed.LoopID},
	}
	if got := places(t, page); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	wantAll(t, page, "1 old loop", "1 first contact", "1 snoozed", "dismissed 1 loop")
}

func TestPageCountsLikelyLoopsAndFoldsMaybesWithTheirReason(t *testing.T) {
	doubted, promise, kept := looptest.Maybe(lease), looptest.Promise(invoice), looptest.Kept(looptest.Promise(lease))
	doubted.Requests = []string{doubted.Request, "And who holds the keys?"}
	page := written(t, looptest.Report(doubted, invoice, promise, kept), report.HTMLFile)
	want := map[string][]string{"maybe": {doubted.LoopID}, "looks_kept": {kept.LoopID}}
	got := places(t, page)
	if inView := got[""]; len(inView) != 2 || !slices.Contains(inView, promise.LoopID) {
		t.Errorf("in view: %v", inView)
	}
	if delete(got, ""); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	wantAll(t, page, "1 request</a> is waiting on you", "not clearly waiting on anyone", "1 promise</a> to keep", "1 maybe</a>, folded",
		"Lee Chen wrote about “lease” 2 days later", "The lease is in the post.", "openloops keep "+doubted.LoopID,
		"<mark>And who holds the keys?</mark>", "Here is the floor plan.", "openloops reopen "+kept.LoopID)
}

func TestTenLoopsAreUnfoldedAndNoneIsLost(t *testing.T) {
	got := places(t, written(t, looptest.Report(looptest.Many(900)...), report.HTMLFile))
	all := slices.Concat(got[""], got["fold more"], got["old"])
	slices.Sort(all)
	if len(got[""]) != 10 || len(all) != 900 || len(slices.Compact(all)) != 900 {
		t.Errorf("%d unfolded, %d in all", len(got[""]), len(all))
	}
}

func TestPageOfOnlyOldLoopsIsNotEmpty(t *testing.T) {
	page := written(t, looptest.Report(looptest.Many(130)[100:]...), report.HTMLFile)
	wantAll(t, page, `<details open class="fold" id="old">`)
	if got := places(t, page); len(got["old"]) != 30 {
		t.Errorf("got %v", got)
	}
}

func TestFirstContactsAreOpenWhenThereIsNothingElse(t *testing.T) {
	stranger := invoice
	stranger.Flags = []report.Flag{report.FlagFirstContact}
	wantAll(t, written(t, looptest.Report(stranger), report.HTMLFile), `<details open class="fold" id="first_contacts">`)
}

func TestPageSaysWhyItMayBeWrong(t *testing.T) {
	r := looptest.Report()
	r.Freshness.Stale, r.Freshness.Gaps = true, []report.Gap{{Kind: report.IdentityWithoutMail, Identity: "old@example.com"}}
	r.Configuration.Identities = []string{"old@example.com", "sam@example.com"}
	r.Summary.SkippedCount, r.Warnings = 1, []string{"mail.mbox, byte 7: no date"}
	wantAll(t, written(t, r, report.HTMLFile),
		"Nobody is waiting on you", "out of date", "no mail for old@example.com", "could not be read", "byte 7: no date")
}

func TestPageHasWordsForEverythingInEachLanguage(t *testing.T) {
	r := everyKey()
	r.OpenLoops = looptest.Many(700)
	key := regexp.MustCompile(`\b(page|loop|side|about|fresh|fold|band|gap|count|answer|people|age|compose|doubt)\.[a-z_]+|\{\d\}`)
	for lang, want := range map[string]string{"en": "Waiting on you", "zh": "等你回复"} {
		_, body, _ := strings.Cut(contents(t, bundle(t, r, report.Options{Lang: lang}))[report.HTMLFile], "</style>")
		wantAll(t, body, want)
		if missing := key.FindString(body); missing != "" {
			t.Errorf("%s: no words for %s", lang, missing)
		}
	}
}

func TestNudgeIsInTheLanguageOfTheThread(t *testing.T) {
	loop := lease
	loop.Language, loop.Request = "zh", strings.Repeat("请确认合同", 48)
	link := loop.Links().Compose
	parsed, err := url.Parse(link)
	must(t, err)
	if body := parsed.Query().Get("body"); !strings.Contains(body, "2026年1月22日") || !strings.Contains(body, "> 请确认") || len(link) > 2000 {
		t.Errorf("%d bytes, with the body %q", len(link), body)
	}
}

func TestMailTextNeverChangesThePagesElements(t *testing.T) {
	elements := func(text string) (shape []string) {
		loop := looptest.Loop(report.Owed, "Lee", text, 9)
		loop.Parties[0].Name, loop.Request, loop.Snippet, loop.Timeline[0].Excerpt = text, text, text, text
		loop.Timeline[0].Role = report.Role(text)
		document, err := html.Parse(strings.NewReader(written(t, looptest.Report(loop), report.HTMLFile)))
		must(t, err)
		for node := range document.Descendants() {
			if node.Type != html.TextNode {
				shape = append(shape, fmt.Sprint(node.Data, len(node.Attr)))
			}
		}
		return shape
	}
	want := elements("plain")
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"<b>", `"`, "'", "&", "<!--", "</p>", "{}", "{1}", "好", "\xff", "\x00", " x=y"}), 1, 8)
	for seed := range 25 {
		if text := strings.Join(pieces.Example(seed), ""); !slices.Equal(elements(text), want) {
			t.Errorf("%q changed the elements", text)
		}
	}
}

func TestPageInChromium(t *testing.T) {
	browser := browsertest.New(t)
	long := looptest.Loop(report.Awaited, strings.Repeat("W", 200), strings.Repeat("W", 200), 9)
	dir := bundle(t, looptest.Report(append(looptest.Many(120), looptest.Hostile(), looptest.HostilePromise(), long)...), report.Options{})
	page := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(dir, report.HTMLFile)), "/")}
	browser.Do(chromedp.EmulateViewport(360, 700), chromedp.Navigate(page.String()))

	browser.Await(`document.querySelector("#`+looptest.Hostile().LoopID+` mark").textContent`, looptest.Markup)
	browser.Await(`document.querySelectorAll("script, img, link, [onerror]").length`, "0")
	browser.Await(`getComputedStyle(document.querySelector(".loop")).display`, "grid") // the policy lets the style through
	const visibleLoops = `[...document.querySelectorAll(".loop")].filter((loop) => loop.checkVisibility()).length`
	browser.Await(visibleLoops, "10")
	browser.Media("print")
	browser.Await(visibleLoops, browser.Eval(`document.querySelectorAll("#owed .loop, #awaited .loop").length`))
	browser.Media("screen")

	browser.Do(chromedp.Click(chromedp.CSS(`[href="#in-old"]`)))
	browser.Await(`document.querySelector("#old").open`, "true")
	browser.Await(`[...document.querySelectorAll("#people > table td:not(:empty)")].every((cell) => cell.offsetWidth > 300)`, "true")
	browser.Do(chromedp.Click(chromedp.CSS(".people a")))
	browser.Await(`document.querySelector(".loop:target")?.checkVisibility()`, "true")
	browser.Eval(`document.querySelectorAll("details").forEach((fold) => { fold.open = true })`)
	browser.Await(`document.documentElement.scrollWidth <= innerWidth`, "true")
}

func TestAChatOpensInSlackAndInNoMailProgram(t *testing.T) {
	r := looptest.Chat()
	wantAll(t, written(t, r, report.HTMLFile), `Open in <a href="`+looptest.ChatLink+`"`)
	wantAll(t, strings.ReplaceAll(written(t, r, report.ICSFile), "\r\n ", ""), "Open in Slack: "+looptest.ChatLink)
	r.Configuration.SlackWorkspace = ""
	if link := regexp.MustCompile(`mailto:|mid:|https://`).FindString(written(t, r, report.HTMLFile)); link != "" {
		t.Errorf("without a workspace, the page has a link to %s", link)
	}
}
