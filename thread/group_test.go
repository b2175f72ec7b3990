package thread_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"openloops/internal/testing/mailtest"
	"openloops/parser"
	"openloops/thread"
)

var (
	me  = parser.Address{Name: "Sam Rivera", Email: "sam@example.com"}
	lee = parser.Address{Name: "Lee Chen", Email: "lee@example.net"}
	kim = parser.Address{Name: "Kim Park", Email: "kim@example.org"}
)

func mail(day int, id, subject string, from, to parser.Address, references ...string) parser.Message {
	return parser.Message{
		ID: id, Subject: subject, From: from, To: []parser.Address{to}, References: references,
		Date: time.Date(2026, 1, 1+day, 0, 0, 0, 0, time.UTC),
	}
}

func inConversation(m parser.Message, id string) parser.Message {
	m.Conversation = id
	return m
}

func copied(m parser.Message, to parser.Address) parser.Message {
	m.Cc = append(m.Cc, to)
	return m
}

func bounce(day int, failed parser.Address) parser.Message {
	m := mail(day, "<bounce>", "Delivery failed", parser.Address{Email: "mailer-daemon@example.com"}, me)
	m.FailedRecipients = []string{failed.Email}
	return m
}

func group(messages []parser.Message) [][]int {
	nodes := make([]*thread.Node, len(messages))
	for i := range messages {
		nodes[i] = new(thread.NodeOf(&messages[i]))
	}
	return thread.Group(nodes, []parser.Address{me})
}

func TestGroup(t *testing.T) {
	ask := mail(0, "<a>", "Proofs", me, lee)
	for _, c := range []struct {
		name, want string
		messages   []parser.Message
	}{
		{"a link beats a changed subject", "[[0 1]]", []parser.Message{ask, mail(1, "<b>", "Other", lee, me, "<A>")}},
		{"through a missing parent", "[[0 1]]", []parser.Message{mail(0, "<a>", "X", me, lee, "<gone>"), mail(1, "<b>", "Y", kim, me, "<gone>")}},
		{"by conversation", "[[0 1]]", []parser.Message{inConversation(ask, "7"), inConversation(mail(1, "<b>", "Y", kim, me), "7")}},
		{"by subject and person", "[[0 1]]", []parser.Message{ask, mail(45, "<b>", "回复：AW: proofs", lee, me)}},
		{"by subject when the link leads nowhere", "[[0 1]]", []parser.Message{ask, mail(1, "<b>", "Re: Proofs", lee, me, "<rewritten>")}},
		{"by subject and a bare name", "[[0 1]]", []parser.Message{mail(0, "", "Proofs", me, parser.Address{Name: "Chen, Lee"}), mail(1, "", "RE: Proofs", lee, me)}},
		{"not after 45 days", "[[0] [1]]", []parser.Message{ask, mail(46, "<b>", "Re: Proofs", lee, me)}},
		{"but my own reply does, as Outlook keeps no links", "[[0 1]]", []parser.Message{mail(0, "<a>", "Proofs", lee, me), mail(200, "", "RE: Proofs", me, lee)}},
		{"the thread of the one in To", "[[0 2] [1]]", []parser.Message{mail(0, "<a>", "Proofs", lee, me), mail(1, "<b>", "Proofs", me, kim), copied(mail(2, "<c>", "Re: Proofs", me, lee), kim)}},
		{"under an unknown tag", "[[0 1]]", []parser.Message{ask, mail(1, "<b>", "Re: [Non-Acme Source] Proofs", lee, me)}},
		{"but a tag tells jobs apart", "[[0] [1]]", []parser.Message{mail(0, "<a>", "[Bakery] Proofs", me, lee), mail(1, "<b>", "Re: [Florist] Proofs", lee, me)}},
		{"not with only the owner in common", "[[0] [1]]", []parser.Message{ask, mail(1, "<b>", "Re: Proofs", kim, me)}},
		{"not two fresh messages", "[[0] [1]]", []parser.Message{ask, mail(1, "<b>", "Proofs", lee, me)}},
		{"the latest earlier thread", "[[0] [1 2]]", []parser.Message{ask, mail(1, "<b>", "Proofs", me, lee), mail(2, "<c>", "Re: Proofs", lee, me)}},
		{"a shared ID joins nothing", "[[0 2] [1]]", []parser.Message{ask, mail(1, "<a>", "Lunch", me, kim), mail(2, "<c>", "Re: Proofs", lee, me, "<a>")}},
		{"a wrong clock", "[[1 0]]", []parser.Message{mail(-1, "<b>", "Re: Proofs", lee, me, "<a>"), ask}},
		{"a reply in the same second", "[[1 0]]", []parser.Message{mail(0, "<b>", "Re: Proofs", lee, me), ask}},
		{"a bounce by its address", "[[0] [1 3] [2]]", []parser.Message{ask, mail(1, "<b>", "Lunch", me, lee), mail(1, "<c>", "Rent", me, kim), bounce(1, lee)}},
		{"not a week later", "[[0] [1]]", []parser.Message{ask, bounce(7, lee)}},
		{"not to someone else's mail", "[[0] [1]]", []parser.Message{mail(0, "<a>", "Proofs", kim, lee), bounce(0, lee)}},
		{"a cycle", "[[0 1]]", []parser.Message{mail(0, "<a>", "X", me, lee, "<b>"), mail(1, "<b>", "X", lee, me, "<a>")}},
	} {
		if got := fmt.Sprint(group(c.messages)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnAnswerToEitherCopyJoins(t *testing.T) {
	kept, other := thread.NodeOf(new(mail(0, "<a>", "Proofs", me, lee))), thread.NodeOf(new(mail(0, "<a2>", "Proofs", me, lee)))
	kept.Merge(other)
	answer := thread.NodeOf(new(mail(1, "<b>", "Changed", kim, me, "<a2>")))
	if got := fmt.Sprint(thread.Group([]*thread.Node{&kept, &answer}, nil)); got != "[[0 1]]" {
		t.Errorf("got %s", got)
	}
}

func TestEveryMessageIsInOneThread(t *testing.T) {
	ids := rapid.SampledFrom([]string{"", "<a>", "<b>", "<c>", "<d>", "<e>"})
	people := rapid.SampledFrom([]parser.Address{me, lee, kim, {}})
	message := rapid.Custom(func(t *rapid.T) parser.Message {
		return mail(rapid.IntRange(0, 3).Draw(t, "day"), ids.Draw(t, "id"), rapid.SampledFrom([]string{"X", "Re: X", "Re:"}).Draw(t, "subject"),
			people.Draw(t, "from"), people.Draw(t, "to"), rapid.SliceOfN(ids, 0, 3).Draw(t, "references")...)
	})
	mailtest.Property(t, func(t *rapid.T) {
		messages := rapid.SliceOfN(message, 0, 12).Draw(t, "messages")
		members := slices.Concat(group(messages)...)
		slices.Sort(members)
		if len(members) != len(messages) || len(slices.Compact(members)) != len(messages) {
			t.Fatalf("%d messages gave %v", len(messages), group(messages))
		}
	})
}
