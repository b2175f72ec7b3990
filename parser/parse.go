package parser

import (
	"bytes"
	"errors"
	"slices"

	"openloops/parser/internal/header"
	"openloops/parser/internal/mime"
	"openloops/parser/internal/transfer"
)

// The errors of Parse. Each comes beside a Message with what could be read.
var (
	// ErrNoHeaders is text that does not start with mail headers.
	ErrNoHeaders = errors.New("there are no mail headers")
	// ErrHeadersTooLarge is more than a megabyte of headers. The Message is
	// Shortened to those before the limit.
	ErrHeadersTooLarge = header.ErrTooLarge
)

// Parse reads one message, in any charset and with any line ends. Damage is
// mended where it can be, and Message.Body says what became of the text. The
// only errors are [ErrNoHeaders] and [ErrHeadersTooLarge]. The Message is never
// nil, and shares no memory with raw.
func Parse(raw []byte) (*Message, error) {
	m, _, err := new(decoder).decode(raw, envelope{})
	return m, err
}

// envelope is what the container knows about a message.
type envelope struct {
	// separator is the mbox "From " line, which can date the message.
	separator []byte
	// mbox says that ">From " in the text is an escaped "From ".
	mbox bool
	// filed is what its folder and the flags outside it say.
	filed Filing
	// allMail says that its folder holds sent and received mail alike, unmarked.
	allMail bool
	// stored is when it reached a Maildir or Apple Mail, in Unix seconds, or 0.
	stored int64
}

// decoder turns bytes into Messages. The zero value is ready to use, by one
// goroutine at a time.
type decoder struct {
	// The message at hand.
	envelope
	header header.Header
	// raw starts with its headers.
	raw, body []byte
	tree      mime.Tree
	// cut says which limit it passed, if any.
	cut string
	// rawCharset is that of its unencoded headers, once one has needed it.
	rawCharset string

	// Scratch space: its text so far, and a part at two stages of decoding.
	text, decoded, lines []byte

	labelSets map[string]labelSet
	tally     labelTally
}

// decode returns an error for a message that Read skips, and says which limit
// cut one that is delivered Shortened.
func (d *decoder) decode(raw []byte, env envelope) (m *Message, cut string, err error) {
	if hasOddLineEnds(raw) {
		raw = transfer.AppendLF(nil, raw)
	}
	raw, separator := header.Start(raw)
	if d.envelope, d.raw, d.cut, d.rawCharset = env, raw, "", ""; len(env.separator) == 0 {
		d.separator = separator
	}
	if d.body, err = d.header.Read(raw); err != nil {
		d.shorten(err.Error())
	} else if d.header.Empty() {
		d.body, err = raw, ErrNoHeaders
	}

	m = new(Message)
	d.readHeaders(m)
	if d.readPlaceholder(m) {
		m.Body = CutOff
		return m, d.cut, err
	}
	if d.isBroadcast(m) {
		m.Body = Undecoded
	} else {
		d.readBody(m)
	}
	slices.Sort(m.FailedRecipients)
	m.FailedRecipients = slices.Compact(m.FailedRecipients)
	if d.body == nil && !endsWithField(raw) {
		m.Body = CutOff
	}
	if d.cut != "" {
		m.Body = Shortened
	}
	return m, d.cut, err
}

// hasOddLineEnds spots CR alone, and the CRCRLF of Tencent's exports.
func hasOddLineEnds(raw []byte) bool {
	first, _, _ := bytes.Cut(raw, []byte("\n"))
	return bytes.Count(first, []byte("\r")) > 1
}

// endsWithField tells a message that is all headers from one cut off within them.
func endsWithField(raw []byte) bool {
	lines := bytes.TrimRight(raw, "\r\n")
	last := lines[bytes.LastIndexByte(lines, '\n')+1:]
	return len(lines) < len(raw) && bytes.ContainsAny(last, ": \t")
}

// shorten records the first limit that the message passes.
func (d *decoder) shorten(why string) {
	if d.cut == "" {
		d.cut = why
	}
}
