package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/shell"
	"openloops/internal/ledger"
)

// Load reads the report of the bundle in dir, and checks it against the manifest.
// It may be called while a scan is replacing the bundle.
func Load(dir string) (*Report, error) {
	if !exists(filepath.Join(dir, ManifestFile)) && !exists(filepath.Join(dir, JSONFile)) {
		return nil, fault.New("no report in %s", dir).
			Try("openloops scan YOUR-EXPORT first, or --report with the folder that a scan wrote")
	}
	var data *loose
	var err error
	settle(func() bool {
		data, err = readChecked(dir)
		return err == nil || errors.Is(err, errNewerSchema)
	})
	if err != nil {
		return nil, unreadable(dir, err)
	}
	r, err := decode(data)
	if err != nil {
		return nil, unreadable(dir, err)
	}
	return r, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil || errors.Is(err, os.ErrPermission)
}

// settle repeats try for a third of a second at most, until it succeeds. A scan
// renames its files one by one, so a reader can meet some of each bundle.
func settle(try func() bool) {
	for wait := 5 * time.Millisecond; !try() && wait <= 160*time.Millisecond; wait *= 2 {
		time.Sleep(wait)
	}
}

func readChecked(dir string) (*loose, error) {
	files, err := readDigests(filepath.Join(dir, ManifestFile))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ManifestFile, err)
	}
	want, listed := files[JSONFile]
	if !listed {
		return nil, fmt.Errorf("%s: not listed in the manifest", JSONFile)
	}
	text, hashed := io.Pipe()
	go func() { hashed.CloseWithError(want.check(hashed, filepath.Join(dir, JSONFile))) }()
	data, err := split(text)
	// That the file was altered explains more than what could not be decoded.
	if _, unchecked := io.Copy(io.Discard, text); unchecked != nil || err != nil {
		return nil, fmt.Errorf("%s: %w", JSONFile, cmp.Or(unchecked, err))
	}
	return data, nil
}

var errForeign = errors.New("it was written by LoopLedger, and lacks the keys that openloops needs")

func decode(data *loose) (*Report, error) {
	var r Report
	err := json.Unmarshal(data.outline, &r)
	switch {
	case r.SchemaVersion > SchemaVersion:
		return nil, fmt.Errorf("%s: %w (schema_version %d)", JSONFile, errNewerSchema, r.SchemaVersion)
	case r.SchemaVersion == SchemaVersion && r.OwedLoops == nil:
		return nil, errForeign
	case err != nil:
		return nil, fmt.Errorf("%s: %w", JSONFile, err)
	case r.SchemaVersion != SchemaVersion:
		return nil, fmt.Errorf("%s: not a report", JSONFile)
	}
	whole := ledger.Canonical(&r) // which fills in what earlier releases left out
	data.fill(whole)
	return whole, nil
}

func unreadable(dir string, err error) error {
	failure := fault.New("cannot use the report in %s: %w", dir, err)
	if errors.Is(err, errNewerSchema) {
		return failure.Try("upgrade openloops, or scan again with this one")
	}
	return failure.Try("openloops scan YOUR-EXPORT --output %s rebuilds it; your decisions are in the state file, and are kept", shell.Quote(dir))
}
