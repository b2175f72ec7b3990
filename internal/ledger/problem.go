package ledger

// Problem is one of a report's warnings as a code and values, for wording it in
// another language.
type Problem struct {
	Code ProblemCode `json:"code"`
	// Location is where the mail is, for the codes that are about a file or message.
	Location *Location `json:"location,omitempty"`
	// Detail is the reader's own account of what it met there, in English.
	Detail string `json:"detail,omitempty"`
	// Addresses are those of UnlistedSender, or the account that lacks a side.
	Addresses []string `json:"addresses,omitempty"`
	// Text is the warning.
	Text string `json:"text"`
}

// ProblemCode says what a Problem is. A side that is missing has its GapKind as its code.
type ProblemCode string

// The codes.
const (
	MessageSkipped   ProblemCode = "message_skipped"
	MessageShortened ProblemCode = "message_shortened"
	FileDamaged      ProblemCode = "file_damaged"
	// ReadingRemark is about an input of which all the mail was read.
	ReadingRemark ProblemCode = "reading_remark"
	// UnlistedSender is for addresses that send mail in Sent, and are not identities.
	UnlistedSender ProblemCode = "unlisted_sender"
)
