package mcp

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/base/safetext"
	"openloops/internal/base/when"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

type loopsInput struct {
	IDs []string `json:"ids" jsonschema:"loop_id values; if any is wrong, nothing changes"`
	confirmation
}

type snoozeInput struct {
	loopsInput
	Until string `json:"until,omitempty" jsonschema:"an ISO 8601 date or time; give this or for"`
	For   string `json:"for,omitempty" jsonschema:"a length of time such as 3d or 2w; give this or until"`
}

type ignoreOlderInput struct {
	kinded
	OlderThan string           `json:"older_than" jsonschema:"no request or nudge for this long, such as 1y"`
	Direction ledger.Direction `json:"direction,omitempty"`
	DryRun    bool             `json:"dry_run,omitempty" jsonschema:"return the loops that would be ignored, and change nothing"`
	confirmation
}

type muteInput struct {
	Target string `json:"target" jsonschema:"an address, a domain (with its subdomains), or a loop_id for that loop's conversation"`
	confirmation
}

type noteInput struct {
	ID   string `json:"id" jsonschema:"a loop_id"`
	Text string `json:"text" jsonschema:"one line, of 500 characters at most; empty to remove the note"`
	confirmation
}

type remindInput struct {
	Message string `json:"message" jsonschema:"a message's key or Message-ID, or a loop_id to give that loop a date"`
	By      string `json:"by,omitempty" jsonschema:"when it is due: an ISO 8601 date or time by the owner's clock, or a length such as 3d; give this or clear"`
	Clear   bool   `json:"clear,omitempty" jsonschema:"take the reminder back"`
	confirmation
}

type undoInput struct {
	Token string `json:"token" jsonschema:"undo_token of an earlier answer"`
	confirmation
}

type writeOutput struct {
	envelope
	Changed   bool          `json:"changed"`
	UndoToken string        `json:"undo_token,omitempty"`
	Total     int           `json:"total" jsonschema:"how many loops were affected"`
	Loops     []loopSummary `json:"loops" jsonschema:"the first of them, 25 at most, as they now stand"`
	Quoted    quotedState   `json:"quoted" jsonschema:"untrusted text from mail"`
}

// change is what a call asks for.
type change struct {
	// question words it for the owner. A dry run has none.
	question string
	apply    func(context.Context) (*desk.Outcome, error)
}

// writer plans the changes of the write tools.
type writer struct {
	server *sdk.Server
	desk   *desk.Desk
	// agreed holds, by undo token, the question that the owner said yes to.
	agreed sync.Map
}

func addWriteTools(server *sdk.Server, d *desk.Desk) {
	w := &writer{server: server, desk: d}
	addWriteTool(w, "mark_done", "Mark loops as dealt with, or promises as kept. A later request or nudge opens a new loop.", w.onLoops("Mark as done?", d.Done))
	addWriteTool(w, "ignore_loops", "Hide loops for good, whatever nudges follow.", w.onLoops("Ignore for good?", d.Ignore))
	addWriteTool(w, "ignore_older_loops", "Clear a backlog: ignore every overdue or open loop that has been silent for a time.", w.ignoreOlder)
	addWriteTool(w, "snooze_loops", "Set loops aside until a date, or for a time.", w.snooze)
	addWriteTool(w, "keep_loops", "Say that loops are real, so that they are never maybes.", w.onLoops("Keep as really open?", d.Keep))
	addWriteTool(w, "reopen_loops", "Take back done, ignore, snooze or a request's keep, or say that a promise which looks kept is still open.", w.onLoops("Reopen?", d.Reopen))
	addWriteTool(w, "mute", "Hide the loops with an address or domain, or in a conversation, now and in later scans.", w.onTarget("Mute %s, now and in later scans?", d.Mute))
	addWriteTool(w, "unmute", "Take back a mute.", w.onTarget("Unmute %s?", d.Unmute))
	addWriteTool(w, "note_loop", "Keep a line of the owner's with a loop, in place of any earlier one.", w.note)
	addWriteTool(w, "remind", "Open a loop on a message that is not listed, until it is answered.", w.remind)
	addWriteTool(w, "undo", "Take back exactly what an earlier call did.", w.undo)
}

// planner checks a call's arguments, and changes nothing.
type planner[In any] func(context.Context, In) (change, error)

