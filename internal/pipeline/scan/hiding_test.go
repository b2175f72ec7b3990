package scan_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/testing/mailtest"
)

const (
	floorPlan = "Could you send me the floor plan?"
	lease     = "Could you sign the lease?"
)

// decidedOn is the state file after an action on the one loop of this mail.
func decidedOn(t *testing.T, action state.Action, mail mails) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "state.json")
	loop := slices.Collect(runOn(t, mail).report(t).Listed())[0]
	_, _, err := new(state.State).Update(t.Context(), path, mailtest.Start, func(e *state.Edit) error {
		e.Decide(action, loop, map[state.Action]time.Time{state.Snooze: mailtest.Start.AddDate(1, 0, 0)}[action])
		return nil
	})
	text, _ := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// overdueAfter gives the requests that are overdue in all the mail, after an action when only some had been seen.
func overdueAfter(t *testing.T, action state.Action, seen, all mails) string {
	t.Helper()
	r := runOn(t, all)
	r.state = decidedOn(t, action, seen)
	var requests []string
	for loop := range r.report(t).Listed() {
		if loop.Status == ledger.Overdue {
			requests = append(requests, loop.Requests...)
		}
	}
	return strings.Join(requests, " ")
}

func TestADecisionHidesOnlyWhatItWasAbout(t *testing.T) {
	for _, c := range []struct {
		name  string
		mail  mails
		seen  int
		wants string
	}{
		{"a later asker", mails{says(lee, me, floorPlan), says(priya, me, lease)}, 0, lease},
		{"the asker's colleague", mails{says(lee, me, floorPlan), says(kim, me, lease)}, 0, lease},
		{"an earlier asker", mails{says(priya, me, lease), says(lee, me, floorPlan)}, 1, lease},
		{"another person asked", mails{says(me, lee, floorPlan), says(me, priya, lease)}, 0, lease},
		{"an older request of the asker's", mails{says(lee, me, lease), says(lee, me, floorPlan)}, 1, lease},
		{"the same request, made earlier", mails{says(lee, me, floorPlan), says(lee, me, "Could you send that plan today?")}, 1, ""},
	} {
		for _, action := range []state.Action{state.Done, state.Ignore, state.Snooze} {
			all := story(c.mail...)
			if got := overdueAfter(t, action, all[c.seen:c.seen+1], all); got != c.wants {
				t.Errorf("%s, after %s: overdue %q, want %q", c.name, action, got, c.wants)
			}
		}
	}
}

func TestIgnoreDoesNotCoverAThreadRevivedForSomethingElse(t *testing.T) {
	for later, want := range map[string]string{lease: lease, "Could you send that plan today?": "", "Any update on this?": ""} {
		all := story(says(lee, me, floorPlan), says(lee, me, later))
		all[0].Date = all[0].Date.AddDate(-1, 0, 0)
		if got := overdueAfter(t, state.Ignore, all[:1], all); got != want {
			t.Errorf("%q: overdue %q, want %q", later, got, want)
		}
	}
	soon := story(says(lee, me, floorPlan), says(lee, me, lease))
	if got := overdueAfter(t, state.Ignore, soon[:1], soon); got != "" {
		t.Errorf("a day later: overdue %q", got)
	}
}

func TestAnIgnoredAskerStaysHiddenBesideAnother(t *testing.T) {
	all := story(says(lee, me, floorPlan), says(priya, me, lease), nudge(lee, me))
	r := runOn(t, all)
	r.state = decidedOn(t, state.Ignore, all[:1])
	got := r.report(t)
	hidden, listed := only(t, got.DismissedLoops), only(t, got.OwedLoops)
	if hidden.Nudges != 1 || len(listed.Parties) != 1 || listed.ThreadID != hidden.ThreadID || len(listed.Timeline) != 3 {
		t.Errorf("hidden %+v\nlisted %+v", hidden, listed)
	}
}

