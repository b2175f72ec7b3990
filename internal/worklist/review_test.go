package worklist

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

const (
	today  = "2026-03-02"
	header = "reference,received_at,status,owner,next_action,due_date\n"
	sound  = "A1,2026-02-01,active,Sam,Call Lee,2026-04-01\n"
)

func mustReview(t testing.TB, input string, s Settings) *Result {
	t.Helper()
	result, err := Review([]byte(input), today, mustCheck(t, s))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func mustCheck(t testing.TB, typed Settings) Settings {
	t.Helper()
	s, err := Settings{}.With(typed)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantError(t *testing.T, err error, code Code, says string) {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok || e.Code != code || !strings.Contains(e.Message, says) {
		t.Fatalf("got %#v, want %s with %q", err, code, says)
	}
}

func TestEachFlagAddsItsScore(t *testing.T) {
	for _, c := range []struct {
		row, flags string
		score      int
	}{
		{sound, "", 0},
		{",2026-02-01,new,Sam,Call,2026-04-01", "missing_reference", 100},
		{sound + sound, "duplicate_reference", 100},
		{"A1,2026-02-30,new,Sam,Call,2026-04-01", "invalid_received_at", 100},
		{"A1,,new,Sam,Call,2026-04-01", "invalid_received_at", 100},
		{"A1,3/4/2026,new,Sam,Call,2026-04-01", "invalid_received_at ambiguous_received_at", 100},
		{"A1,2026-02-01,new,Sam,Call,12 noon", "invalid_due_date", 100},
		{"A1,2026-02-01,new,Sam,Call,1/2/2026", "invalid_due_date ambiguous_due_date", 100},
		{"A1,2026-02-01,paused,Sam,Call,2026-04-01", "unknown_status", 100},
		{"A1,2026-02-01,,Sam,Call,2026-04-01", "unknown_status", 100},
		{"A1,2026-02-01,new,Sam,Call,2026-03-01", "overdue", 50},
		{"A1,2026-02-01,new,Sam,Call,2026-03-02", "due_today", 40},
		{"A1,2026-02-01,new,Sam,Call,2026-03-03", "", 0},
		{"A1,2026-02-01,new, ,Call,2026-04-01", "missing_owner", 30},
		{"A1,2026-02-01,new,Sam,,2026-04-01", "missing_next_action", 20},
		{"A1,2026-02-01,new,Sam,Call,", "missing_due_date", 10},
		{",x,y,,,2026-01-01", "missing_reference invalid_received_at unknown_status overdue missing_owner missing_next_action", 400},
		{"A1,never,Closed,,,2026-01-01", "invalid_received_at", 100},
	} {
		got := mustReview(t, header+c.row, Settings{}).Queue[0]
		if strings.Join(got.Flags, " ") != c.flags || got.Score != c.score {
			t.Errorf("%q: got %v %d, want [%s] %d", c.row, got.Flags, got.Score, c.flags, c.score)
		}
	}
}

func TestOnlyValidClosedRecordsAreLeftOut(t *testing.T) {
	result := mustReview(t, header+sound+
		"A2,2026-01-01,CLOSED,,,\n"+
		"A3,2026-01-01,closed,Sam,Call,2026-01-05\n"+
		"A4,2026-01-01,closed,Sam,Call,soon\n", Settings{})
	if want := (Summary{TotalRecords: 4, QueueRecords: 2, ClosedExcluded: 2, FlaggedRecords: 1}); result.Summary != want {
		t.Errorf("got %+v, want %+v", result.Summary, want)
	}
}

func TestQueueIsByScoreThenSourceRecord(t *testing.T) {
	result := mustReview(t, header+sound+"\n"+
		"Z,2026-02-01,new,Sam,\"two\nlines\",\n"+
		"Y,2026-02-01,new,Sam,Call,2026-01-01\n"+
		"X,2026-02-01,new,Sam,Call,\n", Settings{})
	var got []string
	for _, item := range result.Queue {
		got = append(got, fmt.Sprint(item.Reference, ":", item.Number))
	}
	if want := []string{"Y:3", "Z:2", "X:4", "A1:1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDuplicatesAreFlaggedAndNeverMerged(t *testing.T) {
	for _, c := range []struct {
		first, second string
		duplicate     bool
	}{{"A1", " A1 ", true}, {"é", "e\u0301", true}, {"007", "7", false}, {"a1", "A1", false}, {"", "", false}} {
		queue := mustReview(t, header+c.first+sound[2:]+c.second+sound[2:], Settings{}).Queue
		if len(queue) != 2 {
			t.Fatalf("%+v: %d records in the queue", c, len(queue))
		}
		for _, item := range queue {
			if slices.Contains(item.Flags, "duplicate_reference") != c.duplicate {
				t.Errorf("%+v: got %v", c, item.Flags)
			}
		}
	}
}

func TestHashIsOfTheOriginalBytes(t *testing.T) {
	input := "\ufeff" + strings.ReplaceAll(header+sound, "\n", "\r\n")
	if got := mustReview(t, input, Settings{}).InputSHA256; got != "f8fb6eaaa9a99b0b203e764a2598e76b8f8cb6a1d608cadc095536702c0a8fec" {
		t.Errorf("got %s", got)
	}
}

func BenchmarkReview200000Records(b *testing.B) {
	for name, date := range map[string]string{"iso": "2026-03-%02d", "typed": "%d Mar 2026 09:30"} {
		var list strings.Builder
		list.WriteString(header)
		for i := range maxRecords {
			fmt.Fprintf(&list, "T-%06d,"+date+",%s,Person %d,\"Send the quote, signed\","+date+"\n", i, i%28+1, statuses[i%3], i%40, i%9+1)
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := mustReview(b, list.String(), Settings{}).Write(io.Discard, JSON); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
