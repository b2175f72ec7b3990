package ledger

import "cmp"

// Kind says what a loop waits for.
type Kind string

// A request waits for an answer, and a promise waits to be kept.
const (
	Request Kind = "request"
	Promise Kind = "promise"
)

// Direction says who waits: the owner for an awaited loop, the other side for an owed one.
type Direction string

// The directions. Both is only ever a setting.
const (
	Awaited Direction = "awaited"
	Owed    Direction = "owed"
	Both    Direction = "both"
)

// Includes reports whether the setting d takes in loops of the other direction.
func (d Direction) Includes(other Direction) bool { return d == Both || d == other }

// Side is one of the owner's lists: a kind of loop in one direction.
type Side struct {
	Kind      Kind
	Direction Direction
}

// Sides are all of them, in the order of a report.
var Sides = []Side{{Request, Awaited}, {Request, Owed}, {Promise, Awaited}, {Promise, Owed}}

// SideOf is the side of a loop. One with no kind, as 1.0.0 wrote them, is a request.
func SideOf(l *Loop) Side { return Side{cmp.Or(l.Kind, Request), l.Direction} }

// String names the side, as in "owed" and "promise-owed". Loop IDs and the state file rest on it.
func (s Side) String() string {
	if s.Kind == Request {
		return string(s.Direction)
	}
	return string(s.Kind) + "-" + string(s.Direction)
}
