package signals

import (
	"time"

	"openloops/parser"
)

// Reading is what a message is and says, whoever's mailbox it is in.
type Reading struct {
	Automation Automation
	// Evidence names the header or wording that showed the message is automated.
	Evidence string
	// List is set on a person's mail that came through a list or group address.
	List bool
	// Author is set when a web form, a group or a help desk sent someone's words under its own address.
	Author parser.Address

	// Text is the sender's own text, unwrapped, with one paragraph a line.
	Text string
	// Quote is the message that a reply quotes, when the sender may have typed into
	// it. Only a comparison with that message can tell what.
	Quote string
	// Greeted holds the names in the opening greeting.
	Greeted []string
	// Requests are the sentences that ask for something, in order.
	Requests []Request
	// Dismissed are sentences that look like requests and are not, with the
	// reason last, whose negative points cancel the others. Only Explain fills it.
	Dismissed []Request

	// Promises are the sentences that may commit their writer to something, in order.
	Promises []Promise

	// Stance is what the message does to a request that came before it.
	Stance Stance
	// Promise is the date that a holding reply gives, if any.
	Promise Deadline
}

// DefaultThreshold is the score at which a sentence is taken for a request.
const DefaultThreshold = 3

// Request is one scored sentence.
type Request struct {
	// Span is the sentence's place in the own text, or in the subject.
	Span Span
	// InSubject is set when the subject asks. It counts only in a thread's first message.
	InSubject bool
	// Score is the sum of the reasons' points.
	Score   int
	Reasons []Reason
	// Kind says what would satisfy the request; see Settles.
	Kind Kind
	// Addressees are the names that the sentence is aimed at, by a vocative or by
	// the greeting; none means every recipient. Refers tells who they are.
	Addressees []string
	Deadline   Deadline

	// wantsReply is unset for a bare instruction, which in a notice asks for nothing.
	wantsReply bool
}

// Promise is a sentence that may promise something.
type Promise struct {
	// Span is the sentence's place in the own text, and Thing that of what it
	// promises, which is empty when no words name it.
	Span, Thing Span
	Addressees  []string
	Deadline    Deadline
}

// Reason is one part of a score.
type Reason struct {
	// Code is stable: "explicit_request", "question_mark" and so on.
	Code   string
	Points int
	// Span is the wording that earned the points, in the same text as the sentence.
	Span Span
}

// Span is a range of bytes.
type Span struct{ Start, End int }

// Deadline is a stated date. The zero value is none.
type Deadline struct {
	At time.Time
	// Words are the ones that it was read from.
	Words string
}

// Stance is what a message does to an earlier request. Which of these apply
// depends on who sent it, so a message can have several. A reply that says
// nothing, or says that it is about something else, has none.
type Stance uint8

// The stances.
const (
	// Substantive would settle a request from the other side (rules 12 and 13).
	// It is never set together with Holding.
	Substantive Stance = 1 << iota
	// Holding acknowledges, promises or hands off without answering (rule 14).
	Holding
	// Nudging chases an earlier request (rule 15).
	Nudging
	// Withdrawing says that the sender's own request no longer needs an answer (rule 15).
	Withdrawing
	// Unreadable is encrypted or cut off (rule 17).
	Unreadable
	// Assenting marks a Holding reply that says yes ("OK", "Will do", "好的"),
	// which is all that some requests need.
	Assenting
	// Scheduling marks a Holding reply that says when the thing itself will come.
	Scheduling
)

// Kind is what a request asks for. The kinds of several requests combine with "|".
type Kind uint8

// The kinds of request.
const (
	// Consent is a yes or a no: "OK to pay?", "Can you make Tuesday?".
	Consent Kind = 1 << iota
	// Delivery is a fact, a thing or a piece of work: "What does it cost?", "Send me the deck".
	Delivery
	// Timing is a date: "When will you send it?".
	Timing
	// Receipt is word that something came: "Did you get the parcel?".
	Receipt
	// Each goes with one of the others, when one reader's answer is not enough:
	// "Could each of you send me your size?".
	Each
)

// Settles reports whether a reply from the other side answers requests of the
// given kinds (rules 12 to 14). A bare "Sure" answers "May I come?", and only
// acknowledges "Please send the deck".
func Settles(reply Stance, asked Kind) bool {
	asked &^= Each
	return reply&Substantive != 0 ||
		reply&Assenting != 0 && asked&Consent != 0 ||
		reply&Scheduling != 0 && asked == Timing ||
		reply&Holding != 0 && asked == Receipt
}

// Automation is the kind of machine that sent a message.
type Automation uint8

// The kinds of automated mail (rule 4).
const (
	Human Automation = iota
	// Notification is a newsletter, receipt, alert or other no-reply mail.
	Notification
	// AutoReply is an out-of-office or ticket acknowledgement.
	AutoReply
	// Bounce is a permanent delivery failure.
	Bounce
	// DeliveryNotice is any other delivery report, such as a delay.
	DeliveryNotice
	// Acknowledgement is a read receipt or an emoji reaction.
	Acknowledgement
	// Invitation is a calendar invitation or a response to one.
	Invitation
)
