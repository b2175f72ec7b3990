package scan_test

import (
	"fmt"
	"strings"
	"testing"

	"openloops/internal/testing/mailtest"
)

const (
	mia       = "Mia Tran <mia@example.net>"
	desk      = "Kiln Support <support@kiln.example>"
	agent     = `"Dana Holt (Kiln Support)" <support@kiln.example>`
	generated = "Auto-Submitted: auto-generated"
	noReturn  = "Return-Path: <>"
	zendesk   = "X-Mailer: Zendesk Mailer"
	wrote     = "On Mon, 5 Jan 2026 at 09:00, Sam Rivera <sam@example.com> wrote:\n"
	outlook   = "________________________________\nFrom: Sam Rivera <sam@example.com>\nSent: Monday, January 5, 2026 9:00 AM\nTo: Lee Chen\nSubject: Catalogue\n\n"
	letter    = "Hi Lee,\n\nThe fair opens in March. We are planning the stand this week and the joiner is waiting on me, so could you send me the floor plan?\n\nBest regards,\nSam Rivera\nRivera Pottery"
)

func titled(subject string, m mailtest.Mail) mailtest.Mail {
	m.Subject = subject
	return m
}

func quoted(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") }

// wantOpen compares the loops of each story, flags aside.
func wantOpen(t *testing.T, want string, stories map[string]mails) {
	t.Helper()
	for name, mail := range stories {
		got := strings.NewReplacer(" first_contact", "", " auto_reply", "", " acknowledged", "").Replace(sketch(runOn(t, story(mail...)).report(t)))
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// replies makes a story of each text, as the reply to a first message.
func replies(first mailtest.Mail, from string, texts map[string]string, headers ...string) map[string]mails {
	stories := map[string]mails{}
	for name, text := range texts {
		stories[name] = mails{first, says(from, me, text, headers...)}
	}
	return stories
}

func TestAnAgentIsHeardThroughAHelpDesk(t *testing.T) {
	asked := ask(me, desk)
	wantOpen(t, "", replies(asked, agent, map[string]string{
		"an update notice": "##- Please type your reply above this line -##\n\nYour request (4471) has been updated. To add additional comments, reply to this email.\n\n" +
			"----------\n\nDana Holt, Jan 6, 2026, 09:00 UTC\n\nThanks for reaching out! Shelves cost 38 euros.\n\n----------\n\nSam Rivera, Jan 5, 2026, 09:00 UTC\n\n" + question,
		"stamps on two lines": "##- Please type your reply above this line -##\n\nDana Holt (Kiln Support)\n\nJan 6, 2026, 09:00 UTC\n\nShelves cost 38 euros.\n\nSam Rivera\n\nJan 5, 2026, 09:00 UTC\n\nWhat do they cost?",
		"Jira":                "—-—-—-—\nReply above this line.\n\nDana Holt commented:\n\nShelves cost 38 euros.\n\nView request · Turn off this request's notifications\n\nThis is shared with Sam Rivera.",
		"ServiceNow":          "Reply above this line\n\n2026-01-06 09:00:00 GMT - Dana Holt Additional comments\nShelves cost 38 euros.\n\n2026-01-05 09:00:00 GMT - Sam Rivera Additional comments\nWhat do they cost?",
		"signed":              "Hi Sam,\n\nThank you for contacting us. Shelves cost 38 euros.\n\nKind regards,\nDana",
		"plain":               "Shelves cost 38 euros.",
		"Chinese":             "您好，我查了一下，层板每块 38 欧元。",
	}, generated, zendesk))
	wantOpen(t, "", map[string]mails{
		"from no-reply": {asked, says("Dana Holt <no-reply@desk.example>", me, "Hi Sam,\n\nShelves cost 38 euros.\n\nDana", generated, "Reply-To: support+4471@kiln.example")},
		"no name":       {asked, says(desk, me, "Hi Sam,\n\nYes, shelves cost 38 euros.", generated, "Precedence: bulk")},
	})
	wantOpen(t, "owed 1", map[string]mails{
		"RT":   {asked, says("Dana Holt via RT <support@kiln.example>", me, "Which kiln do you have?\n\nDana", "Precedence: bulk", "X-RT-Ticket: kiln.example #4471")},
		"Jira": {asked, says("Dana Holt <jira@kiln.example>", me, "Reply above this line.\n\nDana Holt commented:\n\nWhich kiln do you have?\n\nView request", generated, "Precedence: bulk")},
	})
	wantOpen(t, "awaited 0", replies(asked, desk, map[string]string{
		"a receipt": "##- Please type your reply above this line -##\n\nYour request (4471) has been received and is being reviewed by our support staff.\n\nTo add additional comments, reply to this email.\n\n" +
			"----------\n\nSam Rivera, Jan 5, 2026, 09:00 UTC\n\nI need the price list. Could you send it?",
		"a survey": "Hi Sam,\n\nWe'd love to hear what you think of our service. How would you rate the support you received?",
		"a status": "Hi Sam,\n\nYour ticket has been assigned to the workshop.",
		"thanks":   "Hi Sam,\n\nThanks for getting in touch! We'll get back to you soon.\n\nKiln Support",
		"hours":    "Our office is closed until Monday.",
	}, generated, zendesk))
}

func TestARedirectDoesNotMakeARobot(t *testing.T) {
	for _, header := range []string{noReturn, generated} {
		wantOpen(t, "", replies(ask(me, lee), lee, map[string]string{"signed": answered + "\n\nLee", "greeted": "Hi Sam, it is in the post.", "yes": "Yes, attached."}, header))
		wantOpen(t, "owed 0", map[string]mails{"a request": {says(lee, me, "Hi Sam,\n\n"+question+"\n\nLee", header)}})
		wantOpen(t, "awaited 0", replies(ask(me, lee), lee, map[string]string{
			"away": "Back on the 16th.\n\nLee", "German": "Ich bin bis Montag nicht im Büro.\n\nLee Chen", "Chinese": "本人休假中。", "thanks": "Thanks for your email. I read mail twice a day.\n\nLee", "empty": "",
		}, header))
		wantOpen(t, "", map[string]mails{"a program": {says("backup@host.example", me, "The disk is full. Please delete old files.", header)}})
	}
}

func TestAWebFormSpeaksForItsVisitor(t *testing.T) {
	const wish, replyTo = "Could you quote me for twelve plates?", "Reply-To: " + mia
	for name, form := range map[string]mailtest.Mail{
		"Contact Form 7":  says("Pottery <wordpress@example.com>", me, "From: "+mia+"\nSubject: Plates\n\nMessage Body:\n"+wish+"\n\n-- \nThis e-mail was sent from a contact form on Pottery", "Reply-To: mia@example.net"),
		"Squarespace":     says("Squarespace <form-submission@sites.example>", me, "Sent via form submission from Pottery\n\nName: Mia Tran\n\nEmail: mia@example.net\n\nMessage: "+wish+"\n\nDoes this submission look like spam? Report it here.", replyTo, "Precedence: bulk"),
		"Shopify":         says("Pottery <mailer@shops.example>", me, "You received a new message from your online store's contact form.\n\nCountry Code:\nGB\n\nName:\nMia Tran\n\nEmail:\nmia@example.net\n\nBody:\n"+wish, replyTo),
		"labels alone":    says("no-reply@example.com", me, "*Name*\nMia Tran\n\n*Email*\nmia@example.net\n\n*How can we help?*\n"+wish, replyTo, generated),
		"no Reply-To":     says("www-data@example.com", me, "Name: Mia Tran\nE-mail: mia@example.net\nPhone: 020 7946 0000\nComments: "+wish),
		"no labels":       titled("New contact form submission", says("no-reply@example.com", me, wish, replyTo)),
		"as the owner":    says(me, me, "Name: Mia Tran\nMessage: "+wish, replyTo, filedSent),
		"Chinese":         says("noreply@example.com", me, "姓名：陈米\n邮箱：mia@example.net\n留言内容：请问十二个盘子多少钱？"),
		"its own wording": says("noreply@example.com", me, "Name: Mia Tran\nEmail: mia@example.net\nWhat would you like made: "+wish, replyTo),
	} {
		if loops := runOn(t, story(form)).report(t).OwedLoops; len(loops) != 1 || loops[0].Parties[0].Address != "mia@example.net" {
			t.Errorf("%s: got %+v", name, loops)
		}
		wantOpen(t, "", map[string]mails{name + ", answered": {form, answer(me, mia)}})
	}
	wantOpen(t, "", map[string]mails{
		"my own copy":   {says("no-reply@kiln.example", me, "Name: Sam Rivera\nEmail: sam@example.com\nMessage: "+wish)},
		"a shared file": {says("Mia Tran via Docs <no-reply@docs.example>", me, "Mia Tran has shared a document. Could you open it?", replyTo)},
	})
}

func TestAGroupPassesOnWhatIsMeantForMe(t *testing.T) {
	const group, viaGroup = "hello@example.com", `"'Mia Tran' via Hello" <hello@example.com>`
	wantOpen(t, "owed 1", map[string]mails{
		"to me":        {ask(me, mia), askOther(viaGroup, me)},
		"to the group": {ask(me, mia), says(viaGroup, group, "Which size do you mean?", viaList, "Reply-To: "+mia)},
		"on a list":    {says(me, "print@lists.example", "We have a spare press."), says(lee, me, "What do you want for it?", viaList, "Cc: print@lists.example")},
	})
	wantOpen(t, "owed 0", map[string]mails{"with the group in Cc": {ask(mia, me, viaList, "Cc: "+group)}})
	wantOpen(t, "", map[string]mails{"among others": {says(me, "print@lists.example", "We have a spare press."), says(lee, "print@lists.example", "Who else has one?", viaList)}})
}

func TestANoteInACalendarResponseIsRead(t *testing.T) {
	response := func(subject, text string) mails {
		body := "--b\nContent-Type: text/plain; charset=utf-8\n\n" + text + "\n--b\nContent-Type: text/calendar; method=REPLY\n\nBEGIN:VCALENDAR\nEND:VCALENDAR\n--b--"
		return mails{titled(subject, says(lee, me, body, "Content-Type: multipart/alternative; boundary=b"))}
	}
	wantOpen(t, "owed 0", map[string]mails{
		"Outlook": response("Tentative: Visit", "Could we do Friday instead?\n\n-----Original Appointment-----\nFrom: Sam Rivera\nSent: Monday\n"),
		"Google":  response("Declined: Visit @ Thu 12 Feb", "Lee Chen has declined this invitation with a note:\n\"Could we do Friday instead?\"\n\nVisit\nThursday 12 Feb\n\nInvitation from Google Calendar"),
		"Chinese": response("已拒绝: 看场地", "那天我有事，能改到周五吗？"),
	})
	wantOpen(t, "", map[string]mails{
		"no note":        response("Accepted: Can we meet?", "Lee Chen has accepted this invitation.\n\nVisit\nCould you bring the plans?"),
		"only a remark":  response("Accepted: Can we meet?", "See you there."),
		"only the place": response("Accepted: Visit", "When: Thursday 10:00\nWhere: The hall\n\nCould you bring the plans?"),
	})
}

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
		"anyone":   {says(me, me, "Does anyone have a van?", "Bcc: "+both), answer(lee, me)},
		"one firm": {says(me, lee+", "+kim, "Hi both,\n\nCould you send me your price list?"), answer(lee, me)},
	})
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
