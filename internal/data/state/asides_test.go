package state

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"openloops/internal/ledger"
)

func TestNotesAndTasksOutlastDecisionsAndALoopsID(t *testing.T) {
	path, now := filepath.Join(t.TempDir(), "state.json"), time.Date(2026, 1, 9, 0, 0, 0, 0, time.UTC)
	loop := &ledger.Loop{LoopID: "loop-1", Kind: ledger.Request, Direction: ledger.Owed, Messages: []ledger.MessageRef{{Key: "b"}}}
	filed := ledger.Task{Tracker: "kata", Ref: "01", Short: "abc4", Status: ledger.TaskOpen}
	closed := filed
	closed.Status = ledger.TaskClosed
	var s *State
	for i, edit := range []func(*Edit){
		func(e *Edit) { e.Decide(Ignore, loop, time.Time{}) },
		func(e *Edit) { e.Note(loop, "first"); e.Link(loop, filed) },
		func(e *Edit) { e.Note(loop, "second"); e.Link(loop, filed) },
		func(e *Edit) { e.Decide(Done, loop, time.Time{}); e.Relink(closed) },
		func(e *Edit) { e.Reopen(loop) },
	} {
		var err error
		if s, _, err = s.Update(t.Context(), path, now, func(e *Edit) error { edit(e); return nil }); err != nil {
			t.Fatal(err)
		}
		if text, _ := os.ReadFile(path); strings.Contains(string(text), `"tasks"`) != (i > 0) {
			t.Errorf("after edit %d:\n%s", i, text)
		}
	}
	loop.LoopID, loop.Messages = "loop-2", append([]ledger.MessageRef{{Key: "a"}}, loop.Messages...)
	other := &ledger.Loop{Kind: ledger.Promise, Direction: ledger.Owed, Messages: loop.Messages}
	s, err := Load(path)
	if notes := s.Judge([]*ledger.Loop{loop, other}, now); err != nil || notes != nil {
		t.Fatal(notes, err)
	}
	if loop.Note != "second" || len(loop.Tasks) != 1 || loop.Tasks[0] != closed || other.Note != "" || other.Tasks != nil {
		t.Errorf("got %q and %v, and on the promise %q and %v", loop.Note, loop.Tasks, other.Note, other.Tasks)
	}
}
