package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"openloops/internal/base/each"
)

// Loop is an unanswered request, or a promise that is not known to be kept.
type Loop struct {
	LoopID    string    `json:"loop_id"`
	ThreadID  string    `json:"thread_id"`
	Kind      Kind      `json:"kind"`
	Direction Direction `json:"direction"`
	Status    Status    `json:"status"`
	Certainty Certainty `json:"certainty"`
	// Doubts are the weightiest first. Only a loop that was weighed as Maybe has any.
	Doubts []Doubt `json:"doubts"`
	// Review is set when Doubts are a model's, and not the weighing's.
	Review *Review `json:"review,omitempty"`
	// Note and Tasks come from the state file.
	Note  string `json:"note,omitempty"`
	Tasks []Task `json:"tasks,omitempty"`
	// Fold is set on a listed loop that should not be the first thing read.
	Fold    Fold   `json:"fold,omitempty"`
	Subject string `json:"subject"`
	// MessageID is the asker's latest message; AnchorMessageID is the oldest
	// unanswered request. Either is "" when that message has no ID.
	MessageID       string `json:"message_id"`
	AnchorMessageID string `json:"anchor_message_id"`

	// SentAt is the anchor's date, from which the age runs.
	SentAt time.Time `json:"sent_at"`
	// ListedFrom is when the loop stops being too recent to list (rule 19 included).
	ListedFrom time.Time `json:"listed_from"`
	DueAt      time.Time `json:"due_at"`
	// Deadline is set when DueAt was stated in the mail.
	Deadline *Deadline `json:"deadline"`
	// LastAskedAt is the date of the latest request or nudge.
	LastAskedAt             time.Time  `json:"last_asked_at"`
	AgeSeconds              int64      `json:"age_seconds"`
	PreviousExternalReplyAt *time.Time `json:"previous_external_reply_at"`
	SnoozedUntil            *time.Time `json:"snoozed_until"`
	// DismissedAt is when the owner hid the loop, if the state file says.
	DismissedAt *time.Time `json:"dismissed_at"`

	// Parties are the other side: those whom the owner waits on, or who wait on the owner.
	Parties []Person `json:"parties"`
	// ReplyTo is where a reply to the parties goes, when a Reply-To header says that it is elsewhere.
	ReplyTo []string `json:"reply_to,omitempty"`
	// Identity is the owner's address in this conversation.
	Identity     string   `json:"identity"`
	Recipients   []string `json:"recipients"`
	Participants []string `json:"participants"`

	RequestScore int      `json:"request_score"`
	Reasons      []string `json:"reasons"`
	// Request is the sentence that asks or promises. Snippet is up to 240 characters around
	// it, and contains it unless the subject does the asking.
	Request string `json:"request"`
	Snippet string `json:"snippet"`
	// Requests are all the sentences that ask in the loop's messages, Request first.
	Requests []string `json:"requests"`
	// Promised is the thing that a promise names, in its own words, if that can be told.
	Promised string `json:"promised,omitempty"`
	// KeptBy is the message that suggests that a promise was kept.
	KeptBy *Evidence `json:"kept_by,omitempty"`
	// AskingKeys are the keys of a promise's Messages that hold a request too.
	// Their Message-IDs name that request, and never the promise.
	AskingKeys []string `json:"asking_keys,omitempty"`
	// Language is that of the request: "en" or "zh".
	Language string `json:"language"`
	Flags    []Flag `json:"flags"`
	Nudges   int    `json:"nudges"`

	// Messages are all the asker's messages in the loop, the anchor first.
	Messages []MessageRef `json:"messages"`
	// Timeline is the thread in order. A long thread keeps its first and latest
	// messages, the anchor and those that the state file names.
	Timeline        []Event `json:"timeline"`
	TimelineOmitted int     `json:"timeline_omitted"`
	// LegacyIDs are the IDs that LoopLedger has given this loop as its thread grew.
	LegacyIDs []string `json:"legacy_ids"`
}

