package scan_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/ledger"
	"openloops/internal/testing/chattest"
	"openloops/internal/testing/mailtest"
)

const samAndLee = "people me=Sam Rivera, lee=Lee Chen, kim=Kim Park\n"

func chatIn(t *testing.T, story string) string { return chattest.Of(story).Write(t, t.TempDir()) }

// turnOf names a burst by its first line, as any of them may anchor its loop.
func turnOf(chat *chattest.Chat, l *chattest.Line) int {
	for _, before := range slices.Backward(chat.Lines[:slices.Index(chat.Lines, l)]) {
		if before.Folder != l.Folder || before.Thread != l.Thread {
			continue
		}
		if before.User != l.User || l.At.Sub(before.At) > 11*time.Minute {
			break
		}
		l = before
	}
	return l.Number
}

var openItem = regexp.MustCompile(`(?m)^open (\S+) (\d+)`)

// misses returns the chats of a file in which something else is listed than is open.
func misses(t *testing.T, file string) (missed []string, all int) {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for story := range strings.SplitSeq(string(data), "\n---\n") {
		chat := chattest.Of(story)
		var want, got []string
		for _, item := range openItem.FindAllStringSubmatch(story, -1) {
			number, _ := strconv.Atoi(item[2])
			want = append(want, fmt.Sprint(item[1], " ", turnOf(chat, chat.Line(number))))
		}
		r := newRun(chat.Write(t, t.TempDir())).report(t)
		for _, loop := range slices.Concat(r.OpenLoops, r.OwedLoops, r.Promises) {
			anchor := chat.Lines[slices.IndexFunc(chat.Lines, func(l *chattest.Line) bool { return l.ID == loop.AnchorMessageID })]
			got = append(got, fmt.Sprint(ledger.SideOf(&loop), " ", turnOf(chat, anchor)))
		}
		slices.Sort(want)
		slices.Sort(got)
		if all++; !slices.Equal(got, want) {
			missed = append(missed, fmt.Sprintf("%s\ngot %q\n", story, got))
		}
	}
	return missed, all
}

func TestEachLineOfChatFindsItsMatter(t *testing.T) {
	missed, _ := misses(t, "chat-rules.txt")
	for _, story := range missed {
		t.Error(story)
	}
}

func TestNineChatsInTenAreExactlyRight(t *testing.T) {
	for _, file := range []string{"chat-en.txt", "chat-zh.txt"} {
		if missed, all := misses(t, file); 10*len(missed) > all {
			t.Errorf("%s: %d of %d are wrong:\n%s", file, len(missed), all, strings.Join(missed, "\n"))
		}
	}
}

func TestABurstIsOneTurnAndAThumbsUpAcknowledges(t *testing.T) {
	loop := only(t, newRun(chatIn(t, samAndLee+`in dm lee
		1 02-02 09:00 lee: the Henderson invoice
		2 02-02 09:01 lee: can you send me a copy?
		3 02-02 09:01 lee: and could you tell me who signed it? {+1:me}`)).report(t).OwedLoops)
	if loop.Nudges != 0 || !slices.Equal(loop.Flags, []ledger.Flag{ledger.FlagAcknowledged}) || !strings.HasPrefix(loop.Snippet, "the Henderson invoice / can you") {
		t.Errorf("%d nudges, flags %v, snippet %q", loop.Nudges, loop.Flags, loop.Snippet)
	}
}

func TestALoopInChatKeepsItsIDThroughAnEditAndANudge(t *testing.T) {
	first := only(t, newRun(chatIn(t, samAndLee+"in dm lee\n1 02-02 09:00 me: can you send me the lease?")).report(t).OpenLoops)
	later := only(t, newRun(chatIn(t, `people me=Sam Rivera, lee=Lee Chen-Ortiz
		in dm lee
		1 02-02 09:00 me: can you send me the signed lease?
		2 02-09 09:00 me: any update?`)).report(t).OpenLoops)
	if later.LoopID != first.LoopID || later.Nudges != 1 {
		t.Errorf("%s became %s, with %d nudges", first.LoopID, later.LoopID, later.Nudges)
	}
}

func TestOverlappingExportsCountALineOnceWithItsReactions(t *testing.T) {
	const ask = samAndLee + "in dm lee\n1 02-02 09:00 lee: is it ok if I take Friday off?"
	before, after := chatIn(t, ask), chatIn(t, ask+" {white_check_mark:me}")
	only(t, newRun(before).report(t).OwedLoops)
	for _, r := range []*ledger.Report{newRun(before, after).report(t), newRun(after, before).report(t)} {
		if r.Summary.DuplicateCount != 1 || len(r.OwedLoops) != 0 {
			t.Errorf("%d duplicates, %d loops", r.Summary.DuplicateCount, len(r.OwedLoops))
		}
	}
}

func mailOn(day int, from, to, subject, text string) mailtest.Mail {
	return mailtest.Mail{From: from, To: to, ID: mailtest.ID(day), Subject: subject, Text: text, Date: time.Date(2026, 2, day, 9, 0, 0, 0, time.UTC)}
}

