package ledger

// Certainty is how sure a scan is that a loop is really open.
type Certainty string

// The certainties. A loop is Maybe when it has doubts and the owner has not kept it.
const (
	Likely Certainty = "likely"
	Maybe  Certainty = "maybe"
)

// Vouched reports whether a loop is likely only because the owner said so.
func Vouched(l *Loop) bool { return len(l.Doubts) > 0 && l.Certainty == Likely }

// Doubt is one reason to think that a loop is not really open, with its evidence.
type Doubt struct {
	Code DoubtCode `json:"code"`
	// Words are quoted from the loop's own message, except where a code says otherwise.
	Words string `json:"words,omitempty"`
	Count int    `json:"count,omitempty"`
	// Message is the later message that may have settled the loop.
	Message *Evidence `json:"message,omitempty"`
}

// Evidence is a message that bears on a loop, from any thread.
type Evidence struct {
	Event
	Subject string `json:"subject"`
}

// DoubtCode is the kind of a Doubt.
type DoubtCode string

// The kinds of doubt.
const (
	// AnsweredElsewhere has a Message on the same matter, and the Words that the two share.
	AnsweredElsewhere DoubtCode = "answered_elsewhere"
	// AnswerQuoted has a Message that quotes a reply which the export lacks.
	AnswerQuoted DoubtCode = "answer_quoted"
	// InTouchSince has the Count of later messages between the two, and the first as Message.
	InTouchSince DoubtCode = "in_touch_since"
	// Errand wants something done, and no word back.
	Errand DoubtCode = "errand"
	// SmallTalk is banter or a rhetorical question.
	SmallTalk DoubtCode = "small_talk"
	// Lapsed had a short life, which is over.
	Lapsed DoubtCode = "lapsed"
	// Crowd reads as a notice to many. Count is how many got it, as far as is known.
	Crowd DoubtCode = "crowd"
	// Automated reads as a machine's mail, or a pitch.
	Automated DoubtCode = "automated"
	// Stranger is from someone whom the owner does not answer. Count is how often they have written.
	Stranger DoubtCode = "stranger"
	// SomeoneElse may be meant for another recipient.
	SomeoneElse DoubtCode = "someone_else"
	// WeakWording may ask, or promise, nothing.
	WeakWording DoubtCode = "weak_wording"
)

// DoubtCodes are all of them.
var DoubtCodes = []DoubtCode{
	AnsweredElsewhere, AnswerQuoted, InTouchSince, Errand, SmallTalk, Lapsed, Crowd, Automated, Stranger, SomeoneElse, WeakWording,
}
