package tracker

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
)

var steps = map[ledger.Side]string{
	{Kind: ledger.Request, Direction: ledger.Owed}:    "Answer %s: %s",
	{Kind: ledger.Request, Direction: ledger.Awaited}: "Waiting on %s: %s",
	{Kind: ledger.Promise, Direction: ledger.Owed}:    "Promised to %s: %s",
	{Kind: ledger.Promise, Direction: ledger.Awaited}: "Promised by %s: %s",
}

// TaskOf words a loop. Each of its messages is a key, as its ID changes when older mail turns up.
func TaskOf(l *ledger.Loop, zone *time.Location) Task {
	keys := each.Of(l.Messages, func(m ledger.MessageRef) string { return ledger.IDOf(ledger.SideOf(l), m.Key) })
	return Task{Keys: keys, Title: step(l), Body: details(l, zone), Due: l.DueAt}
}

// AgendaOf words all that there is to raise with a person. Other loops make another agenda.
func AgendaOf(with ledger.Person, loops []*ledger.Loop, zone *time.Location) Task {
	loops = slices.SortedFunc(slices.Values(loops), func(a, b *ledger.Loop) int { return a.SentAt.Compare(b.SentAt) })
	ids := slices.Sorted(slices.Values(each.Of(loops, func(l *ledger.Loop) string { return l.LoopID })))
	items := each.Of(loops, func(l *ledger.Loop) string { return step(l) + "\n" + details(l, zone) })
	return Task{Keys: []string{"agenda " + strings.Join(ids, " ")}, Title: "Agenda with " + with.Label(), Body: strings.Join(items, "\n\n")}
}

func step(l *ledger.Loop) string {
	const named = 3
	who := strings.Join(each.Of(l.Parties[:min(len(l.Parties), named)], ledger.Person.Label), ", ")
	if l.Subject == "" {
		return fmt.Sprintf(steps[ledger.SideOf(l)], who, l.Request)
	}
	return fmt.Sprintf(steps[ledger.SideOf(l)], who, l.Subject)
}

func details(l *ledger.Loop, zone *time.Location) string {
	lines := each.Of(l.Requests, func(request string) string { return "> " + request })
	return strings.Join(append(lines, "Sent "+l.SentAt.In(zone).Format(time.DateOnly)+". See: openloops show "+l.LoopID), "\n")
}

// Comment words what a message did, as in "Answered".
func Comment(did string, e ledger.Event, zone *time.Location) string {
	who := e.From.Label()
	if e.Mine {
		who = "you"
	}
	return fmt.Sprintf("%s by %s on %s:\n> %s", did, who, e.At.In(zone).Format(time.DateOnly), e.Excerpt)
}