// LoopID is the ID of the request that is anchored at the message with this key.
func LoopID(direction Direction, key string) string { return IDOf(Side{Request, direction}, key) }

// IDOf is the ID of a side's loop that is anchored at the message with this key.
func IDOf(side Side, key string) string {
	sum := sha256.Sum256([]byte(side.String() + "\x1f" + key))
	return "loop-" + hex.EncodeToString(sum[:8])
}

// Flag is something about a loop that changes what the owner should do.
type Flag string

// The flags.
const (
	FlagAcknowledged    Flag = "acknowledged"
	FlagAutoReply       Flag = "auto_reply"
	FlagBounced         Flag = "bounced"
	FlagFirstContact    Flag = "first_contact"
	FlagReminder        Flag = "reminder"
	FlagUnreadableReply Flag = "unreadable_reply"
)

// Deadline is a date stated in a request, or promised in a holding reply.
type Deadline struct {
	// Date is the day in the sender's time zone, as 2006-01-02.
	Date     string `json:"date"`
	Words    string `json:"words"`
	Promised bool   `json:"promised"`
}

// Person is someone in a conversation. Either field may be empty.
type Person struct {
	Name    string `json:"name"`
	Address string `json:"address"`
}

// MessageRef finds a message again in another export.
type MessageRef struct {
	// Key is a hash of the sender, UTC second, sorted To addresses and subject.
	Key       string `json:"key"`
	MessageID string `json:"message_id"`
	// CopyIDs are the different Message-IDs of its other copies.
	CopyIDs []string `json:"copy_ids,omitempty"`
	// Digest is a hash of the sender, recipients, subject and text. It tells twins apart.
	Digest string `json:"digest,omitempty"`
	// Twin is set when the export has another message with the same sender, second and subject.
	Twin bool `json:"twin,omitempty"`
}

// Event is one message in a timeline.
type Event struct {
	MessageRef
	At   time.Time `json:"at"`
	From Person    `json:"from"`
	Mine bool      `json:"mine"`
	Role Role      `json:"role"`
	// Excerpt is the request, or else the start of the sender's own text.
	Excerpt  string   `json:"excerpt"`
	Location Location `json:"location"`
}

// Role is what a message did in its thread.
type Role string

// The roles.
const (
	RoleRequest    Role = "request"
	RoleNudge      Role = "nudge"
	RoleAnswer     Role = "answer"
	RoleHolding    Role = "holding"
	RoleWithdrawal Role = "withdrawal"
	RoleUnreadable Role = "unreadable"
	RoleAutoReply  Role = "auto_reply"
	RoleBounce     Role = "bounce"
	RoleAutomated  Role = "automated"
	RolePromise    Role = "promise"
	// RoleRemark is a person's message that opens and settles nothing.
	RoleRemark Role = "remark"
)

// Location is where a message is in the export.
type Location struct {
	Source string `json:"source"`
	Path   string `json:"path,omitempty"`
	Offset *int64 `json:"offset,omitempty"`
}

// DueDay is the day on which the loop is due. A stated deadline keeps the day
// that its sender meant, which may end on the next day in UTC.
func (l *Loop) DueDay() time.Time {
	if l.Deadline != nil {
		if day, err := time.Parse(time.DateOnly, l.Deadline.Date); err == nil {
			return day
		}
	}
	return l.DueAt
}

// FurtherRequests are the sentences that ask besides the loop's Request.
func FurtherRequests(l *Loop) []string { return l.Requests[min(1, len(l.Requests)):] }

// Addresses are those of a loop's parties.
func Addresses(l *Loop) []string {
	return each.Of(l.Parties, func(p Person) string { return p.Address })
}

// Whereabouts spells a location, as in "takeout.zip, Mail/All.mbox, byte 81233".
func Whereabouts(at Location) string {
	text := at.Source
	if at.Path != "" {
		text += ", " + at.Path
	}
	if at.Offset != nil {
		text += fmt.Sprintf(", byte %d", *at.Offset)
	}
	return text
}
