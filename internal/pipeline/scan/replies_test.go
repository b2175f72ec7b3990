package scan_test

import (
	"fmt"
	"strings"
	"testing"

	"openloops/internal/testing/mailtest"
)

func TestAReplyThatSaysNothingSettlesNothing(t *testing.T) {
	wantOpen(t, "awaited 0", replies(says(me, lee, letter), lee, map[string]string{
		"a reaction":        "[celebrate]\tLee Chen hat auf Ihre Nachricht reagiert:\n" + outlook + letter,
		"one in any tongue": "[heart]\tLee Chen reagoi viestiisi:\n" + outlook + letter,
		"Gmail's":           "👍\n\nLee Chen reacted via Gmail\n<https://example.com/reactions>\n\n" + wrote + quoted(letter),
		"only the quote":    wrote + quoted(letter),
		"wrapped again":     wrote + quoted(strings.NewReplacer("March. ", "March.\n", "waiting on", "waiting\non").Replace(letter)),
		"Outlook's quote":   "Get Outlook for iOS\n" + outlook + letter,
		"a signature":       "Lee Chen\nPaper Kite Ltd\n+44 20 7946 0000\n\n" + outlook + letter,
		"no quote":          "Sent from my iPhone",
		"something else":    "Hi Sam,\n\nUnrelated, but the car park is closed on the 20th.",
		"under a banner":    "CAUTION: This email originated from outside the organisation.\nWere you expecting it? If not, please report it to the service desk.\n\nI'll check and get back to you.",
	}))
}

func TestWhatIsTypedIntoAQuoteIsRead(t *testing.T) {
	first, with := says(me, lee, letter), func(typed string) string { return strings.Replace(letter, "plan?", "plan?"+typed, 1) }
	wantOpen(t, "", replies(first, lee, map[string]string{
		"above":       wrote + quoted("It went in the post today.\n"+letter),
		"on the line": wrote + quoted(with(" Yes, posted today.")),
		"Outlook":     outlook + with("\nPosted today."),
		"greeted":     "Hi Sam,\n\n" + outlook + with(" It is in the post."),
		"a picture":   "[cid:image001.png@01DC]\n\n" + outlook + letter,
	}))
	wantOpen(t, "owed 1", replies(first, lee, map[string]string{
		"a question":    wrote + quoted(with("\nWhich hall do you mean?")),
		"pointed to it": "See my comments below.\n\n" + outlook + with(" Which hall do you mean?"),
	}))
	wantOpen(t, "awaited 0", replies(first, lee, map[string]string{"holding": wrote + quoted("I'll check and get back to you.\n\n"+letter)}))
	wantOpen(t, "", map[string]mails{"in the subject": {first, titled("Re: Catalogue - posted today", says(lee, me, wrote+quoted(letter)))}})
}

func TestMyQuestionQuotedBackIsNotTheirs(t *testing.T) {
	const posted, plan = "I posted it to you yesterday.", "Could you send me the floor plan for the fair?"
	texts := map[string]string{
		"run-on attribution": "%sOn 5 Jan 2026 09:00, Sam Rivera <sam@example.com> wrote:Hi Lee," + plan + "Sam",
		"run-on, marked":     "%s " + wrote + quoted(plan),
		"run-on footer":      "%sSent from my Galaxy\n-------- Original message --------From: Sam Date: 05/01/2026 " + plan,
		"run-on header":      "%sFrom: Sam Rivera <sam@example.com>Sent: Monday 09:00To: LeeSubject: Catalogue " + plan,
		"run-on Chinese":     "%s在 2026-01-05 09:00:00，\"Sam\" <sam@example.com> 写道：" + plan,
		"a wrapped tail":     "%s\n\n> We are planning the stand this week and the joiner is waiting, so\ncould you send me the plan?",
		"a ticket's history": "Lee Chen, Jan 6, 2026, 09:00 UTC\n\n%s\n\n-----\n\nSam Rivera, Jan 5, 2026, 09:00 UTC\n\n" + plan,
	}
	for name, text := range texts {
		wantOpen(t, "", map[string]mails{name: {says(me, lee, plan), says(lee, me, fmt.Sprintf(text, posted))}})
		wantOpen(t, "awaited 0", map[string]mails{name + ", holding": {says(me, lee, plan), says(lee, me, fmt.Sprintf(text, "I'll check and get back to you."))}})
	}
	wantOpen(t, "", replies(says(me, lee, plan), lee, map[string]string{"no sign of a quote": posted + "\n\n::: Sam, Monday :::\n" + plan}))
}

func TestAShortQuestionAskedBackIsNoEcho(t *testing.T) {
	const which = "What is your number?"
	wantOpen(t, "owed 1", map[string]mails{"after the answer": {says(me, lee, which), says(lee, me, "Mine is 555 0100. "+which)}})
}

func TestAGatewayAsksNothing(t *testing.T) {
	wantOpen(t, "", map[string]mails{
		"a tag":    {titled("{Spam?} Notes", says(lee, me, "The lane reopens on Monday."))},
		"a banner": {says(lee, me, "【外部邮件】请确认发件人身份，不要点击链接。\n\n周一恢复通行。")},
		"a recall": {titled("Rückruf: Can you come?", says(lee, me, `Lee Chen möchte die Nachricht "Can you come?" zurückrufen.`))},
	})
	wantOpen(t, "owed 0", map[string]mails{
		"close below a banner": {says(lee, me, "CAUTION: This email originated from outside.\nCould you send me the attachments again?")},
		"a product's recall":   {titled("Recall: kettles", says(lee, me, "Could you check the batch number on yours?"))},
	})
}

