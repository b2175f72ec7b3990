// Package looptest builds loops and reports about fictional people, for the
// tests of the packages that write or read a bundle. The owner is Sam.
package looptest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"openloops/internal/base/links"
	"openloops/internal/base/when"
	"openloops/internal/ledger"
	"openloops/report"
)

// AsOf is the instant of a Report.
var AsOf = time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC)

// Markup would run a script, load an image or leave an attribute if it were not kept as text.
const Markup = `"'><img src=x onerror="document.title='hacked'"><script>document.title='hacked'</script>{}&amp;`

var sam = ledger.Person{Name: "Sam", Address: "sam@example.com"}

// Day is noon on the nth day of 2026.
func Day(n int) time.Time { return time.Date(2026, 1, n, 12, 0, 0, 0, time.UTC) }

// Awaited is a request sent on a day, listed after 3 days and due after 7. Its
// message has the key name and the Message-ID <name@example.com>. It has no
// status until a state is applied.
func Awaited(name string, day int, addresses ...string) ledger.Loop {
	parties := make([]ledger.Person, len(addresses))
	for i, address := range addresses {
		parties[i].Address = address
	}
	return request(ledger.Awaited, name, "About "+name, Day(day), parties...)
}

// Owed is Awaited in the other direction.
func Owed(name string, day int, address string) ledger.Loop {
	return request(ledger.Owed, name, "About "+name, Day(day), ledger.Person{Address: address})
}

// Loop is a listed request between Sam and the named person, as it stands at AsOf.
func Loop(direction ledger.Direction, name, subject string, daysOld int) ledger.Loop {
	other := ledger.Person{Name: name, Address: strings.ToLower(strings.Fields(name)[0]) + "@example.net"}
	key := strings.TrimPrefix(ledger.LoopID(direction, name+subject), "loop-")
	age := time.Duration(daysOld) * when.Day
	loop := request(direction, key, subject, AsOf.Add(-age), other)
	loop.Status, loop.ListedFrom, loop.AgeSeconds = ledger.Open, loop.SentAt, int64(age.Seconds())
	if loop.DueAt.Before(AsOf) {
		loop.Status = ledger.Overdue
	}
	return loop
}

func request(direction ledger.Direction, key, subject string, sent time.Time, parties ...report.Person) ledger.Loop {
	const sentence = "Could you send the signed copy?"
	from, to := sam, parties
	if direction == ledger.Owed {
		from, to = parties[0], []ledger.Person{sam}
	}
	ref := message(key)
	loop := ledger.Loop{
		LoopID: ledger.LoopID(direction, key), ThreadID: "thread-" + key, Direction: direction, Subject: subject,
		MessageID: ref.MessageID, AnchorMessageID: ref.MessageID, Messages: []ledger.MessageRef{ref},
		SentAt: sent, LastAskedAt: sent, ListedFrom: sent.Add(3 * when.Day), DueAt: sent.Add(7 * when.Day),
		Parties: parties, Identity: sam.Address,
		RequestScore: 5, Reasons: []string{"explicit_request", "question_mark"}, Language: "en",
		Request: sentence, Snippet: "The draft came back from legal with no changes. " + sentence + " We can then book the room.",
		Timeline: []ledger.Event{{
			MessageRef: ref, At: sent, From: from, Mine: from == sam, Role: ledger.RoleRequest,
			Excerpt: sentence, Location: ledger.Location{Source: "mail.mbox", Offset: new(int64(0))},
		}},
	}
	for _, person := range to {
		loop.Recipients = append(loop.Recipients, person.Address)
	}
	loop.Participants = append([]string{from.Address}, loop.Recipients...)
	return loop
}

func message(key string) ledger.MessageRef {
	return ledger.MessageRef{Key: key, MessageID: "<" + key + "@example.com>"}
}

// Then adds a later message to a loop: the asker's, unless it is a holding reply.
func Then(loop ledger.Loop, role ledger.Role, name string, day int) ledger.Loop {
	ref := message(name)
	loop.Timeline = append(slices.Clip(loop.Timeline), ledger.Event{MessageRef: ref, At: Day(day), Role: role})
	if role != ledger.RoleHolding {
		loop.Messages, loop.MessageID = append(slices.Clip(loop.Messages), ref), ref.MessageID
	}
	if role == ledger.RoleRequest || role == ledger.RoleNudge {
		loop.LastAskedAt = Day(day)
	}
	return loop
}

