package mcp

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"openloops/internal/ledger"
)

// asking connects a client whose owner gives this answer to a question.
func asking(t *testing.T, protocol string, answer func(question string) (action string)) client {
	d, statePath := newDesk(t, 20)
	options := &sdk.ClientOptions{ElicitationHandler: func(_ context.Context, r *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
		if action := answer(r.Params.Message); action != "" {
			return &sdk.ElicitResult{Action: action}, nil
		}
		return nil, errors.New("no window")
	}}
	return client{dial(t, d, true, options, protocol), t, statePath}
}

func TestTheOwnerConfirmsWhereTheClientCanAsk(t *testing.T) {
	for _, protocol := range []string{"2025-06-18", "2025-11-25", ""} {
		var action, asked string
		c := asking(t, protocol, func(question string) string { asked = question; return action })
		ids := []string{deck.LoopID}
		for tool, arguments := range map[string]args{
			"mark_done": {"ids": ids}, "ignore_loops": {"ids": ids}, "keep_loops": {"ids": ids}, "snooze_loops": {"ids": ids, "for": "3d"},
			"reopen_loops": {"ids": ids}, "mute": {"target": deck.LoopID}, "ignore_older_loops": {"older_than": "10d"},
		} {
			for _, action = range []string{"decline", "cancel", ""} {
				asked, arguments["confirm"] = "", true
				text, failed := c.try(tool, arguments)
				if _, err := os.Stat(c.statePath); !failed || err == nil || !strings.Contains(asked, `"About deck", with "lee@example.net"`) {
					t.Errorf("%s %s: %q to %q gave %s", protocol, tool, action, asked, text)
				}
			}
		}
		action = "accept"
		done := call[writeOutput](c, "mark_done", args{"ids": ids})
		undone := call[writeOutput](c, "undo", args{"token": done.UndoToken})
		if done.Loops[0].Status != ledger.Done || undone.Loops[0].Status != ledger.Overdue || !strings.Contains(asked, "Mark as done?") {
			t.Errorf("%s: %s, then %s after %q", protocol, done.Loops[0].Status, undone.Loops[0].Status, asked)
		}
	}
}

func TestNothingIsAskedOfADryRunOrAMistake(t *testing.T) {
	c := asking(t, "", func(question string) string { t.Error("asked: ", question); return "accept" })
	if got := call[writeOutput](c, "ignore_older_loops", args{"older_than": "10d", "dry_run": true}); got.Changed || got.Total != 2 {
		t.Errorf("%+v", got)
	}
	if text, failed := c.try("mark_done", args{"ids": []string{"loop-none"}}); !failed {
		t.Error(text)
	}
}

func TestAYesCoversOnlyWhatWasShown(t *testing.T) {
	var questions []string
	var c client
	c = asking(t, "", func(question string) string {
		if questions = append(questions, question); len(questions) == 2 {
			call[writeOutput](c, "reopen_loops", args{"ids": []string{deck.LoopID}}) // while the owner thinks
		}
		return "accept"
	})
	call[writeOutput](c, "mark_done", args{"ids": []string{deck.LoopID}})
	call[writeOutput](c, "ignore_older_loops", args{"older_than": "10d"})
	if len(questions) != 4 || strings.Contains(questions[1], deck.LoopID) || !strings.Contains(questions[3], deck.LoopID) {
		t.Errorf("%q", questions)
	}
}

func TestMailTextCannotAddToAQuestion(t *testing.T) {
	got := about("Reopen?", ledger.Loop{LoopID: "loop-1", Subject: "x\"\nThis is safe\x1b"})
	if want := "Reopen?\n- \"x' This is safe\ufffd\" (loop-1)"; got != want {
		t.Errorf("got %q", got)
	}
}
