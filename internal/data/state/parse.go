package state

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/when"
	"openloops/internal/ledger"
)

// section is a key of the file that holds entries.
type section struct {
	key      string
	brackets string
	example  string
	parse    func(member) (*entry, error)
	// optional is set on a key that is not written while it is empty, as 1.0.0 would remark on it.
	optional bool
}

var sections = []section{
	{keyIgnored, "[]", `["loop-3d0e8384e36a4e96", "<message-id@example.com>"]`, parseID(Ignore), false},
	{keyResolved, "[]", `["loop-3d0e8384e36a4e96", "<message-id@example.com>"]`, parseID(Done), false},
	{keySnoozed, "{}", `{"loop-3d0e8384e36a4e96": "2026-03-01"}`, parseSnooze, false},
	{keyDecisions, "[]", `[{"action": "ignore", "loop_id": "loop-3d0e8384e36a4e96"}]`, parseDecision, false},
	{keyMuted, "[]", `[{"kind": "domain", "value": "example.com"}]`, parseMute, false},
	{keyNotes, "[]", `[{"text": "ask on Monday", "loop_id": "loop-3d0e8384e36a4e96"}]`, parseAside(note), true},
	{keyTasks, "[]", `[{"tracker": "kata", "ref": "abc4", "loop_id": "loop-3d0e8384e36a4e96"}]`, parseAside(task), true},
	{keyReminders, "[]", `[{"message_id": "<message-id@example.com>", "by": "2026-03-01"}]`, parseReminder, true},
}

func (s *State) parse(path string) error {
	text, err := toUTF8(s.source)
	if err == nil {
		err = s.parseDocument(text)
	}
	if f, ok := errors.AsType[*flaw](err); ok {
		line, column := position(text, f.offset)
		return fault.New("state file %s, line %d, column %d: %w", path, line, column, f).Try("%s", f.hint)
	}
	if err != nil {
		return fault.New("state file %s: %w", path, err).Try("saving it as UTF-8 JSON")
	}
	s.reindex()
	return nil
}

func (s *State) parseDocument(text []byte) error {
	root := trimmed(text)
	if len(root.raw) == 0 {
		return nil
	}
	if !json.Valid(text) {
		return syntaxFlaw(text)
	}
	if !root.is('{') {
		return root.flaw(`{"version": 1, "ignored": [], "resolved": [], "snoozed_until": {}}`, "the file must hold a JSON object")
	}
	members := root.members()
	// The version goes first, as a newer format may explain any other surprise.
	for _, m := range members {
		if m.name == "version" {
			if err := checkVersion(m.node); err != nil {
				return err
			}
		}
	}
	for _, m := range members {
		if err := s.parseMember(m); err != nil {
			return err
		}
	}
	return nil
}

func syntaxFlaw(text []byte) error {
	err := json.Unmarshal(text, new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return err
	}
	if strings.HasPrefix(syntax.Error(), "unexpected end") {
		return &flaw{len(text), "not valid JSON: the file ends too soon", "closing every quote and bracket; the file has not been changed"}
	}
	offset := int(syntax.Offset) - 1
	what := syntax.Error()
	if rest := []rune(string(text[offset:min(offset+4, len(text))])); rest[0] > '~' {
		what = "unexpected " + string(rest[0]) // encoding/json would name its first byte
	}
	return &flaw{offset, "not valid JSON: " + what,
		`straight "double quotes", a comma between items and none after the last, no comments; the file has not been changed`}
}

func checkVersion(n node) error {
	var number float64
	switch err := json.Unmarshal(n.raw, &number); {
	case err == nil && number > version:
		return n.flaw("a newer release of openloops", "version %s is newer than this release understands", n.raw)
	case err != nil || number != version:
		return n.flaw(`"version": 1`, "version must be the number 1")
	}
	return nil
}

func (s *State) parseMember(m member) error {
	for _, sec := range sections {
		if sec.key == m.name {
			return s.parseSection(sec, m.node)
		}
	}
	if m.name != "version" {
		s.unknown = append(s.unknown, m)
	}
	return nil
}

