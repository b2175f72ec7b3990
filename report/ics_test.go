package report_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	ics "github.com/arran4/golang-ical"
	"github.com/emersion/go-ical"

	"openloops/internal/testing/looptest"
	"openloops/report"
)

// parsed holds a calendar to two readers that share no code. The second checks
// the rules of RFC 5545 §3.6 as it writes the calendar again.
func parsed(t *testing.T, text string) *ics.Calendar {
	t.Helper()
	for line := range strings.Lines(text) {
		line, isCRLF := strings.CutSuffix(line, "\r\n")
		if !isCRLF || len(line) > 75 || !utf8.ValidString(line) || strings.Contains(line, "\r") {
			t.Errorf("bad line %q", line)
		}
	}
	first, err := ics.ParseCalendar(strings.NewReader(text))
	must(t, err)
	second, err := ical.NewDecoder(strings.NewReader(text)).Decode()
	must(t, err)
	must(t, ical.NewEncoder(io.Discard).Encode(second))
	if len(second.Children) != len(first.Components) {
		t.Fatalf("the readers disagree on:\n%s", text)
	}
	for i, event := range second.Events() {
		summary, err := event.Props.Text(ical.PropSummary)
		must(t, err)
		_, err = event.DateTimeEnd(time.UTC)
		must(t, err)
		if want := value(first.Events()[i], ics.ComponentPropertySummary); summary != want {
			t.Errorf("one reader has %q, and the other %q", summary, want)
		}
		if second.Props.Get(ical.PropMethod) != nil && event.Props.Get(ical.PropOrganizer) == nil {
			t.Error("a METHOD needs an ORGANIZER")
		}
	}
	return first
}

func value(c interface {
	GetProperty(ics.ComponentProperty) *ics.IANAProperty
}, name ics.ComponentProperty) string {
	return c.GetProperty(name).Value
}

func eventsOf(t *testing.T, r *report.Report) []*ics.VEvent {
	t.Helper()
	return parsed(t, written(t, r, report.ICSFile)).Events()
}

func events(t *testing.T, loops ...report.Loop) []*ics.VEvent {
	t.Helper()
	return eventsOf(t, looptest.Report(loops...))
}

// days spells each event's day, with "!" for an alarm.
func days(events []*ics.VEvent) string {
	var days []string
	for _, e := range events {
		days = append(days, value(e, ics.ComponentPropertyDtStart)[4:]+strings.Repeat("!", len(e.Alarms())))
	}
	return strings.Join(days, " ")
}

// overdue are loops in the order of their rank.
func overdue(n, daysOld int) (loops []report.Loop) {
	for i := range n {
		loop := looptest.Loop(report.Awaited, "Lee", fmt.Sprint("Quote ", daysOld, i), daysOld)
		loop.LastAskedAt = loop.LastAskedAt.Add(-time.Duration(i) * time.Minute)
		loops = append(loops, loop)
	}
	return loops
}

func at(asOf string, loops ...report.Loop) *report.Report {
	r := looptest.Report(loops...)
	r.GeneratedAt, _ = time.Parse(time.DateTime, "2026-"+asOf+":00")
	return r
}

func snoozedUntil(until time.Time, loop report.Loop) report.Loop {
	loop.Status, loop.SnoozedUntil = report.Snoozed, &until
	return loop
}

func TestReminderIsOnTheDueDay(t *testing.T) {
	stated := invoice
	stated.Deadline = &report.Deadline{Date: "2026-02-05"} // which ends on the 6th in UTC
	for want, loop := range map[string]report.Loop{"0206!": invoice, "0301!": snoozedUntil(looptest.AsOf.AddDate(0, 1, 0), lease), "0205!": stated} {
		got := events(t, loop)
		if days(got) != want || got[0].Id() != loop.LoopID+"@openloops" || value(got[0], ics.ComponentPropertyTransp) != "TRANSPARENT" {
			t.Errorf("want %s, got %+v", want, got[0])
		}
	}
}

func TestOverdueLoopsAreSpreadByRankOverWorkingDays(t *testing.T) {
	loops := overdue(7, 10)
	got := eventsOf(t, at("02-05 08:00", loops...)) // a Thursday
	if want := "0205! 0205! 0205! 0206! 0206! 0206! 0209!"; days(got) != want {
		t.Errorf("got %s, want %s", days(got), want)
	}
	for i, loop := range loops {
		if got[i].Id() != loop.LoopID+"@openloops" {
			t.Errorf("event %d is %s", i, value(got[i], ics.ComponentPropertySummary))
		}
	}
}

func TestABacklogComesLastAndRingsNoAlarm(t *testing.T) {
	got := events(t, slices.Concat(overdue(200, 400), overdue(4, 10))...)
	if first, last := days(got[:5]), days(got[203:]); first != "0202! 0202! 0202! 0203! 0204" || last != "0217" {
		t.Errorf("from %s to %s", first, last)
	}
}

