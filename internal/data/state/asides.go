package state

import (
	"encoding/json"
	"slices"
	"time"

	"openloops/internal/ledger"
)

// asideRecord is an entry of "notes" or "tasks": what is kept beside a loop, and decides nothing.
type asideRecord struct {
	Text string `json:"text,omitempty"`
	*ledger.Task
	At       stamp     `json:"at"`
	LoopID   string    `json:"loop_id"`
	Side     string    `json:"direction"`
	Messages []message `json:"messages"`
}

func parseAside(action Action) func(member) (*entry, error) {
	return func(m member) (*entry, error) {
		var record asideRecord
		if err := json.Unmarshal(m.raw, &record); err != nil {
			return nil, err
		}
		e := &entry{at: record.At.Time, side: folded(record.Side), messages: record.Messages, aside: &record}
		if len(e.messages) == 0 {
			e.id = record.LoopID
		}
		if action == note && record.Text != "" || action == task && record.Task != nil {
			e.action = action
		}
		return e, nil
	}
}

// attach gives a loop its note and its tasks.
func (s *State) attach(loop *ledger.Loop) {
	loop.Note, loop.Tasks = "", nil
	var noted time.Time
	for _, m := range s.asidesOf(loop) {
		if m.action == task {
			loop.Tasks = append(loop.Tasks, *m.aside.Task)
		} else if loop.Note == "" || m.at.After(noted) {
			loop.Note, noted = m.aside.Text, m.at
		}
	}
}

func (s *State) asidesOf(loop *ledger.Loop) []match {
	if len(s.asides.byKey)+len(s.asides.byID) == 0 {
		return nil
	}
	return s.asides.decisions(loop)
}

// Note keeps a line with a loop in place of the earlier one. An empty text removes it.
func (e *Edit) Note(loop *ledger.Loop, text string) {
	for _, m := range e.before.asidesOf(loop) {
		if m.action == note {
			e.removed[m.entry] = true
		}
	}
	if text != "" {
		e.add(keyNotes, parseAside(note), e.aside(loop, text, nil))
	}
}

// Link records that a loop was filed as a task, unless that is known.
func (e *Edit) Link(loop *ledger.Loop, t ledger.Task) {
	if !slices.ContainsFunc(e.before.asidesOf(loop), func(m match) bool { return m.isTask(t) }) {
		e.add(keyTasks, parseAside(task), e.aside(loop, "", &t))
	}
}

// Relink records where a task stands now.
func (e *Edit) Relink(t ledger.Task) {
	for _, old := range e.before.entries {
		if old.isTask(t) && *old.aside.Task != t {
			record := *old.aside
			record.Task, e.removed[old] = &t, true
			e.add(keyTasks, parseAside(task), record)
		}
	}
}

func (e *Edit) aside(loop *ledger.Loop, text string, t *ledger.Task) asideRecord {
	return asideRecord{text, t, stamp{e.now}, loop.LoopID, ledger.SideOf(loop).String(), recorded(loop, loop.Messages)}
}

func (e *entry) isTask(t ledger.Task) bool {
	return e.action == task && e.aside.Tracker == t.Tracker && e.aside.Ref == t.Ref
}

// Link is a task, with its loop as it was when it was filed.
type Link struct {
	ledger.Task
	LoopID   string
	Messages []ledger.MessageRef
}

// Links lists every link, in the order of the file.
func (s *State) Links() []Link { return linksOf(s.orEmpty().entries) }

// HasLinks reports whether any loop may have been filed.
func (s *State) HasLinks() bool { return len(s.orEmpty().asides.byKey) > 0 }

// LinksOn lists the links of a side's loops that held this message.
func (s *State) LinksOn(side ledger.Side, ref ledger.MessageRef, sentAt time.Time) []Link {
	var entries []*entry
	for _, m := range s.orEmpty().asidesOf(loopOf(side, ref, sentAt)) {
		entries = append(entries, m.entry)
	}
	return linksOf(entries)
}

func linksOf(entries []*entry) (links []Link) {
	for _, e := range entries {
		if e.action == task {
			link := Link{Task: *e.aside.Task, LoopID: e.aside.LoopID}
			for _, m := range e.messages {
				link.Messages = append(link.Messages, m.MessageRef)
			}
			links = append(links, link)
		}
	}
	return links
}
