package report_test

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"openloops/internal/base/fault"
	"openloops/internal/testing/looptest"
	"openloops/report"
)

func TestAFileThatNoScanWroteIsNeverReplaced(t *testing.T) {
	for name, text := range map[string]string{
		"index.html": "<title>openloops: my notes</title>", "report.csv": "region,sales\n", "report.json": `{"schema_version": 1}`,
		"manifest.json": `{"name": "My app"}`, "follow-ups.ics": "BEGIN:VCALENDAR\n",
	} {
		dirs := []string{t.TempDir()}
		if name != report.JSONFile {
			dirs = append(dirs, bundle(t, looptest.Report(lease), report.Options{}))
		}
		for _, dir := range dirs {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
			before := contents(t, dir)
			if err := report.Write(dir, looptest.Report(), report.Options{}); fault.Hint(err) == "" || !maps.Equal(contents(t, dir), before) {
				t.Errorf("%s among %d files: %v", name, len(before), err)
			}
		}
	}
}

func TestADamagedBundleIsRebuiltAndAKilledRunSwept(t *testing.T) {
	for name, damage := range map[string]func(path string) error{
		"manifest.json": os.Remove,
		"report.json":   func(path string) error { return os.WriteFile(path, []byte("{}"), 0o600) },
		"index.html":    func(path string) error { return os.Truncate(path, 900) },
		"report.csv":    func(path string) error { return os.Truncate(path, 0) },
	} {
		dir := bundle(t, looptest.Report(lease), report.Options{})
		must(t, damage(filepath.Join(dir, name)))
		for _, left := range []string{"." + name + ".81233.tmp", ".notes.1.tmp"} {
			must(t, os.WriteFile(filepath.Join(dir, left), []byte("Could you"), 0o600))
		}
		must(t, report.Write(dir, looptest.Report(invoice), report.Options{}))
		if notes := wantWhole(t, dir).Notes; len(notes) != 1 || contents(t, dir)[".notes.1.tmp"] == "" {
			t.Errorf("%s: %q", name, notes)
		}
	}
}
