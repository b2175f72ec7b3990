package rank_test

import (
	"strings"
	"testing"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
	"openloops/internal/testing/looptest"
)

func TestWhatPressesLeadsAndTheOldestDoesNot(t *testing.T) {
	loop := func(subject string, daysOld int, flags ...ledger.Flag) ledger.Loop {
		l := looptest.Loop(ledger.Awaited, "Lee", subject, daysOld)
		l.Flags = flags
		return l
	}
	snoozed, tomorrow := loop("snoozed", 8), loop("due tomorrow", 6)
	snoozed.Status, tomorrow.Deadline = ledger.Snoozed, &ledger.Deadline{}
	r := looptest.Report(loop("old", 300), snoozed, loop("stranger", 8, ledger.FlagFirstContact), loop("open", 4),
		loop("last month", 40), tomorrow, loop("last week", 9), loop("bounced", 30, ledger.FlagBounced))
	rank.Fold(r, looptest.AsOf)
	var got []string
	for _, section := range rank.Sections(rank.Ordered(ledger.Shown(r), looptest.AsOf)) {
		got = append(got, "|"+string(section.Fold))
		for _, l := range section.Loops {
			got = append(got, l.Subject)
		}
	}
	const want = "|, bounced, last week, due tomorrow, last month, open, |first_contacts, stranger, |snoozed, snoozed, |old, old"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestMaybesShareOneFoldBehindEveryLikelyLoop(t *testing.T) {
	loop := func(subject string, daysOld int) ledger.Loop {
		return looptest.Loop(ledger.Owed, "Lee", subject, daysOld)
	}
	stranger, snoozed := looptest.Maybe(loop("stranger", 9)), looptest.Maybe(loop("snoozed", 8))
	stranger.Flags, snoozed.Status = []ledger.Flag{ledger.FlagFirstContact}, ledger.Snoozed
	r := looptest.Report(stranger, snoozed, looptest.Maybe(loop("old maybe", 300)), loop("old", 400),
		looptest.Kept(looptest.Promise(loop("kept", 8))), looptest.Promise(loop("promise", 20)))
	rank.Fold(r, looptest.AsOf)
	var got []string
	for _, l := range rank.Ordered(ledger.Shown(r), looptest.AsOf) {
		got = append(got, l.Subject+":"+string(l.Fold))
	}
	if strings.Join(got, ", ") != "promise:, kept:looks_kept, snoozed:snoozed, old:old, stranger:maybe, old maybe:maybe" {
		t.Errorf("got %q", got)
	}
}
