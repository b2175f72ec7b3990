package scan_test

import (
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
		"a rating":      {asked, says(agent, me, "Shelves cost 38 euros.\n\nDana\n\nHow would you rate my reply?\nGreat Okay Not Good")},
		"no name":       {asked, says(desk, me, "Hi Sam,\n\nYes, shelves cost 38 euros.", generated, "Precedence: bulk")},
	})
	unlinked := story(asked, titled("KILN-4471 Catalogue", says(agent, me, "Hi Sam,\n\nShelves cost 38 euros.\n\nDana")))
	unlinked[1].Headers = []string{zendesk}
	if got := sketch(runOn(t, unlinked).report(t)); got != "" {
		t.Errorf("with no links: got %q", got)
	}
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
		"a table":         says("no-reply@sites.example", me, "Name Mia Tran\nEmail mia@example.net\nMessage "+wish, replyTo),
		"a footer":        says("noreply@forms.example", me, "Hey there,\n\nSomeone just submitted your form.\n\nname:\nMia\n\nmessage:\n"+wish+"\n\nYou are receiving this because you confirmed this address.", replyTo),
		"my own site":     says("noreply@example.com", me, wish, replyTo),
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
		"an order":      {says("noreply@example.com", me, "Subtotal: 40\n\nName: Mia Tran\nEmail: mia@example.net\n\nPlease process the order.", replyTo)},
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
