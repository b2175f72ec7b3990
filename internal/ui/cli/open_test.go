package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"openloops/internal/testing/browsertest"
	"openloops/internal/testing/mailtest"
)

func TestOpenIsAllThatAMorningNeeds(t *testing.T) {
	const rows, ending = ".row .clip:not(.soft)", "The courier leaves at noon."
	w := &workplace{t, t.TempDir()}
	story := mailtest.Story(
		mailtest.Says(mailtest.Lee, mailtest.Me, "Could you please send me the signed copy?\n\n"+strings.Repeat("The fair went well. ", 30)+ending),
		mailtest.Says(mailtest.Lee, mailtest.Me, "Any update on this?"),
		mailtest.Says(mailtest.Me, mailtest.Lee, "Here is the signed copy."))
	notice := mailtest.Mail{From: mailtest.Priya, To: mailtest.Me, Subject: "Annex", Date: mailtest.Start, Text: "The façade work starts in May."}
	deliver := func(n int) {
		mailtest.WriteFile(t, w.dir, "mail.mbox", mailtest.Mbox(append([]mailtest.Mail{notice}, story[:n]...)))
	}
	deliver(2)
	b := browsertest.New(t)
	b.Do(chromedp.Navigate(w.listen("open", "mail.mbox", "--home", "home", "--no-browser", "--identity", "sam@example.com", "--as-of", "2026-01-10")))
	b.Idle()
	b.Type("f")
	b.AwaitText(rows, "Catalogue")

	const isWhole = `document.querySelector("#detail").textContent.includes("` + ending + `")`
	b.Await(isWhole, "false")
	b.Type("w")
	b.Await(isWhole, "true")
	b.Type("e")
	b.Type("z")

	b.Type("/facade" + kb.Enter)
	b.Click(`#list a[href^="#mail="]`)
	b.AwaitText(rows+", #detail .text", "Annex", notice.Text)
	b.Click("#detail [data-command=remindMenu]")
	b.Type(kb.Enter)
	b.AwaitText("#toast span", "Listed under “Waiting on you”, due 17 Jan 2026.")

	deliver(3)
	b.Click("[data-command=sources]")
	b.AwaitText("dialog li p:not(.soft)", "It has changed since it was read. Files to read: 1.")
	b.Click("dialog [data-command=update]")
	b.AwaitText("#toast span", "Up to date.")
	b.Type("1")
	b.AwaitText(rows, "Annex")

	// Lee has no loop left, and still has a page.
	b.Eval(`location.hash = "#person=lee@paperkite.example"`)
	b.AwaitText(".pace li", "You usually answer them in 2 days (answered: 1 of 1).")
	b.Await(`document.querySelector(".story p")?.textContent.replace(/(done|reopened) [^→]*/g, "$1 ")`,
		"opened 5 Jan 2026 → nudged 6 Jan 2026 → done → reopened → settled 7 Jan 2026")

	// After that, open needs no export, and the history goes with its source.
	w.must(os.Remove(filepath.Join(w.dir, "mail.mbox")))
	b.Do(chromedp.Navigate(w.listen("open", "--home", "home", "--no-browser")))
	b.AwaitText(rows, "Annex")
	w.must(w.command("remove", "mail.mbox", "--home", "home").Run())
	if data, err := os.ReadFile(filepath.Join(w.dir, "home", "store.db")); err != nil || strings.Contains(string(data), "Catalogue") {
		t.Errorf("the store still holds the loop's subject: %v", err)
	}
}
