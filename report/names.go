// Package report defines the bundle that a scan leaves on disk, and writes,
// reads and verifies it. All times are in UTC and whole seconds.
package report

import (
	"iter"

	"openloops/internal/ledger"
)

// SchemaVersion is the version of report.json and manifest.json.
const SchemaVersion = ledger.SchemaVersion

// The parts of report.json, which [Schema] describes key by key.
type (
	Report         = ledger.Report
	Tool           = ledger.Tool
	Configuration  = ledger.Configuration
	Source         = ledger.Source
	Summary        = ledger.Summary
	Accounts       = ledger.Accounts
	Freshness      = ledger.Freshness
	Coverage       = ledger.Coverage
	SourceCoverage = ledger.SourceCoverage
	Gap            = ledger.Gap
	GapKind        = ledger.GapKind
	Loop           = ledger.Loop
	Direction      = ledger.Direction
	Status         = ledger.Status
	Flag           = ledger.Flag
	Deadline       = ledger.Deadline
	Person         = ledger.Person
	Correspondent  = ledger.Correspondent
	MessageRef     = ledger.MessageRef
	Event          = ledger.Event
	Role           = ledger.Role
	Location       = ledger.Location
	Links          = ledger.Links
	Kind           = ledger.Kind
	Certainty      = ledger.Certainty
	Doubt          = ledger.Doubt
	Evidence       = ledger.Evidence
)

// The kinds of loop, certainties, directions, statuses, flags, roles and kinds of gap.
const (
	Request = ledger.Request
	Promise = ledger.Promise

	Likely = ledger.Likely
	Maybe  = ledger.Maybe

	Awaited = ledger.Awaited
	Owed    = ledger.Owed
	Both    = ledger.Both

	Overdue   = ledger.Overdue
	Open      = ledger.Open
	Snoozed   = ledger.Snoozed
	Done      = ledger.Done
	Ignored   = ledger.Ignored
	Muted     = ledger.Muted
	Recent    = ledger.Recent
	LooksKept = ledger.LooksKept

	FlagAcknowledged    = ledger.FlagAcknowledged
	FlagAutoReply       = ledger.FlagAutoReply
	FlagBounced         = ledger.FlagBounced
	FlagFirstContact    = ledger.FlagFirstContact
	FlagUnreadableReply = ledger.FlagUnreadableReply

	RoleRequest    = ledger.RoleRequest
	RoleNudge      = ledger.RoleNudge
	RoleAnswer     = ledger.RoleAnswer
	RoleHolding    = ledger.RoleHolding
	RoleWithdrawal = ledger.RoleWithdrawal
	RoleUnreadable = ledger.RoleUnreadable
	RoleAutoReply  = ledger.RoleAutoReply
	RoleBounce     = ledger.RoleBounce
	RoleAutomated  = ledger.RoleAutomated
	RoleRemark     = ledger.RoleRemark
	RolePromise    = ledger.RolePromise

	NoSentMail          = ledger.NoSentMail
	NoReceivedMail      = ledger.NoReceivedMail
	SentMailGap         = ledger.SentMailGap
	ReceivedMailGap     = ledger.ReceivedMailGap
	IdentityWithoutMail = ledger.IdentityWithoutMail
)

// LoopID is the ID of the request that is anchored at the message with this key.
func LoopID(direction Direction, key string) string { return ledger.LoopID(direction, key) }

// ByPerson groups loops by their parties, those with the most overdue loops first.
// Maybes count only between people whose likely loops tie.
func ByPerson(loops iter.Seq[*Loop]) []Correspondent { return ledger.ByPerson(loops) }