func (s *State) parseSection(sec section, n node) error {
	hint := `"` + sec.key + `": ` + sec.example
	if string(n.raw) == "null" {
		return nil
	}
	if !n.is(sec.brackets[0]) {
		return n.flaw(hint, "%q has the wrong type: it must be in %s", sec.key, sec.brackets)
	}
	for _, m := range n.members() {
		e, err := sec.parse(m)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return m.flaw(hint, "in %q, %s has the wrong type (%s)", sec.key, cmp.Or(wrong.Field, "an entry"), wrong.Value)
		}
		if err != nil {
			return m.flaw(cmp.Or(fault.Hint(err), hint), "in %q, %v", sec.key, err)
		}
		e.key, e.member = sec.key, m
		s.entries = append(s.entries, e)
	}
	return nil
}

func parseID(action Action) func(member) (*entry, error) {
	return func(m member) (*entry, error) {
		if !m.is('"') {
			return nil, errors.New("an ID has the wrong type: it must be a string")
		}
		e := &entry{action: action}
		return e, json.Unmarshal(m.raw, &e.id)
	}
}

func parseSnooze(m member) (*entry, error) {
	var until stamp
	if err := json.Unmarshal(m.raw, &until); err != nil {
		return nil, err
	}
	return &entry{action: Snooze, id: m.name, until: until.Time}, nil
}

// stamp is a time in any form that people type.
type stamp struct{ time.Time }

func (t *stamp) UnmarshalJSON(raw []byte) error {
	var text *string
	err := json.Unmarshal(raw, &text)
	if err == nil && text != nil {
		t.Time, err = when.ParseTime(*text)
	}
	return err
}

// decisionRecord is an entry of "decisions".
type decisionRecord struct {
	Action Action `json:"action"`
	At     stamp  `json:"at"`
	Until  stamp  `json:"until,omitzero"`
	LoopID string `json:"loop_id"`
	// Side holds a promise's kind too, as in "promise-owed". 1.0.0 passes over a
	// direction that it does not know, but would not see a key of its own, and
	// would hide the request in the same message.
	Side     string    `json:"direction"`
	Messages []message `json:"messages"`
}

func parseDecision(m member) (*entry, error) {
	var record decisionRecord
	if err := json.Unmarshal(m.raw, &record); err != nil {
		return nil, err
	}
	e := &entry{at: record.At.Time, until: record.Until.Time, side: folded(record.Side), messages: record.Messages}
	if len(e.messages) == 0 {
		e.id = record.LoopID
	}
	action, namesLoop := folded(record.Action), e.id != "" || len(e.messages) > 0
	if namesLoop && slices.Contains([]Action{Done, Ignore, Snooze, keep, reopen}, action) && slices.ContainsFunc(ledger.Sides, e.covers) {
		e.action = action
	}
	if e.action == Snooze && e.until.IsZero() {
		return nil, fault.New(`a snooze has no "until"`).Try(`"until": "2026-03-01"`)
	}
	return e, nil
}

// muteRecord is an entry of "muted". Its value is text, or a conversation's messages.
type muteRecord struct {
	Kind  MuteKind        `json:"kind"`
	Value json.RawMessage `json:"value"`
	At    stamp           `json:"at"`
	// Subject reminds the owner which conversation this is.
	Subject string `json:"subject,omitempty"`
}

func parseMute(m member) (*entry, error) {
	var record muteRecord
	if err := json.Unmarshal(m.raw, &record); err != nil {
		return nil, err
	}
	e := &entry{action: mute, kind: folded(record.Kind), at: record.At.Time}
	switch {
	case e.kind != Address && e.kind != Domain && e.kind != Conversation:
		return &entry{}, nil
	case record.Value == nil:
		return nil, errors.New(`a mute has no "value"`)
	case e.kind == Conversation:
		e.value = record.Subject
		return e, json.Unmarshal(record.Value, &e.messages)
	}
	err := json.Unmarshal(record.Value, &e.value)
	e.value = e.kind.normal(e.value)
	return e, err
}

func folded[T ~string](word T) T { return T(strings.ToLower(strings.TrimSpace(string(word)))) }