func TestAnIndentedRequestIsNoQuote(t *testing.T) {
	wantOpen(t, "owed 0", map[string]mails{"indented": {says(lee, me, "Hi Sam,\n\nBefore we print:\n\n"+quoted(question)+"\n\nLee")}})
	wantOpen(t, "", map[string]mails{"reported": {says(lee, me, "Hi Sam,\n\nA customer asked me today:\n\n"+quoted(question)+"\n\nLee")}})
}

func TestAThreadReusedForAnotherMatterIsTwo(t *testing.T) {
	van := titled("Van in the yard", says(lee, me, "Could you move your van by Friday?"))
	wantOpen(t, "awaited 0", map[string]mails{
		"news":             {ask(me, lee), titled("Holiday", says(lee, me, "The shop shuts for two weeks in August.\n\n"+wrote+quoted(question)))},
		"with Re:":         {ask(me, lee), titled("Re: Car park", says(lee, me, "The car park is closed on the 20th."))},
		"renamed":          {ask(me, lee), titled("Party (was: Catalogue)", says(lee, me, "We have booked the hall for the 18th."))},
		"Chinese":          {titled("合同", says(me, lee, "请把盖章的合同发给我。")), titled("停车场维修", says(lee, me, "停车场二十号封闭维修。"))},
		"and then settled": {ask(me, lee), van, titled("Re: Van in the yard", says(me, lee, "Moved it.")), titled("Re: Van in the yard", says(lee, me, "Yes, that is fine."))},
	})
	wantOpen(t, "owed 0", map[string]mails{"my own": {ask(lee, me), titled("Kiln repair", says(me, lee, "The kiln is out of action until March."))}})
	wantOpen(t, "", map[string]mails{
		"the same words": {ask(me, lee), titled("Our prices for 2026", says(lee, me, "Boxes are 4.20 each, delivered."))},
		"an answer":      {ask(me, lee), titled("Boxes", says(lee, me, "Here it is: 4.20 each, delivered."))},
		"a ticket":       {ask(me, desk), titled("Update on request #4471", says(desk, me, "Shelves are 38 euros each."))},
	})
}

func TestEachOfSeveralHasToAnswer(t *testing.T) {
	const both = lee + ", " + priya
	for name, request := range map[string]mailtest.Mail{
		"each":      says(me, both, "Could each of you send me your certificate?"),
		"everyone":  says(me, both, "Can everyone confirm their size by Friday?"),
		"their own": says(me, both, "Hi all,\n\nCould you send me your certificate?"),
		"in Bcc":    says(me, me, "Could you send me the certificate?", "Bcc: "+both),
		"by name":   says(me, both, "Lee, could you send the proofs?\n\nPriya, could you send the lease?"),
		"Chinese":   says(me, both, "请各位把保险单发给我。"),
	} {
		if loops := runOn(t, story(request, answer(lee, me), answer(lee, me))).report(t).OpenLoops; len(loops) != 1 || len(loops[0].Parties) != 1 || loops[0].Parties[0].Name != "Priya Nair" {
			t.Errorf("%s: got %+v", name, loops)
		}
		wantOpen(t, "", map[string]mails{name: {request, answer(priya, me), answer(kim, me)}})
	}
	wantOpen(t, "", map[string]mails{
		"one is excused": {says(me, both, "Could each of you send me your certificate?"), answer(lee, me), says(me, priya, "Never mind, found it.")},
		"anyone":         {says(me, me, "Does anyone have a van?", "Bcc: "+both), answer(lee, me)},
		"one firm":       {says(me, lee+", "+kim, "Hi both,\n\nCould you send me your price list?"), answer(lee, me)},
	})
	wantOpen(t, "awaited 0", map[string]mails{"thanks to one": {says(me, both, "Could each of you send me your certificate?"), answer(lee, me), says(me, lee, "Never mind, found it.")}})
	wantOpen(t, "owed 0", map[string]mails{"of me too": {says(lee, me+", "+priya, "Could each of you send me your certificate?"), answer(priya, lee, "Cc: "+me)}})
}

func TestNoAskerIsLostAmongMany(t *testing.T) {
	const people = 300
	for _, address := range []string{"p%d@d%[1]d.example", "p%d@one.example"} {
		for _, silent := range []int{0, 8, people - 1} {
			var asked, answers mails
			for i := range people {
				who := fmt.Sprintf(address, i)
				asked = append(asked, mailtest.Mail{From: who, To: me, Text: fmt.Sprintf("Could you send me the receipt for room %d?", i), Date: mailtest.Start})
				if i != silent {
					answers = append(answers, mailtest.Mail{From: me, To: who, Text: answered, Date: mailtest.Start.AddDate(0, 0, 1)})
				}
			}
			loop := only(t, runOn(t, story(append(asked, answers...)...)).report(t).OwedLoops)
			if want := fmt.Sprintf(address, silent); len(loop.Parties) != 1 || loop.Parties[0].Address != want {
				t.Errorf("waiting: %v, want %s", loop.Parties, want)
			}
		}
	}
}
