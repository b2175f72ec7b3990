// Package state holds the owner's decisions: it reads the state file, decides
// from it where each loop stands, and changes it without losing anything.
package state

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/ledger"
)

// version is the newest format that this release understands.
const version = 1

// The keys of the file that hold entries. People type the first three.
const (
	keyIgnored   = "ignored"
	keyResolved  = "resolved"
	keySnoozed   = "snoozed_until"
	keyDecisions = "decisions"
	keyMuted     = "muted"
	keyNotes     = "notes"
	keyTasks     = "tasks"
	keyReminders = "reminders"
)

// State is the content of a state file. A nil *State is an empty one. Its
// methods are safe for concurrent use.
type State struct {
	exists  bool
	source  []byte
	entries []*entry
	unknown []member
	// index finds the decisions, and asides the notes and tasks.
	index, asides index
}

// Action is what the owner decided about a loop.
type Action string

// The actions.
const (
	Done   Action = "done"
	Ignore Action = "ignore"
	Snooze Action = "snooze"
	mute   Action = "mute"
	// keep says that a loop is real. reopen says that a promise which looks kept
	// is not, and so that it is real too. Both outlast the other actions.
	keep   Action = "keep"
	reopen Action = "reopen"
	// These decide nothing.
	note Action = "note"
	task Action = "task"
	// remind acts in a scan, which alone sees every message.
	remind Action = "remind"
)

// MuteKind is what a mute names.
type MuteKind string

// The kinds of mute.
const (
	Address      MuteKind = "address"
	Domain       MuteKind = "domain"
	Conversation MuteKind = "conversation"
)

// entry is one item under one key of the file. It is written back from raw, so
// that whatever else it holds is kept.
type entry struct {
	key string
	member

	// action is "" in an entry that this release does not understand.
	action    Action
	at, until time.Time
	// side is a Side's name, "both" for requests either way, or "" if the entry does not say.
	side string
	kind MuteKind
	// An entry names its loop by id or by messages; a mute may name people by value.
	id       string
	messages []message
	value    string
	aside    *asideRecord
	reminder *Reminder
}

func (e *entry) typed() bool {
	return e.key == keyIgnored || e.key == keyResolved || e.key == keySnoozed
}

func (e *entry) vouches() bool { return e.action == keep || e.action == reopen }

// message is a message as a decision records it.
type message struct {
	ledger.MessageRef
	// SentAt tells apart different messages that share a Message-ID.
	SentAt stamp `json:"sent_at,omitzero"`
}

// Load reads the state file. A missing or empty file holds no decisions.
func Load(path string) (*State, error) { return (*State)(nil).Reload(path) }

// Reload is Load, but returns s itself while the file holds what s was read from.
func (s *State) Reload(path string) (*State, error) {
	data, err := read(path)
	exists := !errors.Is(err, fs.ErrNotExist)
	if err != nil && exists {
		return nil, fault.New("cannot read the state file %s: %w", path, fault.Bare(err)).
			Try("--state with a JSON file that you can read")
	}
	if s != nil && s.exists == exists && bytes.Equal(s.source, data) {
		return s, nil
	}
	fresh := &State{exists: exists, source: data}
	if err := fresh.parse(path); err != nil {
		return nil, err
	}
	return fresh, nil
}

// maxBytes holds about a million decisions, and keeps a mailbox that was named
// by mistake out of memory.
const maxBytes = 256 << 20

var errTooLarge = errors.New("it is over 256 MiB, so it must be some other file")

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
		return nil, errTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1)) // a pipe has no size
	if len(data) > maxBytes {
		return nil, errTooLarge
	}
	return data, err
}

// Empty reports whether there is no entry.
func (s *State) Empty() bool { return s == nil || len(s.entries) == 0 }

// Exists reports whether there was a file to read.
func (s *State) Exists() bool { return s != nil && s.exists }

func (s *State) orEmpty() *State {
	if s == nil {
		return &State{}
	}
	return s
}
