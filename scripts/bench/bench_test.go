package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"openloops/scripts/internal/mailgen"
)

func TestOtherCountsThanPlantedFail(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.json")
	text := `{"warnings": [], "summary": {"messages_found": 9, "overdue_count": 2, "open_count": 1, "owed_overdue_count": 1}}`
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := checkCounts(path, mailgen.Counts{Messages: 9, Awaited: 3, Owed: 1}); err != nil {
		t.Error(err)
	}
	if checkCounts(path, mailgen.Counts{Messages: 9, Awaited: 3, Owed: 2}) == nil {
		t.Error("a lost loop passed")
	}
}

func TestInputIsGeneratedOnce(t *testing.T) {
	calls := 0
	in := input{filepath.Join(t.TempDir(), "mail"), func(path string) (mailgen.Counts, error) {
		calls++
		return mailgen.Counts{Messages: 3}, os.WriteFile(path, nil, 0o600)
	}}
	for range 2 {
		if counts, err := in.prepare(); err != nil || counts.Messages != 3 || calls != 1 {
			t.Fatalf("got %+v, %v after %d calls", counts, err, calls)
		}
	}
}

func TestMedianLeavesOutTheWarmUp(t *testing.T) {
	for want, times := range map[time.Duration][]time.Duration{0: nil, 7: {7}, 4: {90, 8, 2, 4}, 5: {90, 8, 2}} {
		if got := warmMedian(times); got != want {
			t.Errorf("%d: got %d, want %d", times, got, want)
		}
	}
}

func TestVerdictJudgesOnlyWhatWasMeasured(t *testing.T) {
	limits := target{ratio: 1.4, mib: 128}
	for want, f := range map[string]figures{
		"1.4× MISSED, 128 MiB met": {sample{wall: 15, peak: 128 << 20}, 10},
		"1.4× met, 128 MiB MISSED": {sample{wall: 13, peak: 129 << 20}, 10},
		"1.4×, 128 MiB":            {sample{wall: 13, peak: 0}, 0},
	} {
		if got := limits.verdict(f); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
