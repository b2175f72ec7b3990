package ledger

import (
	"fmt"
	"time"
)

// Gap is mail that one would expect in the export and that is not there. Its
// kind and values say all that Description does, for wording it in another language.
type Gap struct {
	Kind GapKind `json:"kind"`
	// Identity is the account, or "" when the gap is in all of several.
	Identity string `json:"identity,omitempty"`
	// Source names the input or folder that held the mail before the gap.
	Source string `json:"source,omitempty"`
	// From and To bound the time for which mail is missing.
	From *time.Time `json:"from,omitempty"`
	To   *time.Time `json:"to,omitempty"`
	// Count is of the messages the other way, of those that a folder held, or of the loops that are missing.
	Count int `json:"count,omitempty"`
	// LoopID and Subject name a missing loop.
	LoopID  string `json:"loop_id,omitempty"`
	Subject string `json:"subject,omitempty"`
	// MayHide is set when the gap could hide something that still matters. A check is then UNKNOWN.
	MayHide     bool   `json:"may_hide,omitempty"`
	Description string `json:"description"`
}

// GapKind is the kind of a Gap.
type GapKind string

// The kinds of gap. Only a check, which remembers its last run, finds the last three.
const (
	NoSentMail          GapKind = "no_sent_mail"
	NoReceivedMail      GapKind = "no_received_mail"
	SentMailGap         GapKind = "sent_mail_gap"
	ReceivedMailGap     GapKind = "received_mail_gap"
	IdentityWithoutMail GapKind = "identity_without_mail"
	StaleAccount        GapKind = "stale_account"
	Hole                GapKind = "hole"
	EmptiedFolder       GapKind = "emptied_folder"
	MissingLoop         GapKind = "missing_loop"
	MoreMissingLoops    GapKind = "more_missing_loops"
)

// Described returns a gap with its Description.
func Described(g Gap) Gap {
	what, remedy := GapInWords(g)
	g.Description = what + ": " + remedy
	return g
}

// DescribedIn is Described with the days of a zone.
func DescribedIn(g Gap, zone *time.Location) Gap {
	for _, t := range []**time.Time{&g.From, &g.To} {
		if *t != nil {
			*t = new((*t).In(zone))
		}
	}
	return Described(g)
}

// GapInWords says in English what is missing, and how to get it.
func GapInWords(g Gap) (what, remedy string) {
	account, source := "", ""
	if g.Identity != "" {
		account = " for " + g.Identity
	}
	if g.Source != "" {
		source = " (" + g.Source + ")"
	}
	period := fmt.Sprintf("%s from %s to %s%s", account, dayOf(g.From), dayOf(g.To), source)
	const accept = "or check once with --accept-missing if it is gone for good"
	switch g.Kind {
	case NoSentMail:
		return "the export holds no mail sent by you" + account + ", so every request to you looks unanswered",
			"add the Sent folder, or check --identity"
	case NoReceivedMail:
		return "the export holds only mail sent by you" + account + ", so every request of yours looks unanswered",
			"add the Inbox and archived mail"
	case SentMailGap:
		return fmt.Sprintf("no sent mail%s, against %d received, so your requests and answers of that time may be missing", period, g.Count),
			"export the Sent folder again"
	case ReceivedMailGap:
		return fmt.Sprintf("no received mail%s, against %d sent, so requests and answers of that time may be missing", period, g.Count),
			"export the Inbox and archived mail again"
	case IdentityWithoutMail:
		return "no mail from or to " + g.Identity, "check its spelling, or export that account too"
	case StaleAccount:
		return fmt.Sprintf("the mail%s stops on %s%s", account, dayOf(g.From), source),
			"export that account again, or leave it out of the inputs and --identity if it is closed"
	case Hole:
		return "no mail at all" + period + ", so requests and answers of that time may be missing", "export that period too"
	case EmptiedFolder:
		return fmt.Sprintf("%s has lost its %d messages from %s to %s", g.Source, g.Count, dayOf(g.From), dayOf(g.To)),
			"export that folder again, " + accept
	case MissingLoop:
		return fmt.Sprintf(`"%.80s" (%s) was open, and its mail of %s has left the export unanswered%s`, g.Subject, g.LoopID, dayOf(g.From), source),
			"export that mail again, or close it with openloops done " + g.LoopID
	case MoreMissingLoops:
		return fmt.Sprintf("the mail of %d more open loops has left the export", g.Count), "export that mail again, " + accept
	}
	return g.Description, "export your mail again"
}

func dayOf(t *time.Time) string {
	if t == nil {
		return ""
	}
	return t.Format(time.DateOnly)
}
