package report_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"openloops/internal/base/fault"
	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
	"openloops/report"
)

var (
	lease   = looptest.Loop(report.Awaited, "Lee Chen", "Lease", 10)
	invoice = looptest.Loop(report.Owed, "Priya Rao", "Invoice", 2)
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func bundle(t *testing.T, r *report.Report, opts report.Options) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "out")
	must(t, report.Write(dir, r, opts))
	return dir
}

// written is one file of the bundle of r.
func written(t *testing.T, r *report.Report, name string) string {
	t.Helper()
	return contents(t, bundle(t, r, report.Options{}))[name]
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name())) // a folder counts as empty
		files[entry.Name()] = string(data)
	}
	delete(files, ".openloops.lock")
	return files
}

func wantWhole(t *testing.T, dir string) report.Verification {
	t.Helper()
	v, err := report.Verify(dir)
	if err != nil || len(v.Faults) > 0 {
		t.Fatalf("the bundle is not whole: %v %v", err, v.Faults)
	}
	return v
}

func TestBundleIsFivePrivateFiles(t *testing.T) {
	dir := bundle(t, looptest.Report(lease), report.Options{})
	want := []string{"follow-ups.ics", "index.html", "manifest.json", "report.csv", "report.json"}
	if got := slices.Sorted(maps.Keys(contents(t, dir))); !slices.Equal(got, want) {
		t.Errorf("files = %v", got)
	}
	for _, name := range append(want, "") {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%q has mode %v", name, info.Mode())
		}
	}
}

func TestOtherFilesAreNeverDeleted(t *testing.T) {
	dir := bundle(t, looptest.Report(lease), report.Options{})
	must(t, os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("mine"), 0o600))
	must(t, report.Write(dir, looptest.Report(), report.Options{}))
	if contents(t, dir)["notes.txt"] != "mine" {
		t.Error("notes.txt is gone")
	}
}

func TestFailedWriteLeavesThePreviousBundleWhole(t *testing.T) {
	dir := bundle(t, looptest.Report(lease), report.Options{})
	must(t, os.Mkdir(filepath.Join(dir, "taken.json"), 0o700))
	before := contents(t, dir)
	err := report.Write(dir, looptest.Report(invoice), report.Options{Extra: map[string][]byte{"taken.json": nil}})
	if err == nil || !maps.Equal(contents(t, dir), before) {
		t.Errorf("err = %v; want a failure that changes nothing and leaves nothing behind", err)
	}
}

func TestUnwritableFolderSaysWhatToTry(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	if err := report.Write(filepath.Join(file, "out"), looptest.Report(), report.Options{}); !strings.Contains(fault.Hint(err), "--output") {
		t.Errorf("err = %v", err)
	}
}

func TestScansAtOnceLeaveOneWholeBundle(t *testing.T) {
	dir := bundle(t, looptest.Report(), report.Options{})
	for range 5 {
		var group sync.WaitGroup
		failures := make([]error, 7)
		for i := range 6 {
			group.Go(func() { failures[i] = report.Write(dir, looptest.Report(looptest.Many(i)...), report.Options{}) })
		}
		group.Go(func() { _, failures[6] = report.Load(dir) })
		group.Wait()
		must(t, errors.Join(failures...))
		wantWhole(t, dir)
	}
}

func TestExtraFilesAreListed(t *testing.T) {
	dir := bundle(t, looptest.Report(), report.Options{Extra: map[string][]byte{"comparison.json": []byte("{}")}})
	if got := wantWhole(t, dir).Verified; got[0] != "comparison.json" {
		t.Errorf("verified = %v", got)
	}
	for _, name := range []string{"../up", "report.json", "manifest.json", ""} {
		if report.Write(dir, looptest.Report(), report.Options{Extra: map[string][]byte{name: nil}}) == nil {
			t.Errorf("%q was taken as an extra file", name)
		}
	}
}

func TestSameBytesInEveryZone(t *testing.T) {
	zone := time.FixedZone("", -11*60*60)
	moved := looptest.Loop(report.Awaited, "Lee Chen", "Lease", 10)
	moved.SentAt, moved.DueAt, moved.Timeline[0].At = moved.SentAt.In(zone), moved.DueAt.In(zone), moved.SentAt.In(zone)
	r := looptest.Report(moved)
	r.GeneratedAt = r.GeneratedAt.In(zone)
	if !maps.Equal(contents(t, bundle(t, r, report.Options{})), contents(t, bundle(t, looptest.Report(lease), report.Options{}))) {
		t.Error("the bundles differ")
	}
	if r.OpenLoops[0].Timeline[0].At.Location() != zone || r.OwedLoops != nil {
		t.Error("Write changed its argument")
	}
}

