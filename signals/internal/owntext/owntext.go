// Package owntext finds what the sender of a message wrote in it.
//
// A body is read in three steps: the lines outside quotes are collected and
// unwrapped, signatures and footers are taken out, and the rest is written
// without its URLs. Only the last step copies text.
package owntext

// Result is the own text of a body, and what else the body held.
type Result struct {
	// Text has one paragraph, greeting or list item a line, and no blank lines.
	Text string
	// Forward and Quoted report a forwarded message and a quoted one.
	Forward, Quoted bool
	// Comment reports that a ticket system has headed the text with its writer's name.
	Comment bool
	// Writer is that heading.
	Writer string
	// PointsBelow reports that the sender's answers are said to be in the quote, and were not found.
	PointsBelow bool
}

// Link stands in Text for each URL.
const Link = "[link]"

// usualLines is how many lines fit on the stack.
const usualLines = 48

// Extract returns the own text of a body.
func Extract(body string) Result {
	var room [usualLines]line
	r := reader{vocabulary: known(), body: body, top: len(body)}
	lines := r.dropSignatures(r.dropFooters(r.unwrap(r.collect(room[:0]))))
	if r.pointsBelow {
		above := len(lines)
		lines = r.appendInlineAnswers(lines)
		r.PointsBelow = len(lines) == above && r.Quoted
	}
	r.Text = r.render(lines)
	return r.Result
}

// Top returns the body down to its first quote or forward, footers included.
func Top(body string) string {
	var room [usualLines]line
	r := reader{vocabulary: known(), body: body, top: len(body)}
	r.collect(room[:0])
	return body[:r.top]
}

// reader holds one body while it is read.
type reader struct {
	*vocabulary
	Result
	body string
	// top is where the first quote or forward starts.
	top int
	// mark is this message's own quote mark, if it has one besides ">".
	mark string
	// pointsBelow is set when the sender says that the answers are in the quote.
	pointsBelow bool
	// inTicket is set once a line shows that a ticket system wrote the body.
	inTicket bool
	// headed is set when a mail program's heading stands above a quote, and quoteStart is where the first one ends.
	headed     bool
	quoteStart int
}

// line is a range of the body, without the white space around it. Once
// unwrapped, it can hold line ends.
type line struct {
	start, end int
	after      gap
	// opening is what the first words mean, and openingEnd is where they end.
	opening    meaning
	openingEnd int
}

// gap is what lies between a line and the one before it.
type gap uint8

const (
	lineEnd gap = iota
	blankLine
	ruledLine
	quote
)

func (r *reader) text(l line) string { return r.body[l.start:l.end] }

// rest returns what follows a line's opening words.
func (r *reader) rest(l line) string { return r.body[l.openingEnd:l.end] }
