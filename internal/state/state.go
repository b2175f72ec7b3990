// Package state holds the owner's decisions: it reads the state file, decides
// from it where each loop stands, and changes it without losing anything.
package state

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"time"

	"openloops/internal/fault"
	"openloops/report"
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
)

// State is the content of a state file. A nil *State is an empty one. Its
// methods are safe for concurrent use.
type State struct {
	exists  bool
	entries []*entry
	unknown []member
	index   index
}

// Action is what the owner decided about a loop.
type Action string

// The actions.
const (
	Done   Action = "done"
	Ignore Action = "ignore"
	Snooze Action = "snooze"
	mute   Action = "mute"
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
	raw json.RawMessage

	// action is "" in an entry that this release does not understand.
	action    Action
	at, until time.Time
	direction report.Direction
	kind      MuteKind
	// An entry names its loop by id or by messages; a mute may name people by value.
	id       string
	messages []message
	value    string
}

func (e *entry) typed() bool { return e.key != keyDecisions && e.key != keyMuted }

// message is a message as a decision records it.
type message struct {
	report.MessageRef
	// SentAt tells apart different messages that share a Message-ID.
	SentAt time.Time `json:"sent_at,omitzero"`
}

// Load reads the state file. A missing or empty file holds no decisions.
func Load(path string) (*State, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &State{}, nil
	}
	if err != nil {
		return nil, fault.New("cannot read the state file %s: %w", path, fault.Bare(err)).
			Try("--state with a JSON file that you can read")
	}
	return parse(path, data)
}

// Exists reports whether there was a file to read.
func (s *State) Exists() bool { return s != nil && s.exists }

func (s *State) orEmpty() *State {
	if s == nil {
		return &State{}
	}
	return s
}
