package report_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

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

func TestCSVHoldsNothingThatATerminalWouldActOn(t *testing.T) {
	got := rows(t, looptest.Report(looptest.Loop(report.Owed, "Lee", "a\x1b[2J\u009b\u202e\x00\xff\r\nb", 1)))[1][2]
	if want := "a\ufffd[2J\ufffd\ufffd\ufffd\ufffd  b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCSVEndsWithCertaintyAndKind(t *testing.T) {
	doubted := looptest.Maybe(lease)
	doubted.Requests = []string{"One?", "Two?"}
	var got []string
	for _, row := range rows(t, looptest.Report(doubted, looptest.Promise(invoice), looptest.Kept(looptest.Promise(lease)))) {
		got = append(got, strings.Join(row[21:], ","))
	}
	want := []string{"asides,requests,doubts,certainty,kind", ",One?;Two?,answered_elsewhere,maybe,request", ",I will send the floor plan on Friday.,,likely,promise"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
