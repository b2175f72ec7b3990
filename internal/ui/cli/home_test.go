package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"openloops/internal/testing/dbtest"
)

func TestAHomeMovesToAServerOnlyWithMailAndCanMoveBack(t *testing.T) {
	server, w := dbtest.Postgres(t), newHomeWithTwoLoops(t)
	w.inHome("update --store "+server, "no mail has been added to the store postgres://")
	w.inHome("update", "Scanned 2")
	w.inHome("add mail.mbox --store "+server, "Messages read: 2")
	w.inHome("update --forget store", "Scanned 2")
	w.inHome("add mail.mbox", "Messages read: 0")
}

func TestRemoveGoesOnWithNoRoomToCompactTheStore(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no ulimit")
	}
	w := newHomeWithTwoLoops(t)
	w.must(os.WriteFile(filepath.Join(w.dir, "note.eml"), []byte("From: lee@example.net\nDate: Mon, 26 Jan 2026 09:00:00 +0000\n\nQuinces.\n"), 0o600))
	w.inHome("add note.eml", "Added")
	dbtest.Exec(t, filepath.Join(w.dir, "home", "store.db"), `CREATE TABLE ballast AS SELECT zeroblob(9000000)`)
	remove := exec.Command("sh", "-c", "ulimit -f 4000 && openloops remove note.eml --home home")
	remove.Dir = w.dir
	out, err := remove.CombinedOutput()
	for _, want := range []string{"Removed", "not compacted", "Scanned 2"} {
		if err != nil || !strings.Contains(string(out), want) {
			t.Fatalf("%v, or no %q in:\n%s", err, want, out)
		}
	}
}
