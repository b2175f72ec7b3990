package report_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openloops/internal/base/fault"
	"openloops/internal/testing/looptest"
	"openloops/report"
)

type damage func(t *testing.T, dir string)

func remove(name string) damage {
	return func(t *testing.T, dir string) { must(t, os.Remove(filepath.Join(dir, name))) }
}

func put(name, text string) damage {
	return func(t *testing.T, dir string) { must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
}

func edit(name, from, to string) damage {
	return func(t *testing.T, dir string) {
		put(name, strings.Replace(contents(t, dir)[name], from, to, 1))(t, dir)
	}
}

func link(name string) damage {
	return func(t *testing.T, dir string) {
		path, elsewhere := filepath.Join(dir, name), filepath.Join(t.TempDir(), name)
		must(t, os.Rename(path, elsewhere))
		if err := os.Symlink(elsewhere, path); err != nil {
			t.Skip("no symlinks here")
		}
	}
}

func folder(name string) damage {
	return func(t *testing.T, dir string) {
		remove(name)(t, dir)
		must(t, os.Mkdir(filepath.Join(dir, name), 0o700))
	}
}

// byLoopLedger replaces the bundle by one with only LoopLedger's keys.
func byLoopLedger(t *testing.T, dir string) {
	const text = `{"schema_version": 1, "tool": {"name": "loopledger"}, "open_loops": []}`
	var files []string
	for _, name := range []string{report.JSONFile, report.HTMLFile, report.CSVFile, report.ICSFile} {
		put(name, text)(t, dir)
		files = append(files, fmt.Sprintf(`%q: {"bytes": %d, "sha256": "%x"}`, name, len(text), sha256.Sum256([]byte(text))))
	}
	put(report.ManifestFile, `{"schema_version": 1, "files": {`+strings.Join(files, ",")+`}}`)(t, dir)
}

func TestVerifyPassesACopyAndNotesStrayFiles(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(bundle(t, looptest.Report(lease), report.Options{}))))
	put(".DS_Store", "")(t, dir)
	v := wantWhole(t, filepath.Join(dir, report.ManifestFile))
	if !slices.Equal(v.Verified, []string{"follow-ups.ics", "index.html", "report.csv", "report.json"}) ||
		len(v.Notes) != 1 || !strings.HasPrefix(v.Notes[0], ".DS_Store") {
		t.Errorf("got %+v", v)
	}
}

func TestVerifyPassesLoopLedgersBundle(t *testing.T) {
	dir := t.TempDir()
	byLoopLedger(t, dir)
	wantWhole(t, dir)
}

func TestVerifyFindsEachFault(t *testing.T) {
	for want, damage := range map[string]damage{
		"report.csv: missing":                  remove(report.CSVFile),
		"index.html: altered: its size":        put(report.HTMLFile, "short"),
		"report.json: altered: its SHA-256":    edit(report.JSONFile, "Lease", "Loose"),
		"report.csv: not listed":               edit(report.ManifestFile, "report.csv", "other.csv"),
		`"../out/report.csv": the manifest`:    edit(report.ManifestFile, "report.csv", "../out/report.csv"),
		`"..\\report.csv": the manifest`:       edit(report.ManifestFile, "report.csv", `..\\report.csv`),
		"follow-ups.ics: a symlink":            link(report.ICSFile),
		"manifest.json: a symlink":             link(report.ManifestFile),
		"index.html: not a regular file":       folder(report.HTMLFile),
		"manifest.json: missing":               remove(report.ManifestFile),
		"manifest.json: not valid JSON":        put(report.ManifestFile, `{"files":`),
		"manifest.json: not a manifest: unexp": put(report.ManifestFile, `{"schema_version": 1, "files": []}`),
		`manifest.json: not a manifest: no "f`: put(report.ManifestFile, `{"schema_version": 1}`),
		"manifest.json: written by a newer":    edit(report.ManifestFile, `"schema_version": 1`, `"schema_version": 2`),
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			dir := bundle(t, looptest.Report(lease), report.Options{})
			damage(t, dir)
			v, err := report.Verify(dir)
			if err != nil || !strings.Contains(strings.Join(v.Faults, "\n"), want) {
				t.Errorf("got %q, %v; want %q", v.Faults, err, want)
			}
		})
	}
}

func TestVerifyOfNothingIsBadUsage(t *testing.T) {
	if _, err := report.Verify(filepath.Join(t.TempDir(), "absent")); fault.Hint(err) == "" {
		t.Errorf("err = %v", err)
	}
}

func TestLoadSaysWhyItCannot(t *testing.T) {
	if _, err := report.Load(t.TempDir()); err == nil || !strings.HasPrefix(err.Error(), "no report in") || fault.Hint(err) == "" {
		t.Errorf("an empty folder: %v", err)
	}
	for want, damage := range map[string]damage{
		"report.json: altered":   edit(report.JSONFile, "Lease", "Loose"),
		"manifest.json: missing": remove(report.ManifestFile),
		"a newer openloops":      edit(report.ManifestFile, `"schema_version": 1`, `"schema_version": 2`),
		"LoopLedger":             byLoopLedger,
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			dir := bundle(t, looptest.Report(lease), report.Options{})
			damage(t, dir)
			if _, err := report.Load(dir); err == nil || !strings.Contains(err.Error(), want) || fault.Hint(err) == "" {
				t.Errorf("got %v; want %q and a hint", err, want)
			}
		})
	}
}
