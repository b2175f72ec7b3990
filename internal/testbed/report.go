// Package testbed holds what the tests of the report and of the web page share:
// fictional loops, and a browser. Only tests import it.
package testbed

import (
	"fmt"
	"strings"
	"time"

	"openloops/internal/when"
	"openloops/report"
)

// AsOf is the instant of every Report.
var AsOf = time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC)

// Markup would run a script, load an image or leave an attribute if it were not kept as text.
const Markup = `"'><img src=x onerror="document.title='hacked'"><script>document.title='hacked'</script>{}&amp;`

// Loop is a request between Sam and the named person, made some days before AsOf.
func Loop(direction report.Direction, name, subject string, days int) report.Loop {
	other := report.Person{Name: name, Address: strings.ToLower(strings.Fields(name)[0]) + "@example.net"}
	from, to := report.Person{Name: "Sam", Address: "sam@example.com"}, other
	if direction == report.Owed {
		from, to = to, from
	}
	id := report.LoopID(direction, name+subject)
	key := strings.TrimPrefix(id, "loop-")
	message := report.MessageRef{Key: key, MessageID: "<" + key + "@example.com>"}
	age := time.Duration(days) * when.Day
	sent, status := AsOf.Add(-age), report.Open
	if days > 7 {
		status = report.Overdue
	}
	const request = "Could you send the signed copy?"
	return report.Loop{
		LoopID: id, ThreadID: "thread-" + key, Direction: direction, Status: status, Subject: subject,
		MessageID: message.MessageID, AnchorMessageID: message.MessageID, Messages: []report.MessageRef{message},
		SentAt: sent, ListedFrom: sent, LastAskedAt: sent, DueAt: sent.Add(7 * when.Day), AgeSeconds: int64(age.Seconds()),
		Parties: []report.Person{other}, Identity: "sam@example.com",
		Recipients: []string{to.Address}, Participants: []string{from.Address, to.Address},
		RequestScore: 5, Reasons: []string{"explicit_request", "question_mark"}, Language: "en",
		Request: request, Snippet: "The draft came back from legal with no changes. " + request + " We can then book the room.",
		Timeline: []report.Event{{
			MessageRef: message, At: sent, From: from, Mine: direction == report.Awaited, Role: report.RoleRequest,
			Excerpt: request, Location: report.Location{Source: "mail.mbox", Offset: new(int64(days))},
		}},
	}
}

// Hostile is a loop with Markup wherever a stranger can write.
func Hostile() report.Loop {
	l := Loop(report.Owed, "Mallory", Markup, 9)
	l.Parties[0] = report.Person{Name: Markup, Address: Markup}
	l.Request, l.Snippet, l.MessageID = Markup, Markup+Markup, Markup
	l.Deadline = &report.Deadline{Date: "2026-01-30", Words: Markup}
	event := &l.Timeline[0]
	event.From, event.Excerpt, event.Location = l.Parties[0], Markup, report.Location{Source: Markup, Path: Markup}
	return l
}

// Many are n loops of both directions, with 400 people, over two years.
func Many(n int) []report.Loop {
	loops := make([]report.Loop, n)
	for i := range loops {
		direction := []report.Direction{report.Awaited, report.Owed}[i%2]
		loops[i] = Loop(direction, fmt.Sprintf("Person%d Example", i%400), fmt.Sprintf("Contract %d", i), 4+i%730)
	}
	return loops
}

// Report is the scan of a fresh export that found these loops.
func Report(loops ...report.Loop) *report.Report {
	newest := AsOf.Add(-when.Day)
	r := &report.Report{
		Tool: report.Tool{Name: "openloops", Version: "test"}, GeneratedAt: AsOf,
		Configuration: report.Configuration{
			Identities: []string{"sam@example.com"}, Direction: report.Both, AsOfGiven: true, StaleAfterSeconds: 7 * 24 * 60 * 60,
		},
		Freshness: report.Freshness{Coverage: report.Coverage{NewestMessageAt: &newest}},
	}
	for _, loop := range loops {
		if loop.Direction == report.Owed {
			r.OwedLoops = append(r.OwedLoops, loop)
		} else {
			r.OpenLoops = append(r.OpenLoops, loop)
		}
	}
	return r
}
