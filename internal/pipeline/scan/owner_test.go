package scan_test

import (
	"fmt"
	"strings"
	"testing"

	"openloops/internal/ledger"
	"openloops/internal/testing/mailtest"
)

const filedSent = "X-Gmail-Labels: Sent"

func TestOwnerIsInferredFromSent(t *testing.T) {
	const work = "Sam Rivera <s.rivera@work.example>"
	mine := answer(me, lee, filedSent)
	for _, c := range []struct {
		name, want string
		mail       mails
	}{
		{"one address", "[sam@example.com]", mails{ask(lee, me), mine}},
		{"a +tag is the same address", "[sam@example.com]", mails{mine, answer("sam+shop@example.com", lee, filedSent)}},
		{"an alias", "[s.rivera@work.example sam@example.com]", mails{mine, mine, answer(work, kim, filedSent)}},
		{"an alias with another name", "[hello@studio.example sam@example.com]", mails{mine, mine, answer("hello@studio.example", kim, filedSent)}},
		{"an address that others write to", "[kilnman@post.example sam@example.com]", mails{mine, mine, answer("kilnman@post.example", kim, filedSent), ask(kim, "kilnman@post.example")}},
		{"not a colleague whose one message is filed there", "[sam@example.com]", mails{mine, mine, ask(noor, "team@example.com", filedSent)}},
		{"nor one whom I write to", "[sam@example.com]", mails{mine, mine, mine, mine, ask(lee, kim, filedSent), ask(lee, kim, filedSent), ask(lee, kim, filedSent)}},
		{"nor when we have one each", "[sam@example.com]", mails{answer(me, kim, filedSent), ask(kim, me), ask(lee, priya, filedSent)}},
		{"not a correspondent filed in Sent", "[sam@example.com]", mails{mine, mine, answer(lee, me, filedSent)}},
	} {
		r := runOn(t, story(c.mail...))
		r.Settings.Identities = nil
		if got := r.report(t).Configuration; fmt.Sprint(got.Identities) != c.want || !got.IdentitiesInferred {
			t.Errorf("%s: got %v, want %s", c.name, got.Identities, c.want)
		}
	}
}

func TestAForgottenAliasIsPointedOut(t *testing.T) {
	got := runOn(t, story(ask(lee, me), answer(me, lee, filedSent), answer("Sam Rivera <sam@old.example>", kim, filedSent))).report(t)
	if !strings.Contains(fmt.Sprint(got.Warnings), "sam@old.example") {
		t.Errorf("warnings: %v", got.Warnings)
	}
}

func TestGaps(t *testing.T) {
	silence := mails{answer(me, lee)}
	for week := range 7 {
		m := answer(lee, me)
		m.Date = mailtest.Start.AddDate(0, 0, 1+7*week)
		silence = append(silence, m)
	}
	for want, mail := range map[ledger.GapKind]mails{
		ledger.NoSentMail:     {ask(lee, me)},
		ledger.NoReceivedMail: {ask(me, lee)},
		ledger.SentMailGap:    silence,
	} {
		gaps := runOn(t, story(mail...)).report(t).Freshness.Gaps
		if len(gaps) != 2 || gaps[0].Kind != want || gaps[1].Identity != "s.rivera@work.example" {
			t.Errorf("want %s and an unused identity, got %+v", want, gaps)
		}
	}
}

func TestMailFromOthersIsNoDraftWhateverItsFolder(t *testing.T) {
	for _, c := range []struct {
		name, folder string
		mail         mailtest.Mail
		counts       bool
	}{
		{"a request", "Concepten", ask(lee, me), true},
		{"one put off", "Send later", ask(lee, priya, "Cc: "+me), true},
		{"my own", "Drafts", ask(me, lee), false},
		{"from an address that I never sent from", "Drafts", ask("kilnman@post.example", lee), false},
		{"a note to myself from it", "Drafts", ask("Sam Rivera <kilnman@post.example>", me), false},
	} {
		for _, identities := range [][]string{{"sam@example.com"}, nil} {
			r := runOnExport(t, export{"Sent": sent(me, 1, 0), c.folder: story(c.mail)})
			r.Settings.Identities = identities
			if got := r.report(t).Summary; (got.TotalMessages == 3) != c.counts || got.TotalMessages+got.DraftCount+got.UnsentCount != 3 {
				t.Errorf("%s, as %v: %+v", c.name, identities, got.Accounts)
			}
		}
	}
}

func TestANameIsKnownWithoutItsDepartment(t *testing.T) {
	mail := story(ask(lee, me), answer(me, "Chen, Lee (Logistics)"))
	mail[1].Headers = nil
	if got := sketch(runOn(t, mail).report(t)); got != "" {
		t.Errorf("got %q", got)
	}
}