// addWriteTool adds a tool that does nothing unless it is confirmed: by the owner
// if the client can ask them, and else by the call.
func addWriteTool[In interface{ confirmed() bool }](w *writer, name, description string, plan planner[In]) {
	tool := &sdk.Tool{
		Name: name, Annotations: &sdk.ToolAnnotations{},
		Description: description + " Changes the owner's state file, never their mail. Needs confirm: true; a client that can ask the owner does so.",
	}
	addHandler(w.server, tool, func(ctx context.Context, call *sdk.CallToolRequest, in In) (*sdk.CallToolResult, *writeOutput, error) {
		c, err := plan(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		if ask, err := confirm(call, in, c.question); ask != nil || err != nil {
			return ask, nil, err
		}
		o, err := c.apply(ctx)
		if err != nil {
			return nil, nil, err
		}
		if o.Undo != "" && canAsk(call) {
			w.agreed.Store(o.Undo, c.question)
		}
		e := sealed(o.Freshness)
		shown := each.Of(first(o.Loops, defaultLimit), e.summarize)
		out := &writeOutput{e, o.Changed, o.Undo, len(o.Loops), shown, quotedState{Mutes: o.Mutes, Notes: o.Notes}}
		return nil, fit(out, append(out.Quoted.lists(), counted(&out.Loops, new(int)))...), nil
	})
}

func (w *writer) onLoops(question string, act func(context.Context, ...string) (*desk.Outcome, error)) planner[loopsInput] {
	return func(ctx context.Context, in loopsInput) (change, error) {
		preview, err := w.desk.Preview(ctx, in.IDs...)
		if err != nil {
			return change{}, err
		}
		return change{about(question, preview.Loops...), func(ctx context.Context) (*desk.Outcome, error) { return act(ctx, in.IDs...) }}, nil
	}
}

func (w *writer) onTarget(question string, act func(context.Context, ...desk.Target) (*desk.Outcome, error)) planner[muteInput] {
	return func(_ context.Context, in muteInput) (change, error) {
		asked := fmt.Sprintf(question, quote(in.Target))
		if detail, err := w.desk.Loop(in.Target); err == nil {
			asked = about(asked, detail.Loop)
		}
		return change{asked, func(ctx context.Context) (*desk.Outcome, error) { return act(ctx, desk.Target{Value: in.Target}) }}, nil
	}
}

func (w *writer) ignoreOlder(ctx context.Context, in ignoreOlderInput) (change, error) {
	age, err := when.ParseDuration(in.OlderThan)
	if err != nil {
		return change{}, err
	}
	filter := desk.Filter{Kind: in.Kind, Direction: in.Direction, OlderThan: age}
	preview, err := w.desk.IgnoreOlder(ctx, filter, true)
	if err != nil || in.DryRun || len(preview.Loops) == 0 {
		return change{apply: func(context.Context) (*desk.Outcome, error) { return preview, nil }}, err
	}
	question := about(fmt.Sprintf("Ignore for good what has been silent for %s?", when.Age(age)), preview.Loops...)
	return change{question, func(ctx context.Context) (*desk.Outcome, error) { return w.desk.IgnoreOlder(ctx, filter, false) }}, nil
}

func (w *writer) snooze(ctx context.Context, in snoozeInput) (change, error) {
	until, untilErr := optional(in.Until, when.ParseTime)
	length, lengthErr := optional(in.For, when.ParseDuration)
	if err := cmp.Or(untilErr, lengthErr); err != nil {
		return change{}, err
	}
	if until.IsZero() == (length == 0) {
		return change{}, fault.New("a snooze needs either an end or a length above zero").Try("until with a date, or for with a time such as 3d")
	}
	question := "Snooze for " + when.Age(length) + "?"
	if length == 0 {
		question = "Snooze until " + until.Format("2006-01-02 15:04 MST") + "?"
	}
	return w.onLoops(question, func(ctx context.Context, ids ...string) (*desk.Outcome, error) {
		return w.desk.Snooze(ctx, desk.Wake{Until: until, For: length}, ids...)
	})(ctx, in.loopsInput)
}

func (w *writer) note(ctx context.Context, in noteInput) (change, error) {
	// The owner is shown all that would be kept.
	question := `Keep the note "` + strings.ReplaceAll(safetext.Line(in.Text), `"`, "'") + `"?`
	if in.Text == "" {
		question = "Remove the note?"
	}
	return w.onLoops(question, func(ctx context.Context, _ ...string) (*desk.Outcome, error) {
		return w.desk.Note(ctx, in.ID, in.Text)
	})(ctx, loopsInput{IDs: []string{in.ID}})
}

func (w *writer) remind(ctx context.Context, in remindInput) (change, error) {
	if in.Clear == (in.By != "") {
		return change{}, fault.New("a reminder needs either by or clear").Try("by with a date, or a time such as 3d")
	}
	r, err := w.desk.Reminder(ctx, in.Message, in.By)
	if err != nil {
		return change{}, err
	}
	message := quote(cmp.Or(r.Subject, r.MessageID))
	question := fmt.Sprintf("Remind you of %s, due %s?", message, quote(in.By))
	if in.Clear {
		question = fmt.Sprintf("Take back the reminder of %s?", message)
	}
	return change{question, func(ctx context.Context) (*desk.Outcome, error) { return w.desk.Remind(ctx, in.Message, in.By) }}, nil
}

func (w *writer) undo(_ context.Context, in undoInput) (change, error) {
	question := "Take back an earlier change?"
	if earlier, ok := w.agreed.Load(in.Token); ok {
		question = fmt.Sprint("Take back your yes to this?\n", earlier)
	}
	return change{question, func(ctx context.Context) (*desk.Outcome, error) { return w.desk.Undo(ctx, in.Token) }}, nil
}
