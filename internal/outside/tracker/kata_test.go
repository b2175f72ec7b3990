package tracker_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openloops/internal/base/fault"
	"openloops/internal/outside/tracker"
)

func withKata(t *testing.T) bench {
	dir, self := t.TempDir(), must(os.Executable())
	name := "kata"
	if filepath.Ext(self) == ".exe" {
		name += ".exe"
	}
	if err := os.WriteFile(filepath.Join(dir, name), must(os.ReadFile(self)), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	t.Setenv("KATA_STAND_IN", filepath.Join(dir, "issues.json"))
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	return newBench(t, tracker.Kata)
}

type kataOwner struct{}

func (kataOwner) texts() (all [][]string) {
	for _, issue := range loadStandIn().Issues {
		texts := []string{issue.Title, issue.Body}
		for _, comment := range issue.Comments {
			text, _, _ := strings.Cut(comment["body"], "\n\n(openloops_")
			texts = append(texts, text)
		}
		all = append(all, texts)
	}
	return all
}

// Closing comes a week later, when Kata has forgotten the key.
func (kataOwner) retitleAndClose(_, title string) {
	editStandIn(func(s *standIn) { s.Issues[0].Title, s.Issues[0].Status, s.Issues[0].Key = title, "closed", "" })
}

func (kataOwner) remove(string) { editStandIn(func(s *standIn) { s.Issues[0].Deleted = true }) }

func trouble(kind string) { editStandIn(func(s *standIn) { s.Trouble = kind }) }

func TestKataFindsATaskWhoseReplyWasLost(t *testing.T) {
	b := withKata(t)
	trouble("lost reply")
	if item, issues := b.file(lease, true), loadStandIn().Issues; len(issues) != 1 || item.Ref != issues[0].UID || issues[0].Project != "mail" {
		t.Errorf("%+v in %s", item, encoded(issues))
	}
}

func TestKataFindsATaskAfterAKill(t *testing.T) {
	b := withKata(t)
	trouble("killed")
	if _, _, err := b.File(t.Context(), lease); err == nil {
		t.Error("no error")
	}
	if item, issues := b.file(lease, false), loadStandIn().Issues; len(issues) != 1 || item.Ref != issues[0].UID {
		t.Errorf("%+v in %s", item, encoded(issues))
	}
}

func TestAnOlderKataTakesComments(t *testing.T) {
	b := withKata(t)
	trouble("old")
	ref := b.file(lease, true).Ref
	if first, second := must(b.Comment(t.Context(), ref, "e", "x")), must(b.Comment(t.Context(), ref, "e", "y")); !first || second {
		t.Errorf("%q", kataOwner{}.texts())
	}
}

func TestKatasFailureIsNeverTakenForNoTask(t *testing.T) {
	b := withKata(t)
	ref := b.file(lease, true).Ref
	for kind, want := range map[string]string{"no daemon": "7): it went wrong", "no project": "4): it went wrong", "other JSON": "cannot understand"} {
		trouble(kind)
		_, _, fileErr := b.File(t.Context(), lease)
		_, readErr := b.Read(t.Context(), ref)
		for _, err := range []error{fileErr, readErr} {
			if fault.Hint(err) == "" || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v", kind, err)
			}
		}
	}
}
