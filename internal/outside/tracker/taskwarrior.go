package tracker

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"openloops/internal/ledger"

	"github.com/google/uuid"
)

const taskTime = "20060102T150405Z"

// taskSettings hold for one command. They set aside whatever in the owner's own
// would hide a task, ask a question, or renumber the tasks on their screen.
var taskSettings = []string{
	"rc.confirmation=off", "rc.verbose=nothing", "rc.color=off", "rc.json.array=on", "rc.context=", "rc.gc=off",
	"rc.recurrence=off", "rc.recurrence.confirmation=no", "rc.uda.openloopskeys.type=string", "rc.uda.openloopsevents.type=string",
}

type taskwarrior struct {
	program
	project string
}

// record is a task as import and export spell it.
type record struct {
	UUID        string       `json:"uuid"`
	Description string       `json:"description"`
	Status      string       `json:"status"`
	Project     string       `json:"project,omitempty"`
	Due         string       `json:"due,omitempty"`
	Tags        []string     `json:"tags"`
	Annotations []annotation `json:"annotations,omitempty"`
	// Keys and Events are marks, joined with commas.
	Keys   string `json:"openloopskeys"`
	Events string `json:"openloopsevents,omitempty"`
}

type annotation struct {
	Entry       string `json:"entry"`
	Description string `json:"description"`
}

func (r record) item() Item {
	item := Item{Ref: r.UUID, Short: strings.Split(r.UUID, "-")[0], Status: ledger.TaskOpen}
	switch r.Status {
	case "completed":
		item.Status = ledger.TaskClosed
	case "deleted":
		item.Status = ledger.TaskGone
	}
	return item
}

func (t taskwarrior) task(ctx context.Context, input string, args ...string) ([]byte, error) {
	return t.run(ctx, input, slices.Concat(taskSettings, args)...)
}

func (t taskwarrior) export(ctx context.Context, filter string) (records []record, err error) {
	output, err := t.task(ctx, "", filter, "export")
	if err == nil {
		err = t.decode(output, &records)
	}
	return records, err
}

func uuidOf(mark string) string { return uuid.NewSHA1(uuid.NameSpaceURL, []byte(mark)).String() }

func (t taskwarrior) find(ctx context.Context, marks []string) (*Item, error) {
	if len(marks) == 0 {
		return nil, nil
	}
	// By UUID too: an import would replace a task whose keys the owner has removed.
	var terms []string
	for _, mark := range marks {
		terms = append(terms, "uuid:"+uuidOf(mark), "openloopskeys.has:"+mark)
	}
	records, err := t.export(ctx, "( "+strings.Join(terms, " or ")+" )")
	if err != nil || len(records) == 0 {
		return nil, err
	}
	// A copy that the owner made has the keys, and another UUID.
	original := slices.IndexFunc(records, func(r record) bool { return r.UUID == uuidOf(strings.Split(r.Keys, ",")[0]) })
	return new(records[max(original, 0)].item()), nil
}

// create imports, which takes text as it is, where "task add" would read "due:today" in a subject.
func (t taskwarrior) create(ctx context.Context, marks []string, task Task) (Item, bool, error) {
	r := record{
		UUID: uuidOf(marks[0]), Description: task.Title, Status: "pending", Project: t.project,
		Tags: []string{"openloops"}, Keys: strings.Join(marks, ","),
	}
	if !task.Due.IsZero() {
		r.Due = task.Due.UTC().Format(taskTime)
	}
	if task.Body != "" {
		r.Annotations = []annotation{{time.Now().UTC().Format(taskTime), task.Body}}
	}
	input, err := json.Marshal(r)
	if err == nil {
		_, err = t.task(ctx, string(input), "import", "-")
	}
	if err != nil {
		return Item{}, false, err
	}
	return r.item(), true, nil
}

// get checks ref first, as anything but a UUID would be a filter for other tasks.
func (t taskwarrior) get(ctx context.Context, ref string) (record, error) {
	if id, err := uuid.Parse(ref); err != nil || id.String() != ref {
		return record{}, badRef(ref)
	}
	records, err := t.export(ctx, "uuid:"+ref)
	if err != nil || len(records) == 0 {
		return record{UUID: ref, Status: "deleted"}, err
	}
	return records[0], nil
}

func (t taskwarrior) read(ctx context.Context, ref string) (Item, error) {
	r, err := t.get(ctx, ref)
	if err != nil {
		return Item{}, err
	}
	return r.item(), nil
}

// comment annotates, because an import would replace the task. The event is
// recorded in the same command, and outlives an annotation that the owner removes.
func (t taskwarrior) comment(ctx context.Context, ref, mark, text string) (bool, error) {
	r, err := t.get(ctx, ref)
	if err != nil || r.item().Status == ledger.TaskGone || strings.Contains(r.Events, mark) {
		return false, err
	}
	events := strings.TrimPrefix(r.Events+","+mark, ",")
	// Even after "--" a backslash starts an escape, doubled or not, so its wide form stands in.
	_, err = t.task(ctx, "", "uuid:"+ref, "annotate", "openloopsevents:"+events, "--", strings.ReplaceAll(text, `\`, "＼"))
	return err == nil, err
}
