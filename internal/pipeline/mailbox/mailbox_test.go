package mailbox_test

import (
	"slices"
	"testing"

	"openloops/internal/model"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/internal/testing/boxtest"
	"openloops/internal/testing/mailtest"
	"openloops/parser"
)

const me, lee = mailtest.Me, mailtest.Lee

var says = mailtest.Says

func TestCopiesCountOnceAndAreJunkOnlyIfAllAre(t *testing.T) {
	kept := mailtest.Story(says(lee, me, "Could you send the deck?"))[0]
	deleted := kept
	deleted.ID, deleted.Headers = "<copy@example.com>", []string{"X-Gmail-Labels: Trash"}
	box := boxtest.Sams(t, deleted, kept)
	if m := box.Messages[0]; len(box.Messages) != 1 || m.Junk || !slices.Equal(m.CopyIDs(), []string{deleted.ID}) || box.Accounts.DuplicateCount != 1 {
		t.Errorf("%d messages; the first is %+v", len(box.Messages), m)
	}
	if !boxtest.Sams(t, deleted).Messages[0].Junk {
		t.Error("the deleted copy alone is not junk")
	}
}

func TestTheOwnerIsWhoeverSentTheSentMail(t *testing.T) {
	box := boxtest.Of(t, mailtest.Story(says(lee, me, "Any news?"), says(me, lee, "Not yet.", "X-Gmail-Labels: Sent")))
	if !slices.Equal(box.Owner.Identities, []string{"sam@example.com"}) || box.Messages[0].From.Mine || !box.Messages[0].From.WrittenTo {
		t.Errorf("the owner is %+v, and Lee %+v", box.Owner, box.Messages[0].From)
	}
}

func TestOneRecordServesAnyAsOfAndOwner(t *testing.T) {
	m, err := parser.Parse([]byte(mailtest.Story(says(lee, me, "Could you send the deck?"))[0].EML()))
	if err != nil {
		t.Fatal(err)
	}
	r := record.Of(m, record.Place{}, model.Learned())
	on := func(days int, owner string) *mailbox.Mailbox {
		collector := mailbox.NewCollector(mailtest.Start.AddDate(0, 0, days))
		collector.Add(&r)
		return collector.Finish(nil, parser.Inventory{}, []string{owner})
	}
	lees, sams, early := on(1, "lee@paperkite.example"), on(1, "sam@example.com"), on(-1, "sam@example.com")
	if !lees.Messages[0].From.Mine || sams.Messages[0].From.Mine || early.Accounts.AfterAsOfCount != 1 {
		t.Errorf("Lee's: %+v; Sam's: %+v; a day early: %+v", lees.Messages[0].From, sams.Messages[0].From, early.Accounts)
	}
}
