// Package tracker files tasks in Kata or Taskwarrior, through the tracker's own
// command and with no shell. It keeps no record: a task carries its keys and the
// events that were commented on, so a run that was killed can simply be repeated.
// It never changes a task's state or anything that the owner wrote.
package tracker

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/base/safetext"
	"openloops/internal/ledger"
)

// Name names a tracker.
type Name string

// The trackers.
const (
	Kata        Name = "kata"
	Taskwarrior Name = "taskwarrior"
)

// Task is something to file.
type Task struct {
	// Keys name it for good, such as the keys of a loop's messages, the oldest
	// first. Two tasks that share any of their first 32 keys are one.
	Keys []string
	// Title and Body should hold no age or date of the run: Kata refuses a repeat that differs.
	Title, Body string
	// Due may be zero. Kata has no field for it.
	Due time.Time
}

// Item is a task in the tracker.
type Item struct {
	// Ref is its lasting ID, to store. It is "" only if Kata deleted the task before its ID was learned.
	Ref string
	// Short is what the owner types in the tracker.
	Short  string
	Status ledger.TaskStatus
}

// Config says which tracker to use.
type Config struct {
	Name Name
	// Project is optional. Without it, Kata takes that of the working folder.
	Project string
	// LockPath is a file on which commands take turns. It must be the same for all of a user's commands.
	LockPath string
}

// backend is what differs between trackers. A mark is a key or an event, hashed.
type backend interface {
	// find returns nil if no task has any of the marks.
	find(ctx context.Context, marks []string) (*Item, error)
	create(ctx context.Context, marks []string, task Task) (item Item, created bool, err error)
	read(ctx context.Context, ref string) (Item, error)
	comment(ctx context.Context, ref, mark, text string) (added bool, err error)
}

// Tracker is safe for concurrent use, by several processes too.
type Tracker struct {
	Name     Name
	backend  backend
	lockPath string
}

// New finds the tracker's program on the PATH, and does not run it.
func New(c Config) (*Tracker, error) {
	if c.LockPath == "" {
		return nil, errors.New("a tracker needs a lock file")
	}
	switch c.Name {
	case Kata:
		p, err := lookUp("kata", "installing Kata")
		return &Tracker{c.Name, kata{p, c.Project}, c.LockPath}, err
	case Taskwarrior:
		p, err := lookUp("task", "installing Taskwarrior")
		return &Tracker{c.Name, taskwarrior{p, c.Project}, c.LockPath}, err
	}
	return nil, fault.New("%q is not a tracker", c.Name).Try("%s or %s", Kata, Taskwarrior)
}

// File creates the task, unless one with any of its keys is there already, open or not.
func (t *Tracker) File(ctx context.Context, task Task) (item Item, created bool, err error) {
	marks := marksOf(task.Keys)
	if task.Title, task.Body = title(task.Title), paragraphs(task.Body); len(marks) == 0 || task.Title == "" {
		return Item{}, false, errors.New("a task needs a key and a title")
	}
	unlock, err := t.lock(ctx)
	if err != nil {
		return Item{}, false, err
	}
	defer unlock()
	if found, err := t.backend.find(ctx, marks); found != nil || err != nil {
		return *cmp.Or(found, &Item{}), false, err
	}
	return t.backend.create(ctx, marks, task)
}

// Find returns the task that has any of the keys, or nil.
func (t *Tracker) Find(ctx context.Context, keys ...string) (*Item, error) {
	return t.backend.find(ctx, marksOf(keys))
}

// Read returns a task as it stands. One that the tracker does not know is gone.
func (t *Tracker) Read(ctx context.Context, ref string) (Item, error) {
	return t.backend.read(ctx, ref)
}

// Comment adds text to a task, unless it has had a comment for this event or is gone.
// An event is any stable name, such as "nudge" and the key of the message.
func (t *Tracker) Comment(ctx context.Context, ref, event, text string) (added bool, err error) {
	if text = paragraphs(text); event == "" || text == "" {
		return false, errors.New("a comment needs an event and a text")
	}
	unlock, err := t.lock(ctx)
	if err != nil {
		return false, err
	}
	defer unlock()
	return t.backend.comment(ctx, ref, markOf(event), text)
}

// lock keeps another command from acting between a look and the write that rests on it.
func (t *Tracker) lock(ctx context.Context) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*patience)
	defer cancel()
	guard := flock.New(t.lockPath)
	if err = os.MkdirAll(filepath.Dir(t.lockPath), 0o700); err == nil {
		_, err = guard.TryLockContext(ctx, 20*time.Millisecond)
	}
	if err != nil {
		return nil, fault.New("cannot lock %s: %w", t.lockPath, fault.Bare(err)).Try("again, once any other openloops command has ended")
	}
	return func() { _ = guard.Close() }, nil
}

// maxKeys bounds the look-ups for one task.
const maxKeys = 32

func marksOf(keys []string) (marks []string) {
	for _, key := range keys[:min(len(keys), maxKeys)] {
		if key != "" {
			marks = append(marks, markOf(key))
		}
	}
	return marks
}

// markOf is a word that means nothing in either tracker's syntax, whatever the name holds.
func markOf(name string) string {
	sum := sha256.Sum256([]byte(name))
	return "openloops_" + hex.EncodeToString(sum[:8])
}

// Text is cut so that it fits on a command line, on Windows too.
const maxTitle, maxText = 200, 8000

func title(text string) string { return cut(safetext.Line(text), maxTitle) }

// paragraphs keeps line breaks, and nothing else that a terminal would act on.
func paragraphs(text string) string {
	return cut(strings.Join(each.Of(strings.Split(text, "\n"), safetext.Line), "\n"), maxText)
}

func cut(text string, most int) string { return strings.TrimSpace(safetext.Clip(text, most)) }
