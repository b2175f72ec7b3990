package loops_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/testing/boxtest"
	"openloops/internal/testing/mailtest"
)

const me, lee, priya = mailtest.Me, mailtest.Lee, mailtest.Priya

var (
	says    = mailtest.Says
	ask     = says(me, lee, "Could you send the price list?")
	holding = says(lee, me, "Got it, I'll check and get back to you.")
	nudge   = says(me, lee, "Any update on this?")
)

// decided spells each loop of a thread as its side and the asker's messages.
func decided(t *testing.T, rules loops.Rules, mails ...mailtest.Mail) string {
	box := boxtest.Sams(t, mailtest.Story(mails...)...)
	rules.Owner = box.Owner.Names
	var found []string
	for _, loop := range loops.Decide(box.Messages, &rules).Loops {
		found = append(found, fmt.Sprint(loop.Side, loop.Positions()))
	}
	return strings.Join(found, ", ")
}

func threshold(score int) loops.Rules {
	return loops.Rules{Configuration: ledger.Configuration{RequestThreshold: score}}
}

func TestWhatIsOpenAtTheEndOfAThread(t *testing.T) {
	for want, story := range map[string][]mailtest.Mail{
		"":                      {ask, says(lee, me, "It is 40 euros a box.")},
		"awaited [0 2]":         {ask, holding, nudge},
		"owed [1]":              {ask, says(lee, me, "Which currency do you need?")},
		"awaited [1], owed [0]": {says(priya, me, "What does a box cost?"), ask},
	} {
		if got := decided(t, threshold(3), story...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheThresholdIsAppliedWhenDeciding(t *testing.T) {
	if got := decided(t, threshold(50), ask); got != "" {
		t.Errorf("at 50: %q", got)
	}
	if got := decided(t, threshold(0), says(me, lee, "The boxes came today.")); got != "awaited [0]" {
		t.Errorf("at 0: %q", got)
	}
}

func TestANudgeAfterDoneStartsASecondLoop(t *testing.T) {
	for done, want := range map[int]string{0: "awaited [0], awaited [2]", 2: "awaited [0 2]"} {
		rules := threshold(3)
		rules.IsDone = func(_ ledger.Side, m *mailbox.Message) bool { return m.ID == mailtest.ID(done) }
		if got := decided(t, rules, ask, holding, nudge); got != want {
			t.Errorf("done at %d: got %q, want %q", done, got, want)
		}
	}
}

func TestAReminderOpensALoopOnAnyMessage(t *testing.T) {
	const shop = "no-reply@shop.example"
	by, rules := mailtest.Start.AddDate(0, 1, 0), threshold(3)
	rules.Reminded = func(m *mailbox.Message) (time.Time, bool) { return by, m.ID == mailtest.ID(0) }
	remark, notice := says(me, lee, "The boxes came today."), says(shop, me, "Your order has shipped.")
	for _, c := range []struct {
		want  string
		story []mailtest.Mail
	}{
		{"awaited [0]", []mailtest.Mail{remark}},
		{"awaited [0 2]", []mailtest.Mail{remark, holding, nudge}},
		{"", []mailtest.Mail{remark, says(lee, me, "Two of them are for the annex.")}},
		{"awaited [0]", []mailtest.Mail{ask}},
		{"owed [0]", []mailtest.Mail{says(lee, priya, "The boxes came today.")}},
		{"owed [0]", []mailtest.Mail{notice}},
		{"", []mailtest.Mail{notice, says(me, shop, "It went to the wrong address.")}},
	} {
		if got := decided(t, rules, c.story...); got != c.want {
			t.Errorf("%v: got %q, want %q", c.story, got, c.want)
		}
		for _, loop := range loops.Decide(boxtest.Sams(t, mailtest.Story(c.story...)...).Messages, &rules).Loops {
			if !loop.RemindBy.Equal(by) || loop.Anchor().Said == nil || loop.Request().Sentence == "" {
				t.Errorf("%v: by %v, request %+v", c.story, loop.RemindBy, loop.Request())
			}
		}
	}
}

// The time for each asker should not grow with their number.
func BenchmarkManyAskers(b *testing.B) {
	for _, askers := range []int{1000, 8000} {
		mails := make([]mailtest.Mail, 2*askers)
		for i := range askers {
			who := fmt.Sprintf("p%d@d%d.example", i, i%50)
			mails[i], mails[askers+i] = says(who, me, fmt.Sprintf("Could you send the receipt for room %d?", i)), says(me, who, "It is attached.")
			mails[i].Date, mails[askers+i].Date = mailtest.Start, mailtest.Start.AddDate(0, 0, 1)
		}
		box, rules := boxtest.Sams(b, mailtest.Story(mails...)...), threshold(3)
		b.Run(fmt.Sprint(askers), func(b *testing.B) {
			for b.Loop() {
				if open := loops.Decide(box.Messages, &rules).Loops; len(open) > 0 {
					b.Fatal("an answered request is open")
				}
			}
		})
	}
}
