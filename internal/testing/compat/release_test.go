package compat

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openloops/internal/base/sample"
	"openloops/internal/base/version"
	"openloops/internal/testing/mailtest"
)

var record = flag.Bool("record", false, "write testdata/VERSION: what this release stores and offers")

// The owner's decisions about the sample mailbox, one of each kind, and the
// subjects of the loops that they leave with each status.
var (
	decisions = [][]string{
		{"done", "invoice-1@example.com"},
		{"snooze", "quote-1@example.com", "--until", "2099-01-01"},
		{"ignore", "lease-1@nairlegal.example"},
		{"mute", "loop-fd6056130a4de9a0"}, // the photographs
		{"mute", "qinghe-press.example"},
		{"mute", "nobody@example.org"},
	}
	dismissed = []string{"Invoice 2041", "Studio lease", "Harbour photographs", "术语表"}
	snoozed   = "春季画册"
)

func TestThisReleaseIsRecorded(t *testing.T) {
	dir := filepath.Join("testdata", version.String())
	if _, err := os.Stat(dir); err == nil {
		return // a release's record is never rewritten
	} else if !*record {
		t.Fatalf("%s has no record; run go test ./internal/testing/compat -record", version.String())
	}
	mailtest.WriteFile(t, dir, "mail.mbox", string(sample.Mailbox))
	mailtest.WriteFile(t, dir, "tickets.csv", "Ticket;Received;State;Owner;Next action;Due date\n007;1/2/2026;Open;Sam;Call;3/2/2026\n")
	run(t, 1, dir, "check", "mail.mbox", "--as-of", sample.AsOf)
	for _, args := range decisions {
		run(t, 0, dir, args...)
	}
	run(t, 0, dir, "worklist", "tickets.csv", "--date", "2026-02-04", "--date-order", "dmy", "--save-settings", "settings.json",
		"--map", "reference=Ticket", "--map", "received_at=Received", "--map", "status=State", "--status-map", "Open=active")
	recordHome(t, dir)
	mailtest.WriteFile(t, dir, "interface.txt", strings.Join(currentInterface(t), "\n")+"\n")
}

// recordHome keeps the sample in a home, with a setting, a note, a reminder and a verdict.
// A store names its sources, so the export lies in a folder that says nothing of this machine.
func recordHome(t *testing.T, dir string) {
	const errand = `{"loop_id": "loop-9427d0c81ce9fa4e", "answer": {"verdict": "errand", "quote": "your signature"}}`
	scratch := filepath.Join(os.TempDir(), "openloops-release")
	defer func() { _ = os.RemoveAll(scratch) }()
	for _, args := range [][]string{
		{"add", mailtest.WriteFile(t, scratch, "mail.mbox", string(sample.Mailbox)), "--min-age", "2d"},
		{"update", "--as-of", sample.AsOf},
		{"note", "invoice-1@example.com", "ring on Monday"},
		{"remind", "photos-1@example.com", "--by", "2099-01-01"},
		{"review", "--import", mailtest.WriteFile(t, scratch, "answers.jsonl", errand), "--model", "wren"},
	} {
		run(t, 0, scratch, append(args, "--home", "home")...)
	}
	for _, name := range []string{"store.db", "settings.json", "state.json"} {
		mailtest.WriteFile(t, dir, "home/"+name, readFile(t, filepath.Join(scratch, "home", name)))
	}
}

// eachRelease runs a test in a scratch copy of each release's record.
func eachRelease(t *testing.T, test func(t *testing.T, dir string)) {
	releases, err := os.ReadDir("testdata")
	if err != nil || len(releases) == 0 {
		t.Fatalf("no release is recorded: %v", err)
	}
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", release.Name()))); err != nil {
				t.Fatal(err)
			}
			test(t, dir)
		})
	}
}

func TestStoredBundlesOpen(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		run(t, 0, dir, "verify", "openloops-report")
		wantAll(t, run(t, 0, dir, "list", "--state", "none.json"), append(dismissed, snoozed)...)
	})
}

func TestStoredDecisionsHold(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		wantAll(t, run(t, 0, dir, "scan", "mail.mbox", "--as-of", sample.AsOf), "0 overdue, 0 open, 1 snoozed", "0 overdue, 0 open, 0 snoozed")
		run(t, 0, dir, "mute", "another.example") // writing the file again keeps them too
		wantAll(t, run(t, 0, dir, "list", "--dismissed"), dismissed...)
		wantAll(t, run(t, 0, dir, "list"), snoozed)
		wantAll(t, run(t, 0, dir, "mute"), "nobody@example.org")
	})
}

func TestStoredHistoryIsCompared(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		wantAll(t, run(t, 0, dir, "check", "mail.mbox", "--as-of", "2026-02-02"), "0 new, 0 newly overdue, 0 answered, 4 dismissed")
	})
}

func TestStoredHomesOpenWithoutTheirExports(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		if strings.HasSuffix(t.Name(), "/1.0.0") {
			return // it had none
		}
		wantAll(t, run(t, 0, dir, "update", "--home", "home", "--as-of", sample.AsOf), "Scanned 13 messages")
		wantAll(t, readFile(t, filepath.Join(dir, "home/report/report.json")), `172800`, "ring on Monday", "2099-01-01", `"model": "wren"`)
		wantAll(t, run(t, 0, dir, "search", "signature", "--home", "home"), "Studio lease")
	})
}

func TestStoredSettingsApply(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		wantAll(t, run(t, 0, dir, "worklist", "tickets.csv", "--date", "2026-02-04", "--settings", "settings.json", "--format", "csv"),
			`"007","2026-02-01","active","Sam","Call","2026-02-03","overdue"`)
	})
}

func TestReleasedInterfacesAreKept(t *testing.T) {
	current := currentInterface(t)
	eachRelease(t, func(t *testing.T, dir string) {
		for line := range strings.Lines(readFile(t, filepath.Join(dir, "interface.txt"))) {
			// 1.0.0 spelt a function type as its source did.
			line = strings.Replace(line, "func(done, total int64)", "func(done int64, total int64)", 1)
			if _, kept := slices.BinarySearch(current, strings.TrimSpace(line)); !kept {
				t.Errorf("gone or changed: %s", line)
			}
		}
	})
}
