package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/when"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

// actor does what a body of type T asks.
type actor[T any] func(context.Context, T) (*desk.Outcome, error)

type loopsBody struct {
	IDs []string `json:"ids"`
}

func onLoops(act func(context.Context, ...string) (*desk.Outcome, error)) actor[loopsBody] {
	return func(ctx context.Context, body loopsBody) (*desk.Outcome, error) { return act(ctx, body.IDs...) }
}

type targetsBody struct {
	Targets []desk.Target `json:"targets"`
}

func onTargets(act func(context.Context, ...desk.Target) (*desk.Outcome, error)) actor[targetsBody] {
	return func(ctx context.Context, body targetsBody) (*desk.Outcome, error) { return act(ctx, body.Targets...) }
}

type snoozeBody struct {
	IDs   []string `json:"ids"`
	Until instant  `json:"until"`
	For   duration `json:"for"`
}

func (s *Server) snooze(ctx context.Context, body snoozeBody) (*desk.Outcome, error) {
	return s.desk.Snooze(ctx, desk.Wake{Until: time.Time(body.Until), For: time.Duration(body.For)}, body.IDs...)
}

type olderBody struct {
	OlderThan duration         `json:"older_than"`
	Kind      ledger.Kind      `json:"kind"`
	Direction ledger.Direction `json:"direction"`
	Person    string           `json:"person"`
	Statuses  []ledger.Status  `json:"status"`
	DryRun    bool             `json:"dry_run"`
}

func (s *Server) ignoreOlder(ctx context.Context, body olderBody) (*desk.Outcome, error) {
	filter := desk.Filter{OlderThan: time.Duration(body.OlderThan), Kind: body.Kind, Direction: body.Direction, Person: body.Person, Statuses: body.Statuses}
	if slices.ContainsFunc(body.Statuses, func(status ledger.Status) bool { return !ledger.IsPending(status) }) {
		return nil, fault.New("%w status %q", desk.ErrInvalid, body.Statuses).Try("overdue, open or snoozed")
	}
	return s.desk.IgnoreOlder(ctx, filter, body.DryRun)
}

type noteBody struct {
	ID   string  `json:"id"`
	Text *string `json:"text"`
}

func (s *Server) note(ctx context.Context, body noteBody) (*desk.Outcome, error) {
	if body.Text == nil {
		return nil, fault.New("%w note: it has no text", desk.ErrInvalid).Try(`"text": "" to remove the note`)
	}
	return s.desk.Note(ctx, body.ID, *body.Text)
}

type remindBody struct {
	Message string `json:"message"`
	By      string `json:"by"`
	Clear   bool   `json:"clear"`
}

func (s *Server) remind(ctx context.Context, body remindBody) (*desk.Outcome, error) {
	if body.Clear == (body.By != "") {
		return nil, fault.New("%w reminder: it needs either by or clear", desk.ErrInvalid).Try(`"by": "1w"`)
	}
	return s.desk.Remind(ctx, body.Message, body.By)
}

func (s *Server) update(context.Context, struct{}) (*desk.Updating, error) {
	return s.desk.StartUpdate()
}

type undoBody struct {
	Undo string `json:"undo"`
}

func (s *Server) undo(ctx context.Context, body undoBody) (*desk.Outcome, error) {
	return s.desk.Undo(ctx, body.Undo)
}

// duration and instant are spelt in JSON as on the command line.
type (
	duration time.Duration
	instant  time.Time
)

func (d *duration) UnmarshalText(text []byte) (err error) {
	*(*time.Duration)(d), err = when.ParseDuration(string(text))
	return err
}

func (t *instant) UnmarshalText(text []byte) (err error) {
	*(*time.Time)(t), err = when.ParseTime(string(text))
	return err
}

// action makes the handler of a POST, which acts only on a body that it wholly understands.
func action[T, Result any](act func(context.Context, T) (Result, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := decode[T](r)
		if err != nil {
			fail(w, err)
			return
		}
		outcome, err := act(r.Context(), body)
		respond(w, outcome, err)
	}
}

func decode[T any](r *http.Request) (body T, err error) {
	// Were ?dry_run=true passed over, the action would be a real one.
	for name := range r.URL.Query() {
		if name != "allow_stale" {
			return body, fault.New("%w parameter %q", desk.ErrInvalid, name).Try("an action's arguments in its JSON body")
		}
	}
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return body, fault.New("%w", errMediaType).Try("Content-Type: application/json")
	}
	data, err := io.ReadAll(r.Body)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return body, fault.New("%w", errTooLarge).Try("at most %d bytes", maxBodyBytes)
	}
	if err == nil {
		err = unmarshalStrictly(data, &body)
	}
	if err != nil {
		return body, fault.New("%w body: %w", desk.ErrInvalid, err).Try("%s", cmp.Or(fault.Hint(err), "the form that /api/openapi.json gives"))
	}
	return body, nil
}

func unmarshalStrictly[T any](data []byte, body *T) error {
	if !json.Valid(data) { // a Decoder would stop at the end of the first value
		return errors.New("it is not one JSON value")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(body)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("unexpected %s at byte %d", wrong.Value, wrong.Offset)
	}
	return err
}