// everyKey is a report with each optional key set.
func everyKey() *report.Report {
	loop := looptest.Hostile()
	loop.Messages[0].CopyIDs = []string{"<copy@example.com>"}
	loop.Messages[0].Digest, loop.Messages[0].Twin = "00", true
	loop.Timeline[0].MessageRef, loop.Timeline[0].Location.Offset = loop.Messages[0], new(int64(0))
	loop.Flags, loop.SnoozedUntil = []report.Flag{report.FlagBounced}, &looptest.AsOf
	promise := looptest.Promise(invoice)
	promise.AskingKeys = []string{promise.Messages[0].Key}
	r := looptest.Report(loop, promise, looptest.HostilePromise(), looptest.Maybe(looptest.Promise(lease)))
	r.DismissedPromises, r.LeftOutLoops = []report.Loop{promise}, []report.Loop{looptest.Maybe(lease)}
	r.MissingLoops = []report.Loop{lease}
	r.Sources = []report.Source{{Name: "mail.mbox", Kind: "mbox", SHA256: strings.Repeat("0", 64)}}
	r.Warnings = []string{`"open_loops": null`}
	r.Problems = []ledger.Problem{{Code: ledger.FileDamaged, Location: &loop.Timeline[0].Location, Detail: "cut", Addresses: []string{"sam@example.com"}}}
	r.Freshness.Sources = []report.SourceCoverage{{Name: "mail.mbox"}}
	r.Freshness.Gaps = []report.Gap{{Kind: report.SentMailGap, Identity: "sam@example.com", From: &looptest.AsOf, To: &looptest.AsOf,
		Source: "mail.mbox", Count: 5, LoopID: lease.LoopID, Subject: "Lease", MayHide: true}}
	r.DismissedLoops, r.RecentLoops = []report.Loop{lease}, []report.Loop{invoice}
	return r
}

func TestSchemaDescribesEveryKeyAndNoListIsNull(t *testing.T) {
	closed := bytes.ReplaceAll(report.Schema(), []byte(`"properties":`), []byte(`"additionalProperties": false, "properties":`))
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(closed))
	must(t, err)
	compiler := jsonschema.NewCompiler()
	must(t, compiler.AddResource("schema.json", document))
	schema, err := compiler.Compile("schema.json")
	must(t, err)
	bare := report.Loop{LoopID: lease.LoopID, Direction: report.Awaited, Status: report.Open}
	for name, r := range map[string]*report.Report{"zero": {}, "bare loop": looptest.Report(bare), "every key": everyKey()} {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(written(t, r, report.JSONFile)))
		must(t, err)
		if err := schema.Validate(value); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLoadReturnsWhatWasWritten(t *testing.T) {
	for _, r := range []*report.Report{everyKey(), looptest.Report(looptest.Many(1100)...)} {
		dir := bundle(t, r, report.Options{})
		loaded, err := report.Load(dir)
		must(t, err)
		if !reflect.DeepEqual(loaded.OwedLoops[0].Timeline, r.OwedLoops[0].Timeline) ||
			len(loaded.OpenLoops) != len(r.OpenLoops) || len(loaded.RecentLoops) != len(r.RecentLoops) {
			t.Error("the loops differ")
		}
		if !maps.Equal(contents(t, bundle(t, loaded, report.Options{})), contents(t, dir)) {
			t.Error("writing it again gives another bundle")
		}
	}
}

func TestShortReportIsIndentedAsUsual(t *testing.T) {
	text := written(t, everyKey(), report.JSONFile)
	var want bytes.Buffer
	must(t, json.Indent(&want, []byte(text), "", "  "))
	if text != want.String() {
		t.Errorf("report.json is laid out as\n%s", text)
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, n := range []int{300, 3500} {
		b.Run(fmt.Sprint(n, " loops"), func(b *testing.B) {
			r, dir := looptest.Report(looptest.Many(n)...), b.TempDir()
			b.ReportAllocs()
			for b.Loop() {
				must(b, report.Write(dir, r, report.Options{}))
			}
		})
	}
}

func TestEveryLongListIsLoadedWhole(t *testing.T) {
	r := looptest.Report()
	for i, list := range ledger.Lists(r) {
		*list = append(looptest.Many(501+i), looptest.HostilePromise())
	}
	dir := bundle(t, r, report.Options{})
	loaded, err := report.Load(dir)
	must(t, err)
	if written(t, loaded, report.JSONFile) != contents(t, dir)[report.JSONFile] {
		t.Error("writing it again gives another report")
	}
}
