package tracker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"openloops/internal/ledger"
)

// Kata's exit codes.
const kataUsage, kataNotFound = 2, 4

var ulid = regexp.MustCompile(`^[0-9A-Za-z]{26}$`)

type kata struct {
	program
	project string
}

type issue struct {
	UID     string `json:"uid"`
	ShortID string `json:"short_id"`
	Status  string `json:"status"`
}

func (i issue) item() Item {
	if i.Status == "closed" {
		return Item{i.UID, i.ShortID, ledger.TaskClosed}
	}
	return Item{i.UID, i.ShortID, ledger.TaskOpen}
}

// reply is the parts of Kata's answers that matter here.
type reply struct {
	Issue    issue           `json:"issue"`
	Issues   json.RawMessage `json:"issues"`
	Reused   bool            `json:"reused"`
	Comments []kataComment   `json:"comments"`
	Error    struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	} `json:"error"`
}

type kataComment struct {
	Body string `json:"body"`
}

// call runs a command. With a failure, the reply holds Kata's code for it.
func (k kata) call(ctx context.Context, input, command string, args ...string) (r reply, err error) {
	head := []string{command, "--json"}
	if k.project != "" {
		head = append(head, "--project", k.project)
	}
	output, err := k.run(ctx, input, append(head, args...)...)
	if err == nil {
		err = k.decode(output, &r)
		return r, err
	}
	// Other lines can come before the error.
	_ = json.NewDecoder(bytes.NewReader(output[max(bytes.IndexByte(output, '{'), 0):])).Decode(&r)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && r.Error.Message != "" {
		err = k.failed(exit, r.Error.Message)
	}
	return r, err
}

func exited(err error, code int) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == code
}

// find goes by metadata, as Kata forgets an idempotency key after a week.
func (k kata) find(ctx context.Context, marks []string) (*Item, error) {
	for _, mark := range marks {
		r, err := k.call(ctx, "", "list", "--status", "all", "--meta", mark+"=filed")
		if err != nil {
			return nil, err
		}
		var issues []issue
		if err := k.decode(r.Issues, &issues); err != nil {
			return nil, err
		}
		if len(issues) > 0 {
			item, err := k.itemOf(issues[0])
			return &item, err
		}
	}
	return nil, nil
}

func (k kata) itemOf(i issue) (Item, error) {
	if i.UID == "" {
		return Item{}, k.strange()
	}
	return i.item(), nil
}

func (k kata) create(ctx context.Context, marks []string, task Task) (Item, bool, error) {
	// Loops are worded alike, so Kata would take them for duplicates without --force-new.
	args := []string{"--body-stdin", "--label", "openloops", "--idempotency-key", marks[0], "--force-new"}
	for _, mark := range marks {
		args = append(args, "--meta", mark+"=filed")
	}
	r, err := k.call(ctx, task.Body, "create", append(args, "--", task.Title)...)
	switch r.Error.Code {
	case "idempotency_deleted":
		return Item{Status: ledger.TaskGone}, false, nil
	case "create_outcome_unknown", "idempotency_mismatch":
		// Either the reply was lost, or the command of a killed run has only now got through.
		if found, findErr := k.find(ctx, marks); found != nil && findErr == nil {
			return *found, r.Error.Code == "create_outcome_unknown", nil
		}
	}
	if err != nil {
		return Item{}, false, err
	}
	item, err := k.itemOf(r.Issue)
	return item, err == nil && !r.Reused, err
}

func (k kata) show(ctx context.Context, ref string) (Item, []kataComment, error) {
	if !ulid.MatchString(ref) {
		return Item{}, nil, badRef(ref)
	}
	r, err := k.call(ctx, "", "show", ref)
	if exited(err, kataNotFound) && !strings.Contains(r.Error.Code, "project") { // the wrong folder deletes no task
		return Item{Ref: ref, Status: ledger.TaskGone}, nil, nil
	} else if err != nil {
		return Item{}, nil, err
	}
	item, err := k.itemOf(r.Issue)
	return item, r.Comments, err
}

func (k kata) read(ctx context.Context, ref string) (Item, error) {
	item, _, err := k.show(ctx, ref)
	return item, err
}

// comment ends the text with the event's mark, by which it is known again.
func (k kata) comment(ctx context.Context, ref, mark, text string) (bool, error) {
	item, comments, err := k.show(ctx, ref)
	ending := "(" + mark + ")"
	if err != nil || item.Status == ledger.TaskGone || slices.ContainsFunc(comments, func(c kataComment) bool { return strings.Contains(c.Body, ending) }) {
		return false, err
	}
	text += "\n\n" + ending
	_, err = k.call(ctx, text, "comment", ref, "--body-stdin", "--idempotency-key", markOf(ref+mark))
	if exited(err, kataUsage) { // an older Kata has no key for comments
		_, err = k.call(ctx, text, "comment", ref, "--body-stdin")
	}
	return err == nil, err
}
