package scan_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/testing/mailtest"
)

const (
	me, noor, lee, kim, priya = mailtest.Me, mailtest.Noor, mailtest.Lee, mailtest.Kim, mailtest.Priya

	question  = "Could you send me the price list?"
	answered  = "The unit price is 4.20, delivered."
	autoReply = "Auto-Submitted: auto-replied"
	viaList   = "List-Post: <mailto:print@lists.example>"
)

var says, story = mailtest.Says, mailtest.Story

type mails = []mailtest.Mail

func ask(from, to string, headers ...string) mailtest.Mail {
	return says(from, to, question, headers...)
}

func askOther(from, to string) mailtest.Mail {
	return says(from, to, "Can you tell me when the lease ends?")
}

func answer(from, to string, headers ...string) mailtest.Mail {
	return says(from, to, answered, headers...)
}

func holding(from, to string) mailtest.Mail {
	return says(from, to, "Got it, I'll check and get back to you.")
}
func nudge(from, to string) mailtest.Mail { return says(from, to, "Any update on this?") }

func bounce() mailtest.Mail {
	m := says("MAILER-DAEMON@example.com", me, "550 5.1.1 No such user. This is a permanent error.", "X-Failed-Recipients: lee@paperkite.example")
	m.Subject = "Mail delivery failed: returning message to sender"
	return m
}

