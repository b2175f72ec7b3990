package report_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	ics "github.com/arran4/golang-ical"

	"openloops/internal/testing/looptest"
	"openloops/report"
)

func rows(t *testing.T, r *report.Report) [][]string {
	t.Helper()
	text, hasBOM := strings.CutPrefix(written(t, r, report.CSVFile), "\ufeff")
	if !hasBOM {
		t.Error("no BOM")
	}
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	must(t, err)
	return rows
}

func TestCSVKeepsLoopLedgersColumnsAndListsBothDirections(t *testing.T) {
	r := looptest.Report(lease, invoice)
	r.DismissedLoops = looptest.Many(1)
	got := rows(t, r)
	if header := strings.Join(got[0][:12], ","); header != "loop_id,status,subject,sent_at,due_at,age_days,recipients,request_score,reasons,snippet,message_id,direction" {
		t.Errorf("header = %s", header)
	}
	want := []string{
		lease.LoopID, "overdue", "Lease", "2026-01-22T00:00:00Z", "2026-01-29T00:00:00Z", "10.00",
		"lee@example.net", "5", "explicit_request;question_mark", lease.Snippet, lease.MessageID, "awaited",
	}
	if len(got) != 3 || !slices.Equal(got[1][:12], want) || got[2][11] != "owed" {
		t.Errorf("rows = %q", got[1:])
	}
}

func TestCSVCellIsNeverAFormula(t *testing.T) {
	for _, subject := range []string{"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1"} {
		if got := rows(t, looptest.Report(looptest.Loop(report.Owed, "Lee", subject, 1)))[1][2]; got[0] != '\'' {
			t.Errorf("%q became %q", subject, got)
		}
	}
}

func events(t *testing.T, loops ...report.Loop) []*ics.VEvent {
	t.Helper()
	text := written(t, looptest.Report(loops...), report.ICSFile)
	for line := range strings.Lines(text) {
		line, isCRLF := strings.CutSuffix(line, "\r\n")
		if !isCRLF || len(line) > 75 || !utf8.ValidString(line) || strings.Contains(line, "\r") {
			t.Errorf("bad line %q", line)
		}
	}
	calendar, err := ics.ParseCalendar(strings.NewReader(text))
	must(t, err)
	if len(calendar.Components) == 0 || !strings.Contains(text, "METHOD:PUBLISH") {
		t.Errorf("not a valid calendar:\n%s", text)
	}
	return calendar.Events()
}

func TestCalendarIsValidWithNoLoops(t *testing.T) {
	if got := events(t); len(got) != 0 {
		t.Errorf("%d events", len(got))
	}
}

func TestReminderIsOnTheDueDayAndNeverInThePast(t *testing.T) {
	snoozed, stated := lease, invoice
	snoozed.Status, snoozed.SnoozedUntil = report.Snoozed, new(looptest.AsOf.AddDate(0, 1, 0))
	stated.Deadline = &report.Deadline{Date: "2026-02-05"} // which ends on the 6th in UTC
	for want, loop := range map[string]report.Loop{"20260201": lease, "20260206": invoice, "20260301": snoozed, "20260205": stated} {
		event := events(t, loop)[0]
		if got := event.GetProperty(ics.ComponentPropertyDtStart).Value; got != want {
			t.Errorf("day = %s, want %s", got, want)
		}
		if event.Id() != loop.LoopID+"@openloops" || len(event.Alarms()) != 1 || event.GetProperty(ics.ComponentPropertyTransp).Value != "TRANSPARENT" {
			t.Errorf("event = %+v", event)
		}
	}
}

func TestMailTextStaysTextInTheCalendar(t *testing.T) {
	tail := strings.Repeat("请确认合同", 20) + `; a, b \n`
	got := events(t, looptest.Loop(report.Owed, "Lee", "x\r\nEND:VEVENT\rBEGIN:VEVENT\n\xff"+tail, 1))
	if len(got) != 1 || !strings.HasSuffix(got[0].GetProperty(ics.ComponentPropertySummary).Value, tail) {
		t.Errorf("events = %+v", got[0])
	}
}

func TestCSVHoldsNothingThatATerminalWouldActOn(t *testing.T) {
	got := rows(t, looptest.Report(looptest.Loop(report.Owed, "Lee", "a\x1b[2J\u009b\u202e\x00\xff\r\nb", 1)))[1][2]
	if want := "a\ufffd[2J\ufffd\ufffd\ufffd\ufffd  b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCalendarsCommandReachesTheScansStateFile(t *testing.T) {
	dir := bundle(t, looptest.Report(lease), report.Options{DoneFlags: []string{"--state", "my work.json"}})
	unfolded := strings.ReplaceAll(contents(t, dir)[report.ICSFile], "\r\n ", "")
	if want := "openloops done " + lease.LoopID + " --state 'my work.json'"; !strings.Contains(unfolded, want) {
		t.Errorf("the calendar lacks %q", want)
	}
}

func TestCSVEndsWithCertaintyAndKind(t *testing.T) {
	doubted := looptest.Maybe(lease)
	doubted.Requests = []string{"One?", "Two?"}
	var got []string
	for _, row := range rows(t, looptest.Report(doubted, looptest.Promise(invoice), looptest.Kept(looptest.Promise(lease)))) {
		got = append(got, strings.Join(row[21:], ","))
	}
	want := []string{"requests,doubts,certainty,kind", "One?;Two?,answered_elsewhere,maybe,request", "I will send the floor plan on Friday.,,likely,promise"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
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