func TestMailAndChatAnswerEachOther(t *testing.T) {
	const lee = "Lee Chen <lee@example.com>"
	both := func(story string, mails ...mailtest.Mail) *ledger.Report {
		r := runOn(t, mails)
		r.Inputs = append(r.Inputs, chatIn(t, samAndLee+"in dm lee\n"+story))
		return r.report(t)
	}
	ask := mailOn(2, mailtest.Me, lee, "Warehouse lease", "Could you send me the signed warehouse lease?")
	for name, r := range map[string]*ledger.Report{
		"in chat": both("1 02-03 10:00 lee: here's the signed warehouse lease [file lease.pdf]", ask),
		"by mail": both("1 02-02 10:00 me: can you send me the signed warehouse lease?", mailOn(3, lee, mailtest.Me, "Warehouse lease", "Here is the signed warehouse lease.")),
	} {
		if loop := only(t, r.OpenLoops); loop.Certainty != ledger.Maybe || loop.Doubts[0].Code != ledger.AnsweredElsewhere {
			t.Errorf("answered %s: %s, %+v", name, loop.Certainty, loop.Doubts)
		}
	}
	const chatter = "1 02-03 10:00 lee: morning\n2 02-03 10:01 lee: the coffee machine is fixed\n3 02-03 10:02 me: thanks"
	if loop := only(t, both(chatter, ask).OpenLoops); loop.Certainty != ledger.Likely {
		t.Errorf("small talk casts doubt: %+v", loop.Doubts)
	}
	promise := mailOn(2, lee, mailtest.Me, "The visit", "I'll send you the floor plan on Friday.")
	only(t, both(chatter, promise).Promises)
	only(t, both("1 02-06 10:00 lee: here's the floor plan [file plan.pdf]", promise).KeptPromises)
}

func TestTheOwnerIsKnownByTheirSlackID(t *testing.T) {
	chat := chattest.Of(samAndLee + "in dm lee\n1 02-02 09:00 lee: can you send me the lease?\nin dm kim\n2 02-02 09:00 kim: morning")
	r := newRun(chat.Write(t, t.TempDir()))
	r.Settings.Identities = nil
	if _, err := r.Prepare(t.Context(), t.TempDir()+"/state.json"); !strings.HasPrefix(fault.Hint(err), "--identity slack:UME if you are Sam Rivera") {
		t.Errorf("with no identity: %v; try %s", err, fault.Hint(err))
	}
	r.Settings.Identities = []string{"sam@elsewhere.example"}
	if warnings := r.report(t).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "slack:UME") {
		t.Errorf("with another address: %q", warnings)
	}
	r.Settings.Identities = []string{"slack:UME"}
	if loop := only(t, r.report(t).OwedLoops); loop.Identity != "sam@example.com" || loop.Parties[0].Address != "lee@example.com" {
		t.Errorf("between %s and %v", loop.Identity, loop.Parties)
	}
	chat.Files["users.json"] = strings.ReplaceAll(chat.Files["users.json"], `"email"`, `"hidden"`)
	chat.Write(t, r.Inputs[0])
	if loop := only(t, r.report(t).OwedLoops); loop.Parties[0] != (ledger.Person{Name: "Lee Chen"}) {
		t.Errorf("with no addresses: %v", loop.Parties)
	}
}

func TestNoFileLinkOrTokenReachesAReport(t *testing.T) {
	r := newRun(chatIn(t, samAndLee+"in dm lee\n1 02-02 09:00 lee: can you sign https://files.slack.com/f?t="+chattest.Token+" with "+chattest.Token+"? [file lease.pdf]")).report(t)
	only(t, r.OwedLoops)
	if data, _ := json.Marshal(r); strings.Contains(string(data), "xox") || strings.Contains(string(data), "files.slack") {
		t.Errorf("%s", data)
	}
}

func TestFreshChatDoesNotHideStaleMail(t *testing.T) {
	r := runOn(t, []mailtest.Mail{mailOn(1, mailtest.Me, mailtest.Lee, "Boxes", "The boxes came."), mailOn(2, mailtest.Lee, mailtest.Me, "Van", "The van is back.")})
	r.Inputs, r.Settings.Identities, r.Settings.StaleAfterSeconds = append(r.Inputs, chatIn(t, samAndLee+"in dm lee\n1 02-28 09:00 lee: morning")), []string{"sam@example.com"}, 7*day
	if gaps := r.report(t).Freshness.Gaps; len(gaps) != 1 || gaps[0].Kind != ledger.StaleAccount {
		t.Errorf("%+v", gaps)
	}
}

func TestALoopThatLeavesChatWasAnswered(t *testing.T) {
	const ask = samAndLee + "in dm lee\n1 02-02 09:00 me: is it ok if I take Friday off?"
	for _, sequel := range []string{" {+1:lee}", "\n2 02-02 09:30 lee: yes, go ahead"} {
		loop := only(t, newRun(chatIn(t, ask)).report(t).OpenLoops)
		s, err := newRun(chatIn(t, ask+sequel)).Prepare(t.Context(), t.TempDir()+"/state.json")
		if err != nil {
			t.Fatal(err)
		}
		if fate := s.Trace([]*ledger.Loop{&loop})[0]; fate != ledger.FateAnswered {
			t.Errorf("after %q: %v", sequel, fate)
		}
	}
}
