// Package ledger is the vocabulary of what a scan finds: loops, their parties
// and statuses, and the report that lists them. Package report gives these types
// their public names, so a method here is public for good, and a function is not.
package ledger

import (
	"time"
)

// SchemaVersion is the version of report.json and manifest.json.
const SchemaVersion = 1

// Report is the content of report.json.
type Report struct {
	SchemaVersion int  `json:"schema_version"`
	Tool          Tool `json:"tool"`
	// GeneratedAt is the as-of instant.
	GeneratedAt   time.Time     `json:"generated_at"`
	Configuration Configuration `json:"configuration"`
	// MainIdentity is the owner's address that sends the most mail.
	MainIdentity string   `json:"main_identity,omitempty"`
	Sources      []Source `json:"sources"`
	Warnings     []string `json:"warnings"`
	// Problems are the Warnings, one for one. A report of 1.0.0 has none.
	Problems  []Problem `json:"problems"`
	Summary   Summary   `json:"summary"`
	Freshness Freshness `json:"freshness"`
	// OpenLoops are the awaited loops: overdue, open, snoozed; then by due date and ID.
	OpenLoops []Loop `json:"open_loops"`
	OwedLoops []Loop `json:"owed_loops"`
	// DismissedLoops are hidden by the state file.
	DismissedLoops []Loop `json:"dismissed_loops"`
	// RecentLoops are too young to list. They are kept so that they appear in
	// time without another scan.
	RecentLoops []Loop `json:"recent_loops"`
	// Promises are the open ones of both directions, in the order of OpenLoops.
	// The four lists above hold only requests.
	Promises []Loop `json:"promises"`
	// KeptPromises look kept, and wait for the owner's word.
	KeptPromises      []Loop `json:"kept_promises"`
	DismissedPromises []Loop `json:"dismissed_promises"`
	// LeftOutLoops are the maybes, of either kind, that OnlyLikely keeps off the lists.
	LeftOutLoops []Loop `json:"left_out_loops"`
	// MissingLoops were listed by an earlier check, and their mail has left the export with no
	// answer in it. They are in no count, and are kept so that the owner can decide on them.
	MissingLoops []Loop `json:"missing_loops,omitempty"`
	// AnsweredTasks are the tracker's tasks whose requests the mail has settled.
	AnsweredTasks []AnsweredTask `json:"answered_tasks,omitempty"`
}

// Tool names the program that wrote a bundle.
type Tool struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// Configuration holds every setting that changes the loops.
type Configuration struct {
	Identities          []string `json:"identities"`
	IdentitiesInferred  bool     `json:"identities_inferred"`
	MinAgeSeconds       int64    `json:"min_age_seconds"`
	OverdueAfterSeconds int64    `json:"overdue_after_seconds"`
	RequestThreshold    int      `json:"request_threshold"`
	IncludeAllOutbound  bool     `json:"include_all_outbound"`
	AsOfGiven           bool     `json:"as_of_given"`
	// Direction is Awaited, Owed or Both.
	Direction               Direction `json:"direction"`
	OwedMinAgeSeconds       int64     `json:"owed_min_age_seconds"`
	OwedOverdueAfterSeconds int64     `json:"owed_overdue_after_seconds"`
	// MaxAgeSeconds is 0 for no limit.
	MaxAgeSeconds         int64 `json:"max_age_seconds"`
	AnyReplySettles       bool  `json:"any_reply_settles"`
	IgnoreStatedDeadlines bool  `json:"ignore_stated_deadlines"`
	// StaleAfterSeconds is 0 when the export never goes stale.
	StaleAfterSeconds          int64 `json:"stale_after_seconds"`
	PromiseOverdueAfterSeconds int64 `json:"promise_overdue_after_seconds"`
	AutoFulfil                 bool  `json:"auto_fulfil"`
	OnlyLikely                 bool  `json:"only_likely"`
	// Timezone is the owner's: a name such as Asia/Shanghai, or an offset. A report of 1.0.0 has none, and is in UTC.
	Timezone string `json:"timezone,omitempty"`
	// BusinessDays counts the time until a loop is overdue in working days, less the Holidays of a country.
	BusinessDays bool   `json:"business_days,omitempty"`
	Holidays     string `json:"holidays,omitempty"`
	// SlackWorkspace is the first part of the workspace's host name, for links.
	SlackWorkspace string `json:"slack_workspace,omitempty"`
}

