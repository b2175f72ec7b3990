package scan_test

import (
	"slices"
	"testing"

	"openloops/internal/ledger"
	"openloops/internal/testing/mailtest"
)

func loopID(t *testing.T, mail mails) string {
	t.Helper()
	return only(t, runOn(t, mail).report(t).OpenLoops).LoopID
}

func TestLoopIDSurvivesNudgeAutoReplyAndDuplicate(t *testing.T) {
	first := story(ask(me, lee))
	otherID, noID := first[0], first[0]
	otherID.ID, noID.ID = "<exporter-7@localhost>", ""
	want := loopID(t, first)
	for name, later := range map[string]mails{
		"nudge":      story(ask(me, lee), nudge(me, lee)),
		"auto-reply": story(ask(me, lee), answer(lee, me, autoReply)),
		"duplicate":  {otherID, first[0]},
		"no ID":      {noID},
	} {
		if got := loopID(t, later); got != want {
			t.Errorf("%s: %s became %s", name, want, got)
		}
	}
}

func TestTheCopyThatIsKeptDoesNotDependOnOrder(t *testing.T) {
	a := story(ask(me, lee))[0]
	b, c := a, a
	b.ID, c.ID = "<z@localhost>", ""
	for _, mail := range []mails{{a, b, c}, {c, b, a}} {
		if got := only(t, runOn(t, mail).report(t).OpenLoops).AnchorMessageID; got != a.ID {
			t.Errorf("kept %q, want %s", got, a.ID)
		}
	}
}

func TestMessagesWithOneKeyGetTwoIDs(t *testing.T) {
	a := story(ask(me, lee))[0]
	b := a
	b.ID, b.Text = "<other@example.com>", "When does the paper arrive?"
	loops := runOn(t, mails{a, b}).report(t).OpenLoops
	if len(loops) != 2 || loops[0].LoopID == loops[1].LoopID {
		t.Errorf("got %+v", loops)
	}
}

func TestLoopLedgerIDsMatch(t *testing.T) {
	thread := mails{says(me, lee, "The room is booked."), answer(lee, me), ask(me, lee)}
	thread[0].ID, thread[1].ID, thread[2].ID = "<workshop-1@example.com>", "<Workshop-2@example.net>", "<workshop-3@example.com>"
	for _, mail := range []mails{thread, append(slices.Clone(thread), nudge(me, lee))} {
		r := runOn(t, story(mail...))
		r.state = `{"version": 1, "ignored": ["loop-3d0e8384e36a4e96"]}`
		if got := only(t, r.report(t).DismissedLoops); got.Status != ledger.Ignored {
			t.Errorf("status %s", got.Status)
		}
	}
}

func TestALaterRequestReopensAResolvedLoop(t *testing.T) {
	for want, mail := range map[string]mails{
		"":          {ask(me, lee), says(me, lee, "The order number is 4411.")},
		"awaited 2": {ask(me, lee), holding(lee, me), nudge(me, lee)},
	} {
		r := runOn(t, story(mail...))
		r.state = `{"resolved": ["` + mailtest.ID(0) + `"]}`
		got := r.report(t)
		if done := only(t, got.DismissedLoops); sketch(got) != want || done.AnchorMessageID != mailtest.ID(0) {
			t.Errorf("listed %q, want %q; done from %s", sketch(got), want, done.AnchorMessageID)
		}
	}
}