// sketch spells the listed loops, as in "awaited 0 acknowledged; owed 2".
func sketch(r *ledger.Report) string {
	var parts []string
	for _, loop := range append(r.OpenLoops, r.OwedLoops...) {
		part := fmt.Sprint(loop.Direction, " ", strings.Trim(loop.AnchorMessageID, "<m@exapl.co>"))
		for _, flag := range loop.Flags {
			part += " " + string(flag)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func TestRules(t *testing.T) {
	encrypted := says(lee, me, "-----BEGIN PGP MESSAGE-----\n\nhQEMA5\n-----END PGP MESSAGE-----")
	for _, c := range []struct {
		name, want string
		story      mails
	}{
		{"2: a draft does not answer", "owed 0 first_contact", mails{ask(lee, me), answer(me, lee, "X-Gmail-Labels: Drafts")}},
		{"3: trash opens nothing", "", mails{ask(lee, me, "X-Gmail-Labels: Trash")}},
		{"3: spam can settle", "", mails{ask(me, lee), answer(lee, me, "X-Gmail-Labels: Spam")}},
		{"4: an auto-reply flags", "awaited 0 auto_reply", mails{ask(me, lee), answer(lee, me, autoReply)}},
		{"4: my own responder answers nothing", "owed 0 first_contact", mails{ask(lee, me), answer(me, lee, autoReply)}},
		{"4: a bounce flags", "awaited 0 bounced", mails{ask(me, lee), bounce()}},
		{"4: asking again leaves a bounce behind", "awaited 0", mails{ask(me, lee), bounce(), ask(me, kim)}},
		{"5: list mail opens nothing", "", mails{ask(lee, me, viaList)}},
		{"5: an answer through a list settles", "", mails{ask(me, lee), answer(lee, "print@lists.example", viaList)}},
		{"8: my request", "awaited 0", mails{ask(me, lee)}},
		{"8: not to myself", "", mails{ask(me, "Sam+notes@Example.com")}},
		{"8: not to a no-reply address", "", mails{ask(me, "no-reply@shop.example")}},
		{"9: not when I am in Cc", "", mails{ask(lee, priya, "Cc: "+me)}},
		{"9: not when it names another", "", mails{says(lee, me+", "+priya, "Priya, could you send the lease?")}},
		{"9: not when it names one in Cc", "", mails{says(lee, me, "Priya, could you send the lease?", "Cc: "+priya)}},
		{"9: when it names me among others", "owed 0 first_contact", mails{says(lee, "Sam Rivera <sam+shop@example.com>, "+priya, "Rivera, could you send the lease?")}},
		{"9: a nickname is mine", "owed 0 first_contact", mails{says(lee, me, "Skipper, could you send the lease?")}},
		{"12: an answer", "", mails{ask(me, lee), answer(lee, me)}},
		{"12: a colleague's answer", "", mails{ask(me, lee), answer(kim, me)}},
		{"12: my own colleague is not the other side", "awaited 0", mails{ask(me, lee, "Cc: "+noor), answer(noor, me)}},
		{"12: nor is someone to whom I forward it", "awaited 0", mails{ask(me, lee), says(me, noor, "FYI"), answer(noor, me)}},
		{"12: an answer to a side question leaves the first open", "awaited 0", mails{ask(me, lee), askOther(me, priya), answer(priya, me)}},
		{"12: and the other way round", "awaited 1", mails{ask(me, lee), askOther(me, priya), answer(lee, me)}},
		{"12: both answer", "", mails{ask(me, lee), askOther(me, priya), answer(lee, me), answer(priya, me)}},
		{"12: the same request to another address", "", mails{ask(me, lee), ask(me, priya), answer(priya, me)}},
		{"12: asking whom an auto-reply names", "", mails{ask(me, lee), answer(lee, me, autoReply), askOther(me, priya), answer(priya, me)}},
		{"12: a colleague who took it on and asked back", "owed 1 first_contact", mails{ask(me, lee), says(kim, me, "Got it, I'll check and get back to you. Could you send me the order number?"), answer(kim, me)}},
		{"13: a question back", "owed 1", mails{ask(me, lee), says(lee, me, "Which currency do you need it in?")}},
		{"14: a holding reply", "awaited 0 acknowledged", mails{ask(me, lee), holding(lee, me)}},
		{"14: handing it on by a request", "awaited 0 acknowledged", mails{ask(me, lee), says(lee, kim, "Kim, could you send Sam the price list?", "Cc: "+me)}},
		{"14: but not after an answer", "", mails{ask(me, lee), says(lee, kim, answered+" Kim, could you book the order?", "Cc: "+me)}},
		{"14: my own hand-off", "awaited 1; owed 0 acknowledged", mails{ask(lee, me), says(me, noor, "Noor, could you send Lee the price list?", "Cc: "+lee)}},
		{"14: then the answer", "", mails{ask(me, lee), holding(lee, me), answer(lee, me)}},
		{"15: a nudge keeps the anchor", "awaited 0 acknowledged", mails{ask(me, lee), holding(lee, me), nudge(me, lee)}},
		{"15: a request in place of a withdrawn one", "awaited 1", mails{ask(me, lee), says(me, lee, "Never mind, found it. Could you send the invoice instead?")}},
		{"15: a withdrawal", "", mails{ask(me, lee), says(me, lee, "Never mind, found it.")}},
		{"15: a new request after an answer", "awaited 2", mails{ask(me, lee), answer(lee, me), ask(me, lee)}},
		{"16: my answer", "", mails{ask(lee, me), answer(me, lee)}},
		{"16: another who was asked answers", "", mails{ask(lee, me+", "+priya), answer(priya, lee, "Cc: "+me)}},
		{"16: but not when I was named", "owed 0 first_contact", mails{says(lee, me+", "+priya, "Sam, could you send the lease?"), answer(priya, lee, "Cc: "+me)}},
		{"16: the one I bring in answers", "", mails{ask(lee, me), says(me, lee, "Adding Noor, who can answer.", "Cc: "+noor), answer(noor, lee, "Cc: "+me)}},
		{"16: I answer the first of two askers", "owed 1 first_contact", mails{ask(lee, me), askOther(priya, me), answer(me, lee)}},
		{"16: or the second", "owed 0 first_contact", mails{ask(lee, me), askOther(priya, me), answer(me, priya)}},
		{"16: or both", "", mails{ask(lee, me), askOther(priya, me), answer(me, lee+", "+priya)}},
		{"16: the asker's colleague takes over", "", mails{ask(lee, me), ask(kim, me), answer(me, kim)}},
		{"16: passing it on", "awaited 1; owed 0 first_contact", mails{ask(lee, me), ask(me, priya)}},
		{"16: the asker's remark is not the third person's answer", "awaited 1; owed 0 first_contact", mails{ask(lee, me), ask(me, priya), answer(lee, me)}},
		{"17: an encrypted reply", "awaited 0 unreadable_reply", mails{ask(me, lee), encrypted}},
	} {
		if got := sketch(runOn(t, story(c.story...)).report(t)); got != c.want {
			t.Errorf("rule %s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnyReplySettles(t *testing.T) {
	r := runOn(t, story(ask(me, lee), holding(lee, me)))
	r.Settings.AnyReplySettles = true
	if got := sketch(r.report(t)); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestEveryMessageReachesAThresholdOfZero(t *testing.T) {
	r := runOn(t, story(answer(me, lee)))
	r.Settings.RequestThreshold = 0
	if loop := only(t, r.report(t).OpenLoops); loop.RequestScore != 0 || loop.Snippet != answered {
		t.Errorf("score %d for %q", loop.RequestScore, loop.Snippet)
	}
}

func TestIncludeAllOutbound(t *testing.T) {
	r := runOn(t, story(ask(lee, me), answer(me, lee)))
	r.Settings.IncludeAllOutbound = true
	loop := only(t, r.report(t).OpenLoops)
	if loop.AnchorMessageID != mailtest.ID(1) || fmt.Sprint(loop.Reasons) != "[last_message_is_outbound]" {
		t.Errorf("got %s for %v", loop.AnchorMessageID, loop.Reasons)
	}
}

func TestDueDates(t *testing.T) {
	byWednesday := says(me, lee, "Could you send me the price list by Wednesday?")
	byWednesday.Date = mailtest.Start.In(time.FixedZone("", 8*3600))
	for _, c := range []struct {
		name, want string
		ignore     bool
		story      mails
	}{
		{"a week by default", "2026-01-12T09:00:00Z", false, mails{ask(me, lee)}},
		{"the end of the stated day in the sender's zone", "2026-01-07T15:59:59Z", false, mails{byWednesday}},
		{"unless deadlines are ignored", "2026-01-12T09:00:00Z", true, mails{byWednesday}},
		{"a later promise", "2026-01-20T23:59:59Z", false, mails{byWednesday, says(lee, me, "I'll get back to you by 20 January.")}},
		{"not an earlier one", "2026-01-12T09:00:00Z", false, mails{ask(me, lee), says(lee, me, "I'll get back to you tomorrow.")}},
	} {
		r := runOn(t, story(c.story...))
		r.Settings.IgnoreStatedDeadlines = c.ignore
		if got := only(t, r.report(t).OpenLoops).DueAt.Format(time.RFC3339); got != c.want {
			t.Errorf("%s: due %s, want %s", c.name, got, c.want)
		}
	}
}

func TestOverdueOrBouncedIsListedHoweverYoung(t *testing.T) {
	for _, c := range []struct {
		story  mails
		listed int
	}{
		{mails{ask(me, lee)}, 0},
		{mails{ask(me, lee), bounce()}, 1},
		{mails{says(me, lee, "Please send the price list by end of day today.")}, 1},
	} {
		r := runOn(t, story(c.story...))
		r.AsOf = mailtest.Start.AddDate(0, 0, 2)
		if got := r.report(t); len(got.OpenLoops) != c.listed || got.Summary.TooRecentCount != 1-c.listed {
			t.Errorf("%v: %d listed and %d too recent", c.story, len(got.OpenLoops), got.Summary.TooRecentCount)
		}
	}
}

func TestMaxAgeRunsFromTheLatestNudge(t *testing.T) {
	late := nudge(me, lee)
	late.Date = mailtest.Start.AddDate(0, 0, 40)
	for listed, mail := range []mails{{ask(me, lee)}, {ask(me, lee), late}} {
		r := runOn(t, story(mail...))
		r.Settings.MaxAgeSeconds = 30 * day
		if got := r.report(t); len(got.OpenLoops) != listed || got.Summary.TooOldCount != 1-listed {
			t.Errorf("%d messages: %d listed and %d too old", len(mail), len(got.OpenLoops), got.Summary.TooOldCount)
		}
	}
}

func TestPostsToAKnownListOpenNothing(t *testing.T) {
	const list = "print@lists.example"
	if got := sketch(runOn(t, story(answer(lee, list, viaList), answer(kim, list, viaList), ask(me, list))).report(t)); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestSnippetHoldsTheRequest(t *testing.T) {
	for _, filler := range []string{"The warehouse has moved. ", "仓库已经搬到了新的园区。"} {
		padding := strings.Repeat(filler, 40)
		loop := only(t, runOn(t, story(says(me, lee, padding+question+" "+padding))).report(t).OpenLoops)
		if length := len([]rune(loop.Snippet)); loop.Request != question || !strings.Contains(loop.Snippet, question) || length > 240 || length < 200 {
			t.Errorf("request %q in %d characters: %q", loop.Request, length, loop.Snippet)
		}
	}
}
