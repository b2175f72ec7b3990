package scan_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"openloops/internal/base/when"
	"openloops/internal/ledger"
	"openloops/internal/testing/mailtest"
)

const work = "s.rivera@work.example"

func daysAgo(n int) time.Time { return newRun().AsOf.Add(-time.Hour).AddDate(0, 0, -n) }

// every is mail that asks nothing, each step days from the first to the last day before the scan.
func every(step, first, last int, from, to string, headers ...string) (all mails) {
	for n := first; n >= last; n -= step {
		m := says(from, to, "The visit went well.", headers...)
		m.Date, m.Subject = daysAgo(n), fmt.Sprint("Visit ", n)
		all = append(all, m)
	}
	return all
}

func sent(owner string, first, last int) mails     { return every(1, first, last, owner, priya) }
func received(owner string, first, last int) mails { return every(1, first, last, priya, owner) }

func daily(owner string, first, last int) mails {
	return append(sent(owner, first, last), received(owner, first, last)...)
}

// export is the mail of each mbox, by its name.
type export map[string]mails

func runOnExport(t *testing.T, files export) *run {
	r, dir := newRun(), t.TempDir()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		r.Inputs = append(r.Inputs, mailtest.WriteFile(t, dir, name, mailtest.Mbox(files[name])))
	}
	r.Settings.StaleAfterSeconds = 7 * day
	return r
}

// gapsOf sketches the gaps, with a ! on those that may hide something.
func gapsOf(r *ledger.Report) string {
	var gaps []string
	for _, gap := range r.Freshness.Gaps {
		if gap.Kind != ledger.IdentityWithoutMail {
			gaps = append(gaps, strings.Join(strings.Fields(fmt.Sprint(gap.Kind, map[bool]string{true: "!"}[gap.MayHide], " ", gap.Identity, " ", gap.Source)), " "))
		}
	}
	return strings.Join(gaps, "; ")
}

func TestCoverageIsJudgedForEachAccountAndSide(t *testing.T) {
	join, home := slices.Concat[mails], daily(me, 70, 0)
	for _, c := range []struct {
		name, want string
		export
	}{
		{"whole", "", export{"a": home, "b": daily(work, 70, 0)}},
		{"an inbox that stopped", "received_mail_gap! a", export{"a": join(sent(me, 120, 0), received(me, 120, 60))}},
		{"lately", "received_mail_gap! in", export{"out": sent(me, 70, 0), "in": received(me, 70, 10)}},
		{"while spam goes on", "received_mail_gap! in", export{"out": sent(me, 70, 0), "in": received(me, 70, 20), "Spam": every(1, 70, 0, kim, me)}},
		{"an inbox that was emptied", "received_mail_gap! in", export{"out": sent(me, 70, 0), "in": received(me, 1, 0)}},
		{"no inbox", "no_received_mail!", export{"out": sent(me, 70, 0)}},
		{"a Sent folder that stopped", "sent_mail_gap! out", export{"out": sent(me, 70, 22), "in": received(me, 70, 0)}},
		{"on holiday", "", export{"a": join(sent(me, 70, 16), received(me, 70, 0))}},
		{"after a holiday", "", export{"a": join(daily(me, 90, 40), daily(me, 18, 0))}},
		{"someone who seldom writes", "sent_mail_gap a", export{"a": join(every(20, 150, 40, me, priya), received(me, 150, 0))}},
		{"a stale account", "stale_account! " + work + " b", export{"a": home, "b": daily(work, 70, 22)}},
		{"with a fresh copy elsewhere", "stale_account! " + work + " b", export{"a": join(home, every(1, 0, 0, work, me)), "b": daily(work, 70, 22)}},
		{"in one file", "stale_account! " + work + " a", export{"a": join(home, daily(work, 70, 22))}},
		{"the second inbox stopped", "received_mail_gap! " + work + " b", export{"a": home, "b": join(sent(work, 70, 0), received(work, 70, 20))}},
		{"the second has no Sent", "no_sent_mail! " + work + " b", export{"a": home, "b": received(work, 70, 0)}},
		{"a quiet account", "", export{"a": home, "b": join(every(15, 200, 20, work, priya), every(15, 200, 20, priya, work))}},
		{"an alias used for a week", "", export{"a": join(home, daily(work, 50, 44))}},
		{"an alias that only receives", "", export{"a": join(home, received(work, 70, 0))}},
		{"an account closed years ago", "", export{"a": daily(me, 900, 0), "b": daily(work, 900, 800)}},
		{"closed before the next was opened", "", export{"a": home, "b": daily(work, 1000, 900)}},
		{"with mail for it that was never answered", "", export{"a": join(received(me, 72, 71), home), "b": join(daily(work, 1000, 900), received(work, 899, 890))}},
		{"but not one account's long hole", "hole! b", export{"a": home, "b": daily(me, 1000, 900)}},
		{"a hole", "hole! a", export{"a": daily(me, 120, 50), "b": daily(me, 6, 0)}},
		{"a short one", "hole! a", export{"a": daily(me, 120, 20), "b": daily(me, 9, 0)}},
		{"in one account", "hole! " + work + " b", export{"a": home, "b": daily(work, 70, 40), "c": daily(work, 6, 0)}},
		{"long ago", "hole a", export{"a": daily(me, 600, 500), "b": daily(me, 450, 0)}},
		{"exports that meet", "", export{"a": daily(me, 120, 8), "b": daily(me, 6, 0)}},
		{"one old message", "", export{"a": join(daily(me, 200, 200), home)}},
	} {
		if got := gapsOf(runOnExport(t, c.export).report(t)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFreshSpamDoesNotMakeTheOnlyAccountFresh(t *testing.T) {
	r := runOnExport(t, export{"a": daily(me, 90, 20), "Spam": every(1, 90, 0, kim, me)})
	r.Settings.Identities = r.Settings.Identities[:1]
	if got := gapsOf(r.report(t)); got != "stale_account! sam@example.com a" {
		t.Errorf("got %q", got)
	}
}

func TestTheOwnersLimitsBoundAnAlarm(t *testing.T) {
	hole := runOnExport(t, export{"a": daily(me, 200, 150), "b": daily(me, 100, 0)})
	hole.Settings.MaxAgeSeconds = int64(90 * when.Day / time.Second)
	behind := runOnExport(t, export{"a": daily(me, 70, 0), "b": daily(work, 70, 22)})
	behind.Settings.StaleAfterSeconds = 30 * day
	if got := gapsOf(hole.report(t)) + gapsOf(behind.report(t)); got != "hole a" {
		t.Errorf("got %q", got)
	}
}

func TestEveryWarningHasACode(t *testing.T) {
	r := newRun(mailtest.WriteFile(t, t.TempDir(), "in.mbox", mailtest.Mbox(received(me, 1, 0))+"From - \nFrom: "+lee+"\nSubject: When?\n\nNo date.\n")).report(t)
	if len(r.Problems) != 2 || r.Problems[0].Code != ledger.MessageSkipped || r.Problems[0].Location.Source != "in.mbox" ||
		r.Problems[1].Code != "no_sent_mail" || !slices.Equal(r.Warnings, []string{r.Problems[0].Text, r.Problems[1].Text}) {
		t.Errorf("%+v, for %q", r.Problems, r.Warnings)
	}
}