// Source is one input of the scan.
type Source struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// Summary holds the counts of a scan.
type Summary struct {
	Accounts
	TotalThreads int `json:"total_threads"`

	// Each thread is in exactly one of these, by its awaited side.
	OverdueCount          int `json:"overdue_count"`
	OpenCount             int `json:"open_count"`
	SnoozedCount          int `json:"snoozed_count"`
	ClosedByReplyCount    int `json:"closed_by_reply_count"`
	LowSignalCount        int `json:"low_signal_count"`
	TooRecentCount        int `json:"too_recent_count"`
	IgnoredByStateCount   int `json:"ignored_by_state_count"`
	UnknownDirectionCount int `json:"unknown_direction_count"`
	TooOldCount           int `json:"too_old_count"`
	OtherDirectionCount   int `json:"other_direction_count"`
	LeftOutCount          int `json:"left_out_count"`

	OwedOverdueCount        int `json:"owed_overdue_count"`
	OwedOpenCount           int `json:"owed_open_count"`
	OwedSnoozedCount        int `json:"owed_snoozed_count"`
	OwedTooRecentCount      int `json:"owed_too_recent_count"`
	OwedIgnoredByStateCount int `json:"owed_ignored_by_state_count"`
	OwedTooOldCount         int `json:"owed_too_old_count"`
	OwedLeftOutCount        int `json:"owed_left_out_count"`

	// The maybes are a part of the overdue, open and snoozed counts.
	MaybeCount     int `json:"maybe_count"`
	OwedMaybeCount int `json:"owed_maybe_count"`

	Promises PromiseCounts `json:"promises"`
}

// PromiseCounts count promises one by one, as a thread can hold several.
type PromiseCounts struct {
	Overdue   int `json:"overdue"`
	Open      int `json:"open"`
	Snoozed   int `json:"snoozed"`
	LooksKept int `json:"looks_kept"`
	Dismissed int `json:"dismissed"`
	LeftOut   int `json:"left_out"`
	// Kept were closed without asking, and TooOld left out by MaxAgeSeconds. No list holds either.
	Kept   int `json:"kept"`
	TooOld int `json:"too_old"`
	// Maybe is a part of Overdue, Open and Snoozed.
	Maybe int `json:"maybe"`
}

// Accounts say what became of every message: MessagesFound is the sum of the
// eight counts that follow it.
type Accounts struct {
	MessagesFound  int `json:"messages_found"`
	TotalMessages  int `json:"total_messages"`
	DuplicateCount int `json:"duplicate_count"`
	DraftCount     int `json:"draft_count"`
	UnsentCount    int `json:"unsent_count"`
	ChatCount      int `json:"chat_count"`
	ExpungedCount  int `json:"expunged_count"`
	AfterAsOfCount int `json:"after_as_of_count"`
	SkippedCount   int `json:"skipped_count"`

	// AutomatedCount is a part of TotalMessages.
	AutomatedCount   int `json:"automated_count"`
	ShortenedCount   int `json:"shortened_count"`
	DamagedFileCount int `json:"damaged_file_count"`
	OtherFileCount   int `json:"other_file_count"`
}

// Incomplete reports whether mail was skipped, cut by a limit or left behind
// in a damaged file, which is what --strict fails on.
func (a Accounts) Incomplete() bool {
	return a.SkippedCount+a.ShortenedCount+a.DamagedFileCount > 0
}

// Freshness says how far the export can be trusted to hold the latest answers.
type Freshness struct {
	Coverage
	// Stale is true when the newest message is older than stale_after_seconds.
	Stale   bool             `json:"stale"`
	Sources []SourceCoverage `json:"sources"`
	Gaps    []Gap            `json:"gaps"`
}

// Coverage is the reach of some mail. A time is nil when there is no such message.
type Coverage struct {
	OldestMessageAt  *time.Time `json:"oldest_message_at"`
	NewestMessageAt  *time.Time `json:"newest_message_at"`
	NewestSentAt     *time.Time `json:"newest_sent_at"`
	NewestReceivedAt *time.Time `json:"newest_received_at"`
}

// StaleAt reports whether the newest message is then older than the settings allow.
func (c Coverage) StaleAt(now time.Time, settings Configuration) bool {
	limit := time.Duration(settings.StaleAfterSeconds) * time.Second
	return limit > 0 && c.NewestMessageAt != nil && now.Sub(*c.NewestMessageAt) > limit
}

// SourceCoverage is the reach of one source.
type SourceCoverage struct {
	Name string `json:"name"`
	Coverage
}
