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

	"golang.org/x/tools/txtar"

	"openloops/internal/ledger"
	"openloops/internal/testing/mailtest"
)

// labelledCase is a fictional export or thread, model-written and model-labelled.
type labelledCase struct {
	Why, Input string
	// Messages is nil where more than one count is right.
	Messages *int
	// Awaited and Owed hold the anchors' Message-IDs, or "*" for one with none of its own.
	Awaited, Owed []string
	// The promises are checked where they are given.
	PromisedByMe []string `json:"promised_by_me"`
	PromisedToMe []string `json:"promised_to_me"`
	Contains     []string
	Infer        bool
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

// knownMisses are the threads that are decided wrongly, with what goes wrong. One
// that comes right fails too, so that it is taken off the list and stays right.
var knownMisses = map[string]string{
	"figures-link-after-delay":    "the thing comes as a link, which is not seen to keep the promise",
	"tw-ziji-de-dasuan":           "the writer's own plan is taken for a promise",
	"outlook-answer-then-new-ask": "an answer that starts with 'Not yet' is taken for a holding reply",
	"thank-you-note-after-dinner": "an idle question is taken for a request",
}

func TestThreadsAreDecidedAsTheirOwnerWould(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for pair := range slices.Chunk(archive.Files, 2) {
			var c labelledCase
			if err := json.Unmarshal(pair[0].Data, &c); err != nil {
				t.Fatal(err)
			}
			name := strings.TrimSuffix(pair[1].Name, ".mbox")
			err := c.compareAnchors(newRun(mailtest.WriteFile(t, t.TempDir(), "mail.mbox", string(pair[1].Data))).report(t))
			if _, known := knownMisses[name]; known != (err != nil) {
				t.Errorf("%s (a known miss: %t): %v (%s)", name, known, err, c.Why)
			}
		}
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

func (c labelledCase) check(t *testing.T, got *ledger.Report) {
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

func (c labelledCase) compareAnchors(got *ledger.Report) error {
	err := errors.Join(wantAnchors("awaited", got.OpenLoops, c.Awaited), wantAnchors("owed", got.OwedLoops, c.Owed))
	if c.PromisedByMe == nil {
		return err
	}
	promised := map[ledger.Direction][]ledger.Loop{}
	for _, promise := range got.Promises {
		promised[promise.Direction] = append(promised[promise.Direction], promise)
	}
	return errors.Join(err, wantAnchors("promised", promised[ledger.Owed], c.PromisedByMe), wantAnchors("expected", promised[ledger.Awaited], c.PromisedToMe))
}

func wantAnchors(direction string, loops []ledger.Loop, want []string) error {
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