func TestADecisionSparesATwin(t *testing.T) {
	for _, ids := range [][2]string{{"<a@example.com>", "<b@example.com>"}, {"", ""}} {
		twins := append(story(says(lee, me, floorPlan)), story(says(lee, me, lease))...)
		twins[0].ID, twins[1].ID = ids[0], ids[1]
		for i, twin := range twins {
			if got := overdueAfter(t, state.Done, mails{twins[1-i]}, twins); got != twin.Text {
				t.Errorf("IDs %q: overdue %q, want %q", ids, got, twin.Text)
			}
		}
	}
}

func TestADecisionOutlastsANewMessageID(t *testing.T) {
	first, again := story(says(lee, me, lease)), story(says(lee, me, lease))
	again[0].ID = "<exporter-7@localhost>"
	if got := overdueAfter(t, state.Done, first, again); got != "" {
		t.Errorf("overdue: %q", got)
	}
}

func TestMaxAgeSparesALiveDeadlineAndASnooze(t *testing.T) {
	snooze := func(until string) string { return `{"snoozed_until": {"` + mailtest.ID(0) + `": "` + until + `"}}` }
	for _, c := range []struct {
		text, state string
		want        ledger.Status
	}{
		{lease, "", ""},
		{"Could you sign the lease by March 20, 2026?", "", ledger.Open},
		{"Could you sign the lease by February 25, 2026?", "", ledger.Overdue},
		{"Could you sign the lease by January 9, 2026?", "", ""},
		{lease, snooze("2026-04-01"), ledger.Snoozed},
		{lease, snooze("2026-02-25"), ledger.Overdue},
		{lease, snooze("2026-01-10"), ""},
	} {
		r := runOn(t, story(says(lee, me, c.text)))
		r.state, r.Settings.MaxAgeSeconds = c.state, 30*day
		got := r.report(t)
		if c.want == "" && got.Summary.OwedTooOldCount != 1 || c.want != "" && only(t, got.OwedLoops).Status != c.want {
			t.Errorf("%s %s: %+v, want %q", c.text, c.state, got.Summary, c.want)
		}
	}
}

// deciding is mail during whose reading the owner decides.
type deciding struct {
	io.Reader
	decide func()
}

func (d deciding) Read(p []byte) (int, error) {
	d.decide()
	return d.Reader.Read(p)
}

func TestADecisionMadeDuringTheReadIsSeen(t *testing.T) {
	r, dir := newRun("-"), t.TempDir()
	r.Reading.Stdin = deciding{bytes.NewBufferString(mailtest.Mbox(story(says(lee, me, lease)))), func() {
		mailtest.WriteFile(t, dir, "state.json", `{"resolved": ["`+mailtest.ID(0)+`"]}`)
	}}
	s, err := r.Prepare(t.Context(), filepath.Join(dir, "state.json"))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := s.Report(); len(got.DismissedLoops) != 1 {
		t.Errorf("%+v", got.Summary)
	}
}

func TestAnsweredNeedsTheAnswer(t *testing.T) {
	answered, held := story(says(me, lee, floorPlan), answer(lee, me)), story(says(me, lee, floorPlan), holding(lee, me))
	binned := story(says(me, lee, floorPlan, "X-Gmail-Labels: Trash"))
	for _, c := range []struct {
		name string
		mail mails
		want ledger.Fate
	}{
		{"the answer", answered, ledger.FateAnswered},
		{"the answer alone", answered[1:], ledger.FateAnswered},
		{"a holding reply alone", held[1:], ledger.FateMissing},
		{"nothing", nil, ledger.FateMissing},
		{"the request in Trash", binned, ledger.FateDropped},
	} {
		loop := only(t, runOn(t, answered[:1]).report(t).OpenLoops)
		s, err := runOn(t, append(daily(me, 70, 0), c.mail...)).Prepare(t.Context(), filepath.Join(t.TempDir(), "none"))
		if err != nil {
			t.Fatal(err)
		}
		if got := s.Trace([]*ledger.Loop{&loop})[0]; got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}