func TestNoAlarmIsInThePast(t *testing.T) {
	dueToday := invoice
	dueToday.DueAt = dueToday.DueAt.Add(17 * time.Hour)
	for asOf, want := range map[string]string{"02-06 08:59": "0206! 0206!", "02-06 09:00": "0209! 0206"} {
		if got := days(eventsOf(t, at(asOf, lease, dueToday))); got != want {
			t.Errorf("at %s: got %s, want %s", asOf, got, want)
		}
	}
}

func TestDaysAreThoseOfTheOwnersZoneAndCountry(t *testing.T) {
	open := invoice
	open.DueAt = time.Date(2026, 2, 25, 20, 0, 0, 0, time.UTC)
	r := at("02-13 02:00", append(overdue(4, 10), open, snoozedUntil(looptest.AsOf.AddDate(0, 1, 0), lease))...)
	for hours, want := range map[int]string{8: "0214! 0214! 0214! 0224! 0226! 0301!", -8: "0213! 0213! 0213! 0214! 0225! 0301!"} {
		r.Configuration.Timezone, r.Configuration.Holidays = fmt.Sprintf("%+d", hours), "cn"
		if got := days(eventsOf(t, r)); got != want {
			t.Errorf("at UTC%+d: got %s, want %s", hours, got, want)
		}
	}
}

func TestSequenceRisesWhenAnEventMoves(t *testing.T) {
	snoozed := snoozedUntil(looptest.AsOf.AddDate(1, 0, 0), lease)
	byClock := func(r *report.Report) *report.Report {
		r.Configuration.AsOfGiven = false
		return r
	}
	lastDay, last := "", -1
	for i, r := range []*report.Report{
		at("02-02 08:00", lease), at("02-02 08:00", snoozed), at("02-03 08:00", lease),
		byClock(at("02-03 10:00", snoozed)), byClock(at("02-03 10:01", lease)),
	} {
		got := eventsOf(t, r)
		sequence, err := strconv.Atoi(value(got[0], ics.ComponentPropertySequence))
		if err != nil || days(got) == lastDay || sequence <= last {
			t.Errorf("scan %d: from %s, %d to %s, %d", i, lastDay, last, days(got), sequence)
		}
		lastDay, last = days(got), sequence
	}
}

func TestTasksTakeThePlaceOfEvents(t *testing.T) {
	dir := t.TempDir()
	must(t, report.Write(dir, looptest.Report(lease, invoice), report.Options{Tasks: true}))
	data, err := os.ReadFile(filepath.Join(dir, report.ICSFile))
	must(t, err)
	text := string(data)
	calendar := parsed(t, text)
	tasks := calendar.Todos()
	if len(tasks) != 2 || len(calendar.Events()) != 0 || tasks[0].Id() != lease.LoopID+"-task@openloops" {
		t.Fatal(text)
	}
	if value(tasks[0], ics.ComponentPropertyDue) != "20260202" || value(tasks[1], ics.ComponentPropertyDue) != "20260206" {
		t.Error(text)
	}
	wantAll(t, text, "STATUS:NEEDS-ACTION", "TRIGGER;RELATED=END:PT9H", "Follow up with Lee Chen: Lease")
}

func TestCalendarIsValidWithNoLoops(t *testing.T) {
	if got := events(t); len(got) != 0 {
		t.Errorf("%d events", len(got))
	}
}

func TestMailTextStaysTextInTheCalendar(t *testing.T) {
	tail := strings.Repeat("请确认合同", 20) + `; a, b \n`
	got := events(t, looptest.Loop(report.Owed, "Lee", "x\r\nEND:VEVENT\rBEGIN:VEVENT\n\xff"+tail, 1))
	if len(got) != 1 || !strings.HasSuffix(got[0].GetProperty(ics.ComponentPropertySummary).Value, tail) {
		t.Errorf("events = %+v", got[0])
	}
}

func TestCalendarsCommandReachesTheScansStateFile(t *testing.T) {
	dir := bundle(t, looptest.Report(lease), report.Options{DoneFlags: []string{"--state", "my work.json"}})
	unfolded := strings.ReplaceAll(contents(t, dir)[report.ICSFile], "\r\n ", "")
	if want := "openloops done " + lease.LoopID + ` --state "my work.json"`; !strings.Contains(unfolded, want) {
		t.Errorf("the calendar lacks %q", want)
	}
}

func TestMaybesShareOneEventWithNoAlarm(t *testing.T) {
	promise := looptest.Promise(invoice)
	promise.Requests = []string{promise.Request, "I will ring too."}
	got := events(t, looptest.Maybe(lease), looptest.Maybe(invoice), promise, looptest.Kept(looptest.Promise(lease)))
	if len(got) != 2 || len(got[0].Alarms()) != 1 || len(got[1].Alarms()) != 0 {
		t.Fatalf("%d events: %+v", len(got), got)
	}
	text := func(e *ics.VEvent) string {
		return e.GetProperty(ics.ComponentPropertySummary).Value + e.GetProperty(ics.ComponentPropertyDescription).Value
	}
	wantAll(t, text(got[0]), "Keep your promise to", "Promised on", "I will ring too.")
	wantAll(t, text(got[1]), "2 loops that may be open", lease.LoopID, invoice.LoopID, "You wrote about “lease” 2 days later")
}