// Promise turns a request into a promise in the same message, which the owner
// waits on, or is waited on for, in the same direction.
func Promise(loop ledger.Loop) ledger.Loop {
	const sentence = "I will send the floor plan on Friday."
	loop.Kind, loop.ListedFrom = ledger.Promise, loop.SentAt
	loop.LoopID = ledger.IDOf(ledger.SideOf(&loop), loop.Messages[0].Key)
	loop.Request, loop.Snippet, loop.Promised, loop.Reasons = sentence, "Thanks for the visit. "+sentence, "the floor plan", nil
	loop.Requests, loop.Timeline = nil, slices.Clone(loop.Timeline)
	event := &loop.Timeline[0]
	event.Role, event.Excerpt, event.From, event.Mine = ledger.RolePromise, sentence, sam, true
	if loop.Direction == ledger.Awaited {
		event.From, event.Mine = loop.Parties[0], false
	}
	return loop
}

// Kept gives a promise a message, two days on, that seems to keep it.
func Kept(promise ledger.Loop) ledger.Loop {
	promise.Status, promise.KeptBy = ledger.LooksKept, later(promise, "Floor plan", "Here is the floor plan.")
	return promise
}

// Maybe gives a loop a doubt: two days on, a message under another subject may have settled it.
func Maybe(loop ledger.Loop) ledger.Loop {
	doubt := ledger.Doubt{Code: ledger.AnsweredElsewhere, Words: "lease", Message: later(loop, "Paperwork", "The lease is in the post.")}
	loop.Certainty, loop.Doubts = ledger.Maybe, []ledger.Doubt{doubt}
	return loop
}

// later is a message from the side that is waited on.
func later(loop ledger.Loop, subject, text string) *ledger.Evidence {
	from := sam
	if loop.Direction == ledger.Awaited {
		from = loop.Parties[0]
	}
	return &ledger.Evidence{Subject: subject, Event: ledger.Event{
		MessageRef: message("after-" + loop.Messages[0].Key), At: loop.SentAt.Add(2 * when.Day), From: from, Mine: from == sam,
		Role: ledger.RoleRemark, Excerpt: text, Location: ledger.Location{Source: "mail.mbox", Offset: new(int64(900))},
	}}
}

// HostilePromise is a doubtful promise that looks kept, with Markup wherever a stranger can write.
func HostilePromise() ledger.Loop {
	l := Maybe(Kept(Promise(Loop(ledger.Awaited, "Mallory", Markup, 9))))
	l.Requests, l.Promised, l.Doubts[0].Words = []string{l.Request, Markup}, Markup, Markup
	for _, e := range []*ledger.Evidence{l.KeptBy, l.Doubts[0].Message} {
		e.Subject, e.Excerpt, e.From.Name, e.Location.Source = Markup, Markup, Markup, Markup
	}
	return l
}

// Hostile is a Loop with Markup wherever a stranger can write.
func Hostile() ledger.Loop {
	l := Loop(ledger.Owed, "Mallory", Markup, 9)
	l.Parties[0] = ledger.Person{Name: Markup, Address: Markup}
	l.Request, l.Snippet, l.MessageID = Markup, Markup+Markup, Markup
	l.Deadline = &ledger.Deadline{Date: "2026-01-30", Words: Markup}
	event := &l.Timeline[0]
	event.From, event.Excerpt, event.Location = l.Parties[0], Markup, ledger.Location{Source: Markup, Path: Markup}
	return l
}

// Many are n Loops of both directions, with 400 people, over two years.
func Many(n int) []ledger.Loop {
	loops := make([]ledger.Loop, n)
	for i := range loops {
		direction := []ledger.Direction{ledger.Awaited, ledger.Owed}[i%2]
		loops[i] = Loop(direction, fmt.Sprintf("Person%d Example", i%400), fmt.Sprintf("Contract %d", i), 4+i%730)
	}
	return loops
}

