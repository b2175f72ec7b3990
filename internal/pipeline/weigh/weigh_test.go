package weigh_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/scan"
	"openloops/internal/pipeline/weigh"
	"openloops/internal/testing/boxtest"
	"openloops/internal/testing/mailtest"
	"openloops/signals"
)

const me, lee, priya = mailtest.Me, mailtest.Lee, mailtest.Priya

// letter is a message in a thread of its own, sent some hours after the start.
func letter(hours int, from, to, subject, text string, headers ...string) mailtest.Mail {
	return mailtest.Mail{
		From: from, To: to, Subject: subject, Text: text, Headers: headers,
		ID: mailtest.ID(hours), Date: mailtest.Start.Add(time.Duration(hours) * time.Hour),
	}
}

// verdictOn weighs a mailbox, and returns the verdict on the loop that its first message opens.
func verdictOn(t *testing.T, mails ...mailtest.Mail) *weigh.Verdict {
	t.Helper()
	box := boxtest.Sams(t, mails...)
	rules := &loops.Rules{Configuration: ledger.Configuration{RequestThreshold: signals.DefaultThreshold}, Owner: box.Owner.Names}
	found := scan.Loops(box, rules, func(loops.Outcome) {})
	at := slices.IndexFunc(found, func(l *loops.Loop) bool { return l.Anchor().ID == mails[0].ID })
	if at < 0 {
		t.Fatalf("no loop at %q", mails[0].Text)
	}
	return &weigh.All(box, found, mailtest.Start.AddDate(0, 0, 20), weigh.Learned())[at]
}

func TestAPlainRequestWithNothingAfterItIsLikely(t *testing.T) {
	for _, text := range []string{
		"Could you send me the signed lease?", "What do you charge for a second proof?", "Please confirm the delivery date for order 2291.",
		"麻烦把盖章的合同发我一下。", "这批货的交期能确认吗？",
	} {
		for _, pair := range [][2]string{{me, lee}, {lee, me}} {
			if v := verdictOn(t, letter(0, pair[0], pair[1], "Question", text)); v.Doubts != nil {
				t.Errorf("%q from %s has doubts %v", text, pair[0], v.Doubts)
			}
		}
	}
}

func TestAnAnswerUnderANewSubjectIsADoubtWithItsMessage(t *testing.T) {
	for _, c := range [][4]string{
		{"Premises", "Could you send me the countersigned warehouse lease?", "Warehouse lease", "Here is the countersigned warehouse lease."},
		{"场地", "麻烦把盖章的仓库租赁合同发我一下。", "仓库租赁合同", "盖章的仓库租赁合同见附件，请查收。"},
	} {
		answer := letter(5, lee, me, c[2], c[3])
		v := verdictOn(t, letter(0, me, lee, c[0], c[1]), answer)
		if len(v.Doubts) == 0 || v.Doubts[0].Code != ledger.AnsweredElsewhere || v.Doubts[0].Message.ID != answer.ID || v.Doubts[0].Words == "" {
			t.Errorf("%q has doubts %+v", c[1], v.Doubts)
		}
	}
}

func TestLaterMailAboutSomethingElseLeavesItLikely(t *testing.T) {
	v := verdictOn(t,
		letter(0, me, lee, "Premises", "Could you send me the countersigned warehouse lease?"),
		letter(30, priya, me, "Photos", "The photos from the fair came out well."),
		letter(200, lee, me, "Holiday", "Our office is closed on the first Monday of February."))
	if v.Doubts != nil {
		t.Errorf("doubts: %+v", v.Doubts)
	}
}

func TestAnAnswerThatSurvivesOnlyAsAQuoteIsFound(t *testing.T) {
	const ask = "Could you tell me the excess on the studio policy?"
	v := verdictOn(t, letter(0, me, lee, "Insurance", ask), letter(9, me, priya, "Fwd: Re: Insurance", `For the file.

-----Original Message-----
From: Lee Chen <lee@paperkite.example>
Sent: Monday, January 5, 2026 2:00 PM
Subject: Re: Insurance

The excess on the studio policy is 250.

-----Original Message-----
From: Sam Rivera <sam@example.com>
Sent: Monday, January 5, 2026 9:00 AM
Subject: Insurance

`+ask))
	if len(v.Doubts) == 0 || v.Doubts[0].Code != ledger.AnswerQuoted {
		t.Errorf("doubts: %+v", v.Doubts)
	}
}

func TestTheAskersOwnEarlierMailSettlesNothing(t *testing.T) {
	const ask = "Could you send me the revised insurance schedule?"
	quoting := letter(0, me, mailtest.Priya, "FW: Cover", "FYI\n\nOn Monday, Lee wrote:\n> Soon, I hope.\n>\n> On Sunday, Sam wrote:\n>> "+ask)
	if v := verdictOn(t, letter(1, me, lee, "Insurance", ask), quoting); v.Answer() != nil {
		t.Errorf("settled by %s", v.Answer().Subject)
	}
}

func TestATrimmedQuoteIsNoLostReply(t *testing.T) {
	story := mailtest.Story(
		mailtest.Says(me, lee, "The catalogue is final, at 96 pages. Could you send me a quote with shipping?"),
		mailtest.Says(lee, me, "Got it, I'll check with the workshop and get back to you.\n\nOn Monday, Sam wrote:\n> Could you send me a quote with shipping?"),
	)
	if v := verdictOn(t, story...); v.Doubts != nil {
		t.Errorf("doubts: %+v", v.Doubts)
	}
}

func TestEachKindOfFalseAlarmIsNamed(t *testing.T) {
	crowd := me
	for n := range 15 {
		crowd += fmt.Sprintf(", staff%d@paperkite.example", n)
	}
	for want, mail := range map[ledger.DoubtCode]mailtest.Mail{
		ledger.Errand: letter(0, me, lee, "FW: Agenda", "Please print."),
		ledger.Crowd:  letter(0, lee, crowd, "Car park", "The north lot is being resurfaced next week. Could everyone please move their cars by Monday?"),
		ledger.Lapsed: letter(0, lee, me, "Lunch", "Lunch today?"),
	} {
		if v := verdictOn(t, mail); !slices.ContainsFunc(v.Doubts, func(d weigh.Doubt) bool { return d.Code == want }) {
			t.Errorf("%q has doubts %+v, want %s", mail.Text, v.Doubts, want)
		}
	}
}

func TestAPromiseIsKeptByTheThingAndNotByOtherMail(t *testing.T) {
	promise := letter(0, lee, me, "Renewal", "I'll send you the revised insurance schedule on Friday.")
	keeping := letter(96, lee, me, "Insurance schedule", "Here is the revised insurance schedule, as promised.")
	if v := verdictOn(t, promise, keeping); v.KeptBy == nil || v.KeptBy.ID != keeping.ID || v.Void {
		t.Errorf("with the thing: %+v", v)
	}
	if v := verdictOn(t, promise, letter(96, lee, me, "Holiday", "Our office is closed on the first Monday of February.")); v.KeptBy != nil || v.Void {
		t.Errorf("with other mail: %+v", v)
	}
}
