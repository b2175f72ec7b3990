// Package looptest builds small reports about fictional people, for the tests
// of the packages that read a bundle.
package looptest

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"openloops/internal/when"
	"openloops/report"
)

// Day is noon on the nth day of 2026.
func Day(n int) time.Time { return time.Date(2026, 1, n, 12, 0, 0, 0, time.UTC) }

// Awaited is a request sent on a day, listed after 3 days and due after 7. Its
// message has the key name and the Message-ID <name@example.com>.
func Awaited(name string, day int, addresses ...string) report.Loop {
	return request(report.Awaited, name, day, addresses)
}

// Owed is Awaited in the other direction.
func Owed(name string, day int, address string) report.Loop {
	return request(report.Owed, name, day, []string{address})
}

func request(direction report.Direction, name string, day int, addresses []string) report.Loop {
	loop := report.Loop{
		LoopID: report.LoopID(direction, name), ThreadID: "thread-" + name, Direction: direction,
		Subject: "About " + name, Request: "Could you send the " + name + "?",
		SentAt: Day(day), ListedFrom: Day(day + 3), DueAt: Day(day + 7),
	}
	for _, address := range addresses {
		loop.Parties = append(loop.Parties, report.Person{Address: address})
	}
	return Then(loop, report.RoleRequest, name, day)
}

// Then adds a later message to a loop: the asker's, unless it is a holding reply.
func Then(loop report.Loop, role report.Role, name string, day int) report.Loop {
	ref := report.MessageRef{Key: name, MessageID: "<" + name + "@example.com>"}
	loop.Timeline = append(slices.Clip(loop.Timeline), report.Event{MessageRef: ref, At: Day(day), Role: role})
	if role != report.RoleHolding {
		loop.Messages, loop.MessageID = append(slices.Clip(loop.Messages), ref), ref.MessageID
	}
	if role == report.RoleRequest || role == report.RoleNudge {
		loop.LastAskedAt = Day(day)
	}
	return loop
}

// Report is a scan on a day, of an export that reaches from a year before to that day.
// The loops have no status until a state is applied.
func Report(day int, loops ...report.Loop) *report.Report {
	r := &report.Report{GeneratedAt: Day(day), OpenLoops: loops}
	r.Configuration = report.Configuration{
		Identities: []string{"sam@example.com"}, Direction: report.Both, StaleAfterSeconds: int64(7 * when.Day / time.Second),
	}
	r.Freshness.Coverage = report.Coverage{OldestMessageAt: new(Day(day - 365)), NewestMessageAt: new(Day(day)), NewestSentAt: new(Day(day))}
	return r
}

// Bundle writes r to a new folder, and names a state file that does not exist yet.
func Bundle(t testing.TB, r *report.Report) (reportDir, statePath string) {
	t.Helper()
	dir := t.TempDir()
	reportDir = filepath.Join(dir, "report")
	if err := report.Write(reportDir, r, report.Options{}); err != nil {
		t.Fatal(err)
	}
	return reportDir, filepath.Join(dir, "state.json")
}
