package tracker_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"openloops/internal/base/fault"
	"openloops/internal/ledger"
	"openloops/internal/outside/tracker"
)

var lease = tracker.Task{Keys: []string{"ask", "nudge"}, Title: "Follow up with Lee: Lease", Body: "Could you send the signed copy?"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// owner works in the tracker by hand.
type owner interface {
	// texts are each task's title, body and comments.
	texts() [][]string
	retitleAndClose(ref, title string)
	remove(ref string)
}

type bench struct {
	*tracker.Tracker
	t *testing.T
}

func newBench(t *testing.T, name tracker.Name) bench {
	return bench{must(tracker.New(tracker.Config{Name: name, Project: "mail", LockPath: filepath.Join(t.TempDir(), "home", "lock")})), t}
}

func eachTracker(t *testing.T, test func(*testing.T, bench, owner)) {
	t.Run("kata", func(t *testing.T) { b := withKata(t); test(t, b, kataOwner{}) })
	t.Run("taskwarrior", func(t *testing.T) { b := withTaskwarrior(t); test(t, b, taskOwner{}) })
}

func (b bench) file(task tracker.Task, wantCreated bool) tracker.Item {
	b.t.Helper()
	item, created, err := b.File(b.t.Context(), task)
	if err != nil || created != wantCreated {
		b.t.Fatalf("%v: %+v, created %t, %v", task.Keys, item, created, err)
	}
	return item
}

func TestATaskIsFiledOnceUnderAnyOfItsKeys(t *testing.T) {
	eachTracker(t, func(t *testing.T, b bench, o owner) {
		if found := must(b.Find(t.Context(), lease.Keys...)); found != nil {
			t.Errorf("found %+v", found)
		}
		item := b.file(lease, true)
		many := []string{}
		for i := range 31 {
			many = append(many, fmt.Sprint(i))
		}
		for _, keys := range [][]string{lease.Keys, {"nudge"}, {"earlier", "ask"}, append(many, "nudge")} {
			if again := b.file(tracker.Task{Keys: keys, Title: "Reworded"}, false); again != item || *must(b.Find(t.Context(), keys...)) != item {
				t.Errorf("%v: got %+v, want %+v", keys, again, item)
			}
		}
		twin := lease
		twin.Keys = []string{"another"}
		if other := b.file(twin, true); other.Ref == item.Ref || len(o.texts()) != 2 || item.Status != ledger.TaskOpen || item.Short == "" {
			t.Errorf("%+v and %+v in %q", item, other, o.texts())
		}
	})
}

func TestCommandsAtOnceFileAndCommentOnce(t *testing.T) {
	eachTracker(t, func(t *testing.T, b bench, o owner) {
		var writes atomic.Int32
		var group sync.WaitGroup
		for i := range 6 {
			group.Go(func() {
				item, created, err := b.File(t.Context(), tracker.Task{Keys: []string{fmt.Sprint(i), "ask"}, Title: "Lease", Body: "Sign?"})
				if err != nil {
					t.Error(err)
					return
				}
				for _, wrote := range []bool{created, must(b.Comment(t.Context(), item.Ref, "answered", "Lee answered."))} {
					if wrote {
						writes.Add(1)
					}
				}
			})
		}
		group.Wait()
		if got := o.texts(); writes.Load() != 2 || len(got) != 1 || len(got[0]) != 3 {
			t.Errorf("%d writes: %q", writes.Load(), got)
		}
	})
}

func TestTheOwnersEditsAndStateSurvive(t *testing.T) {
	eachTracker(t, func(t *testing.T, b bench, o owner) {
		ref := b.file(lease, true).Ref
		o.retitleAndClose(ref, "Mine")
		b.file(lease, false)
		var added []bool
		for _, event := range []string{"nudged", "answered", "nudged", "answered"} {
			added = append(added, must(b.Comment(t.Context(), ref, event, "Lee "+event)))
		}
		want := []string{"Mine", lease.Body, "Lee nudged", "Lee answered"}
		if got := o.texts()[0]; !slices.Equal(got, want) || !slices.Equal(added, []bool{true, true, false, false}) {
			t.Errorf("added %v: %q", added, got)
		}
		if got := must(b.Read(t.Context(), ref)); got.Status != ledger.TaskClosed {
			t.Errorf("%+v", got)
		}
	})
}

func TestADeletedTaskStaysGone(t *testing.T) {
	eachTracker(t, func(t *testing.T, b bench, o owner) {
		ref := b.file(lease, true).Ref
		o.remove(ref)
		if must(b.Read(t.Context(), ref)).Status != ledger.TaskGone || b.file(lease, false).Status != ledger.TaskGone || must(b.Comment(t.Context(), ref, "e", "x")) {
			t.Errorf("%q", o.texts())
		}
	})
}

func TestMailTextStaysText(t *testing.T) {
	eachTracker(t, func(t *testing.T, b bench, o owner) {
		const text = `--help due:tomorrow +x rc.verbose=on /a/b/ $(echo no) "q" it's <b> c:\temp\new 报价 😀 \`
		ref := b.file(tracker.Task{Keys: []string{") or ("}, Title: text + "\n\x1b\x00", Body: text + "\n\x1b"}, true).Ref
		must(b.Comment(t.Context(), ref, "status:deleted", text+"\nend"))
		want := []string{text + " \ufffd\ufffd", text + "\n\ufffd", text + "\nend"}
		if got := o.texts()[0]; !slices.Equal(got[:2], want[:2]) || strings.ReplaceAll(got[2], "＼", `\`) != want[2] {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	})
}

func TestADamagedLinkReachesNoOtherTask(t *testing.T) {
	eachTracker(t, func(t *testing.T, b bench, o owner) {
		b.file(lease, true)
		for _, ref := range []string{"", "1", "abc0", "status:pending", "--help"} {
			if _, err := b.Comment(t.Context(), ref, "e", "x"); err == nil || len(o.texts()[0]) != 2 {
				t.Errorf("%q: %v", ref, err)
			}
		}
	})
}

func TestAMissingTrackerSaysWhatToTry(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for name, want := range map[tracker.Name]string{tracker.Kata: "installing Kata", tracker.Taskwarrior: "installing Taskwarrior", "jira": "kata or"} {
		if _, err := tracker.New(tracker.Config{Name: name, LockPath: "lock"}); !strings.Contains(fault.Hint(err), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
