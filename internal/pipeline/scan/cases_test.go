package scan_test

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"openloops/report"
)

// labelledCase is a fictional export or thread, model-written and model-labelled.
type labelledCase struct {
	Why, Input string
	// Messages is nil where more than one count is right.
	Messages *int
	// Awaited and Owed hold the anchors' Message-IDs, or "*" for one with none of its own.
	Awaited, Owed []string
	Contains      []string
	Infer         bool
}

func TestExportsAreReadWhateverTheirQuirks(t *testing.T) {
	root, unwritable := unpackCases(t, "testdata/exports.tar.gz")
	for name, c := range readLabels(t, root) {
		t.Run(name, func(t *testing.T) {
			if unwritable[name] {
				t.Skip("Windows forbids its file names")
			}
			r := newRun(filepath.Join(root, name, c.Input))
			if c.Infer {
				r.Settings.Identities = nil
			}
			t.Log(c.Why)
			c.check(t, r.report(t))
		})
	}
}

// The wording is judged in part by a model, so a few misses are allowed.
func TestThreadsAreDecidedAsTheirOwnerWould(t *testing.T) {
	const leastPercent = 98
	root, _ := unpackCases(t, "testdata/threads.tar.gz")
	cases, right := readLabels(t, root), 0
	for name, c := range cases {
		got := newRun(filepath.Join(root, name+".mbox")).report(t)
		if err := c.compareAnchors(got); err != nil {
			t.Logf("%s: %v (%s)", name, err, c.Why)
		} else {
			right++
		}
	}
	if right == 0 || 100*right < leastPercent*len(cases) {
		t.Errorf("%d of %d threads are right, want %d%%", right, len(cases), leastPercent)
	}
}

func readLabels(t *testing.T, root string) (cases map[string]labelledCase) {
	t.Helper()
	labels, err := os.ReadFile(filepath.Join(root, "expected.json"))
	if err = errors.Join(err, json.Unmarshal(labels, &cases)); err != nil {
		t.Fatal(err)
	}
	return cases
}

func (c labelledCase) check(t *testing.T, got *report.Report) {
	if err := c.compareAnchors(got); err != nil {
		t.Error(err)
	}
	if c.Messages != nil && got.Summary.TotalMessages != *c.Messages {
		t.Errorf("%d messages, want %d", got.Summary.TotalMessages, *c.Messages)
	}
	listed, err := json.Marshal(slices.Concat(got.OpenLoops, got.OwedLoops))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range c.Contains {
		if !strings.Contains(string(listed), text) {
			t.Errorf("no loop has %q", text)
		}
	}
}

func (c labelledCase) compareAnchors(got *report.Report) error {
	return errors.Join(wantAnchors("awaited", got.OpenLoops, c.Awaited), wantAnchors("owed", got.OwedLoops, c.Owed))
}

func wantAnchors(direction string, loops []report.Loop, want []string) error {
	var got []string
	for _, loop := range loops {
		got = append(got, loop.AnchorMessageID)
	}
	missing := func(id string) bool { return id != "*" && !slices.Contains(got, id) }
	if len(got) != len(want) || slices.ContainsFunc(want, missing) {
		return fmt.Errorf("%s loops are at %q, want %q", direction, got, want)
	}
	return nil
}

// unpackCases also returns the cases that this system cannot hold. They are
// packed because Go modules refuse the file names of a Maildir.
func unpackCases(t *testing.T, archive string) (root string, unwritable map[string]bool) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.Open(archive)
	must(err)
	defer func() { must(file.Close()) }()
	unpacked, err := gzip.NewReader(file)
	must(err)
	root, unwritable = t.TempDir(), map[string]bool{}
	for members := tar.NewReader(unpacked); ; {
		member, err := members.Next()
		if errors.Is(err, io.EOF) {
			return root, unwritable
		}
		must(err)
		if runtime.GOOS == "windows" && strings.Contains(member.Name, ":") {
			name, _, _ := strings.Cut(member.Name, "/")
			unwritable[name] = true
			continue
		}
		content, err := io.ReadAll(members)
		must(err)
		path := filepath.Join(root, member.Name)
		must(os.MkdirAll(filepath.Dir(path), 0o700))
		must(os.WriteFile(path, content, 0o600))
	}
}
