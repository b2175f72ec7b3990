package state

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"openloops/internal/base/atomicfile"
	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
)

func tryUpdate(t testing.TB, path string, edit func(*Edit)) (Change, error) {
	_, change, err := (*State)(nil).Update(t.Context(), path, looptest.Day(20), func(e *Edit) error { edit(e); return nil })
	return change, err
}

func update(t testing.TB, path string, edit func(*Edit)) Change {
	t.Helper()
	change, err := tryUpdate(t, path, edit)
	if err != nil {
		t.Fatal(err)
	}
	return change
}

func markDeckDone(e *Edit) { e.Decide(Done, &deck, time.Time{}) }

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestWriteKeepsWhatItDoesNotKnow(t *testing.T) {
	path := file(t, `{"mine": {"big": 12345678901234567890}, "ignored": ["<A@b>"], "ignored": ["c@d"],
		"snoozed_until": {"<e@f>": "2026-03-01"}, "muted": [{"kind": "list", "value": 7}],
		"decisions": [{"action": "ignore", "loop_id": "loop-1", "why": "spam"}]}`)
	update(t, path, markDeckDone)
	want := `{
  "version": 1,
  "ignored": [
    "<A@b>",
    "c@d"
  ],
  "resolved": [],
  "snoozed_until": {
    "<e@f>": "2026-03-01"
  },
  "decisions": [
    {"action":"ignore","loop_id":"loop-1","why":"spam"},
    {"action":"done","at":"2026-01-20T12:00:00Z","loop_id":"` + deck.LoopID + `","direction":"awaited",` +
		`"messages":[{"key":"deck","message_id":"<deck@example.com>","sent_at":"2026-01-01T12:00:00Z"}]}
  ],
  "muted": [
    {"kind":"list","value":7}
  ],
  "mine": {"big": 12345678901234567890}
}
`
	if got := content(t, path); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if !update(t, path, markDeckDone).Empty() {
		t.Error("the same decision was recorded twice")
	}
}

func TestDamagedFileIsNeverOverwritten(t *testing.T) {
	for _, damaged := range []string{`{"ignored": ["a"`, `{"version": 2}`, `{"ignored": 1}`} {
		path := file(t, damaged)
		if _, err := tryUpdate(t, path, markDeckDone); err == nil || content(t, path) != damaged {
			t.Errorf("%s: error %v, and the file holds %s", damaged, err, content(t, path))
		}
	}
}

func TestFullDiskLosesNothing(t *testing.T) {
	const old = `{"ignored": ["a@b"]}`
	path := file(t, old)
	t.Cleanup(func() { writeFile = atomicfile.Write })
	writeFile = func(path string, data []byte) error {
		_, err := atomicfile.Stage(path, func(w io.Writer) error {
			_, _ = w.Write(data[:len(data)/2])
			return syscall.ENOSPC
		})
		return err
	}
	if _, err := tryUpdate(t, path, markDeckDone); !errors.Is(err, syscall.ENOSPC) || content(t, path) != old {
		t.Errorf("error %v, and the file holds %s", err, content(t, path))
	}
}

func TestWriteAfterAKillClearsItsLeftover(t *testing.T) {
	path := file(t, `{"ignored": ["a@b"]}`)
	if _, err := atomicfile.Stage(path, func(io.Writer) error { return nil }); err != nil {
		t.Fatal(err)
	}
	update(t, path, markDeckDone)
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*.tmp")); len(left) > 0 || len(load(t, path).entries) != 2 {
		t.Errorf("left %v and %s", left, content(t, path))
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "state.json")
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			if _, err := tryUpdate(t, path, func(e *Edit) { e.MutePeople(Domain, fmt.Sprint(i, ".example")) }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := len(load(t, path).Mutes()); got != 20 {
		t.Errorf("%d of 20 mutes were kept", got)
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
}

func TestSymlinkIsFollowed(t *testing.T) {
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link.json"), filepath.Join("synced", "state.json")
	if err := os.Symlink(target, link); err != nil {
		t.Skip("no symlinks here")
	}
	update(t, link, markDeckDone) // the target does not exist yet
	update(t, link, func(e *Edit) { e.MutePeople(Domain, "jobs.example") })
	if _, err := os.Readlink(link); err != nil || len(load(t, filepath.Join(dir, target)).entries) != 2 {
		t.Errorf("the link was replaced, or its target not written: %v", err)
	}
}

func TestOnlyARegularFileIsReplaced(t *testing.T) {
	if _, err := tryUpdate(t, t.TempDir(), markDeckDone); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("error %v", err)
	}
}

func TestLatestDecisionTakesEffect(t *testing.T) {
	path := file(t, `{"snoozed_until": {"deck@example.com": "2027-01-01"}}`)
	update(t, path, func(e *Edit) { e.Decide(Ignore, &deck, time.Time{}) })
	update(t, path, markDeckDone)
	if got := judged(load(t, path), deck, 20).Status; got != ledger.Done || !strings.Contains(content(t, path), "2027") {
		t.Errorf("done after ignore: %s in %s", got, content(t, path))
	}
	update(t, path, func(e *Edit) { e.Decide(Snooze, &deck, looptest.Day(25)) })
	if got := judged(load(t, path), deck, 20); got.Status != ledger.Snoozed || !got.SnoozedUntil.Equal(looptest.Day(25)) {
		t.Errorf("a shorter snooze after done: %s until %v", got.Status, got.SnoozedUntil)
	}
}

func TestSnoozingANudgeKeepsTheEarlierDone(t *testing.T) {
	path := file(t, "")
	update(t, path, markDeckDone)
	update(t, path, func(e *Edit) { e.Decide(Snooze, &nudged, looptest.Day(25)) })
	if !load(t, path).IsDone(ledger.SideOf(&deck), deck.Messages[0], deck.SentAt) {
		t.Error(content(t, path))
	}
}