// Report is a scan that was given AsOf, of an export that ends the day before.
func Report(loops ...report.Loop) *ledger.Report {
	r := scan(AsOf, AsOf.Add(-when.Day), loops)
	r.Configuration.AsOfGiven = true
	return r
}

// ReportOn is a scan by the clock on a day, of an export that ends that day.
func ReportOn(day int, loops ...report.Loop) *ledger.Report { return scan(Day(day), Day(day), loops) }

// scan is of an export that reaches a year back from its newest mail.
func scan(at, newest time.Time, loops []ledger.Loop) *ledger.Report {
	r := &ledger.Report{Tool: ledger.Tool{Name: "openloops", Version: "test"}, GeneratedAt: at, MainIdentity: sam.Address}
	r.Configuration = ledger.Configuration{
		Identities: []string{sam.Address}, Direction: ledger.Both, StaleAfterSeconds: int64(7 * when.Day / time.Second),
	}
	r.Freshness.Coverage = ledger.Coverage{OldestMessageAt: new(newest.Add(-when.Year)), NewestMessageAt: new(newest), NewestSentAt: new(newest)}
	for _, loop := range loops {
		list := &r.OpenLoops
		switch {
		case loop.Status == ledger.LooksKept:
			list = &r.KeptPromises
		case loop.Kind == ledger.Promise:
			list = &r.Promises
		case loop.Direction == ledger.Owed:
			list = &r.OwedLoops
		}
		*list = append(*list, loop)
	}
	return r
}

// Troubled gives a report a warning of each sort, and a gap of each kind in one account.
func Troubled(r *ledger.Report) *ledger.Report {
	at := &ledger.Location{Source: "mail.mbox", Offset: new(int64(7))}
	for _, code := range []ledger.ProblemCode{ledger.MessageSkipped, ledger.MessageShortened, ledger.FileDamaged, ledger.ReadingRemark} {
		r.Problems = append(r.Problems, ledger.Problem{Code: code, Location: at, Detail: "no date"})
	}
	r.Problems = append(r.Problems, ledger.Problem{Code: ledger.UnlistedSender, Addresses: []string{"sam@example.org"}},
		ledger.Problem{Code: ledger.ProblemCode(ledger.NoSentMail)})
	for i := range r.Problems {
		r.Problems[i].Text = "untranslated"
		r.Warnings = append(r.Warnings, "untranslated")
	}
	for _, kind := range []ledger.GapKind{
		ledger.NoSentMail, ledger.NoReceivedMail, ledger.SentMailGap, ledger.ReceivedMailGap,
		ledger.StaleAccount, ledger.Hole, ledger.EmptiedFolder, ledger.MissingLoop, ledger.MoreMissingLoops,
	} {
		r.Freshness.Gaps = append(r.Freshness.Gaps, ledger.Gap{
			Kind: kind, Identity: sam.Address, Source: "mail.mbox", From: new(Day(2)), To: new(Day(9)), Count: 3, Subject: "Lease",
			MayHide: kind == ledger.Hole, Description: "untranslated",
		})
	}
	return r
}

// Bundle writes r to a new folder, and names a state file that does not exist yet.
func Bundle(t testing.TB, r *ledger.Report) (reportDir, statePath string) {
	t.Helper()
	dir := t.TempDir()
	reportDir = filepath.Join(dir, "report")
	if err := report.Write(reportDir, r, report.Options{}); err != nil {
		t.Fatal(err)
	}
	return reportDir, filepath.Join(dir, "state.json")
}

// ChatLink opens the message of Chat.
const ChatLink = "https://acme.slack.com/archives/C01/p1769731200000200"

// Chat is a report of one request that was made in Slack.
func Chat() *ledger.Report {
	loop, id := Loop(ledger.Owed, "Lee Chen", "Deck", 2), links.ChatID("C01", "1769731200.000200", "")
	loop.MessageID, loop.AnchorMessageID, loop.Messages[0].MessageID, loop.Timeline[0].MessageID = id, id, id, id
	r := Report(loop)
	r.Configuration.SlackWorkspace = "acme"
	return r
}
