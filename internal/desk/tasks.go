package desk

import (
	"context"
	"errors"
	"slices"

	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/outside/tracker"
)

// Tracked is a task, and what a command did about it.
type Tracked struct {
	ledger.Task
	// LoopIDs are those of its loops, or those that they had if they have gone.
	LoopIDs []string `json:"loop_ids"`
	Created bool     `json:"created"`
	// Comments are those that were added.
	Comments []string `json:"comments"`
	// SuggestsDone is set when the task is closed and the loop is not.
	SuggestsDone bool `json:"suggests_done"`
}

// Track files each loop as a task, unless it has one in that tracker. If it fails, it
// returns those that were filed before.
func (d *Desk) Track(ctx context.Context, to *tracker.Tracker, ids ...string) (all []Tracked, err error) {
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	loops, err := v.findAll(ids)
	if err != nil {
		return nil, err
	}
	for _, loop := range loops {
		filed, err := d.file(ctx, to, tracker.TaskOf(loop, ledger.Zone(v.Configuration.Timezone)), false, loop)
		if err != nil {
			return all, err
		}
		all = append(all, filed)
	}
	return all, nil
}

// TrackAgenda files the likely loops with one person as one task.
func (d *Desk) TrackAgenda(ctx context.Context, to *tracker.Tracker, person string) (Tracked, error) {
	agenda, err := d.Agenda(person, false)
	if err != nil {
		return Tracked{}, err
	}
	v, err := d.look()
	if err != nil {
		return Tracked{}, err
	}
	var loops []*ledger.Loop
	for _, loop := range slices.Concat(agenda.Owed, agenda.Awaited) {
		loops = append(loops, &loop)
	}
	if len(loops) == 0 {
		return Tracked{}, fault.New("nothing is likely open between you and %s", agenda.Person.Label()).Try("openloops track ID, for one of the maybes")
	}
	return d.file(ctx, to, tracker.AgendaOf(agenda.Person.Person, loops, ledger.Zone(v.Configuration.Timezone)), true, loops...)
}

// file asks the tracker before it writes the link. A kill in between leaves a task
// that the next try finds by its keys.
func (d *Desk) file(ctx context.Context, to *tracker.Tracker, task tracker.Task, isAgenda bool, loops ...*ledger.Loop) (Tracked, error) {
	filed := Tracked{Comments: []string{}}
	for _, loop := range loops {
		filed.LoopIDs = append(filed.LoopIDs, loop.LoopID)
	}
	for _, known := range loops[0].Tasks {
		lacks := func(l *ledger.Loop) bool { return !slices.Contains(l.Tasks, known) }
		if filed.Task = known; known.Tracker == string(to.Name) && known.Agenda == isAgenda && !slices.ContainsFunc(loops, lacks) {
			return filed, nil
		}
	}
	item, created, err := to.File(ctx, task)
	if err != nil {
		return Tracked{}, err
	}
	filed.Task, filed.Created = ledger.Task{Tracker: string(to.Name), Ref: item.Ref, Short: item.Short, Status: item.Status, Agenda: isAgenda}, created
	return filed, d.edit(ctx, func(e *state.Edit) {
		for _, loop := range loops {
			e.Link(loop, filed.Task)
		}
	})
}

func (d *Desk) edit(ctx context.Context, change func(*state.Edit)) error {
	_, err := d.act(ctx, func(*view) (plan, error) {
		return plan{edit: func(e *state.Edit) error { change(e); return nil }}, nil
	})
	return err
}

// SyncTasks reads where each task stands, and comments on what the mail has brought since
// it was filed. A tracker that fails does not hold up another.
func (d *Desk) SyncTasks(ctx context.Context, open func(tracker.Name) (*tracker.Tracker, error)) (all []Tracked, err error) {
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	failed := map[string]error{}
	for _, t := range v.tasks() {
		if failed[t.Tracker] != nil || t.Status == ledger.TaskGone {
			continue
		}
		in, failure := open(tracker.Name(t.Tracker))
		if failure == nil && in != nil {
			if failure = t.sync(ctx, in); failure == nil {
				all = append(all, t.Tracked)
			}
		}
		failed[t.Tracker], err = failure, errors.Join(err, failure)
	}
	return all, errors.Join(err, d.edit(ctx, func(e *state.Edit) {
		for _, t := range all {
			e.Relink(t.Task)
		}
	}))
}

// task is a linked task with the loops that are still in the report.
type task struct {
	Tracked
	loops []*ledger.Loop
	news  []comment
}

// comment has a name that is the same in every run.
type comment struct{ name, text string }

func (v *view) tasks() (tasks []*task) {
	type name struct{ tracker, ref string }
	byName, known, zone := map[name]*task{}, map[name][]ledger.MessageRef{}, ledger.Zone(v.Configuration.Timezone)
	for _, link := range v.state.Links() {
		n := name{link.Tracker, link.Ref}
		if byName[n] == nil {
			byName[n] = &task{Tracked: Tracked{Task: link.Task, Comments: []string{}}}
			tasks = append(tasks, byName[n])
		}
		byName[n].LoopIDs, known[n] = append(byName[n].LoopIDs, link.LoopID), append(known[n], link.Messages...)
	}
	tell := func(t *task, did string, e ledger.Event) {
		t.news = append(t.news, comment{did + " " + e.At.UTC().String() + e.From.Handle(), tracker.Comment(did, e, zone)})
	}
	for loop := range ledger.All(&v.Report) {
		for _, linked := range loop.Tasks {
			n := name{linked.Tracker, linked.Ref}
			byName[n].loops = append(byName[n].loops, loop)
			for _, e := range nudgesSince(loop, known[n]) {
				tell(byName[n], "Nudged", e)
			}
			if loop.Status == ledger.LooksKept {
				tell(byName[n], "Looks kept", loop.KeptBy.Event)
			}
		}
	}
	for _, answered := range v.AnsweredTasks {
		if t := byName[name{answered.Tracker, answered.Ref}]; t != nil {
			tell(t, "Answered", answered.Answer.Event)
		}
	}
	return tasks
}

// nudgesSince are the times that a loop was asked again after the last of these messages.
func nudgesSince(loop *ledger.Loop, known []ledger.MessageRef) (nudges []ledger.Event) {
	among := func(refs []ledger.MessageRef, e ledger.Event) bool {
		return slices.ContainsFunc(refs, func(r ledger.MessageRef) bool {
			return r.Key == e.Key || r.MessageID != "" && r.MessageID == e.MessageID
		})
	}
	for _, e := range loop.Timeline {
		if among(known, e) {
			nudges = nil
		} else if (e.Role == ledger.RoleNudge || e.Role == ledger.RoleRequest) && among(loop.Messages, e) {
			nudges = append(nudges, e)
		}
	}
	return nudges
}

func (t *task) sync(ctx context.Context, in *tracker.Tracker) error {
	item, err := in.Read(ctx, t.Ref)
	if err != nil {
		return err
	}
	if t.Status = item.Status; item.Short != "" {
		t.Short = item.Short
	}
	for _, c := range t.news {
		added, err := in.Comment(ctx, t.Ref, c.name, c.text)
		if err != nil {
			return err
		}
		if added {
			t.Comments = append(t.Comments, c.text)
		}
	}
	if len(t.loops) > 0 && !t.Agenda {
		latest := slices.MaxFunc(t.loops, func(a, b *ledger.Loop) int { return a.LastAskedAt.Compare(b.LastAskedAt) })
		t.LoopIDs, t.SuggestsDone = []string{latest.LoopID}, ledger.SuggestsDone(latest, t.Task)
	}
	return nil
}
