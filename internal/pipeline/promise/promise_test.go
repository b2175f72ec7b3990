package promise_test

import (
	"slices"
	"testing"

	"openloops/internal/ledger"
	"openloops/internal/model"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/promise"
	"openloops/internal/testing/boxtest"
	"openloops/internal/testing/mailtest"
	"openloops/signals"
)

const me, lee, priya = mailtest.Me, mailtest.Lee, mailtest.Priya

var says = mailtest.Says

// plainPromises returns the promises of a story, without the unlikely ones that weigh would drop.
func plainPromises(t *testing.T, story ...mailtest.Mail) ([]*loops.Loop, *loops.Rules) {
	box := boxtest.Sams(t, mailtest.Story(story...)...)
	finder := promise.Finder{Rules: &loops.Rules{Configuration: ledger.Configuration{RequestThreshold: signals.DefaultThreshold}, Owner: box.Owner.Names}}
	for thread := range box.Threads() {
		finder.Add(loops.Decide(thread, finder.Rules).Steps)
	}
	return slices.DeleteFunc(finder.Loops(), func(l *loops.Loop) bool { return l.Request().Odds[model.Promises] < 0 }), finder.Rules
}

func TestWhichMessagesOpenAPromise(t *testing.T) {
	const draft = "I'll send you the draft contract on Friday."
	for name, c := range map[string]struct {
		story []mailtest.Mail
		want  []string
	}{
		"mine":               {[]mailtest.Mail{says(me, lee, draft)}, []string{"owed " + mailtest.ID(0)}},
		"theirs":             {[]mailtest.Mail{says(lee, me, "我周一把合同发给你。")}, []string{"awaited " + mailtest.ID(0)}},
		"with me only in Cc": {[]mailtest.Mail{says(lee, priya, draft, "Cc: "+me)}, nil},
		"through a list":     {[]mailtest.Mail{says(lee, me, draft, "List-Id: <talk.paperkite.example>", "List-Post: <mailto:talk@paperkite.example>")}, nil},
		"a holding reply":    {[]mailtest.Mail{says(lee, me, "Could you send me the draft contract?"), says(me, lee, draft)}, nil},
		"an answer that promises more": {
			[]mailtest.Mail{says(lee, me, "Do you approve the quote?"), says(me, lee, "Approved. We'll pay the deposit next Friday.")},
			[]string{"owed " + mailtest.ID(1)},
		},
		"two things": {
			[]mailtest.Mail{says(me, lee, draft), says(me, lee, "I'll also send you the stock photos next week.")},
			[]string{"owed " + mailtest.ID(0), "owed " + mailtest.ID(1)},
		},
	} {
		var got []string
		found, _ := plainPromises(t, c.story...)
		for _, l := range found {
			got = append(got, string(l.Direction)+" "+l.Anchor().ID)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSaidAgainItKeepsItsAnchorAndMovesItsDate(t *testing.T) {
	found, rules := plainPromises(t, says(me, lee, "I'll send you the draft contract by 9 January."), says(me, lee, "Sorry, I'm behind. I'll send you the contract by 20 January."))
	if len(found) != 1 {
		t.Fatalf("%d promises", len(found))
	}
	if anchor, due := found[0].Anchor().ID, found[0].Schedule(rules).Due; anchor != mailtest.ID(0) || due.Day() != 20 {
		t.Errorf("anchored at %s and due %s", anchor, due)
	}
}
