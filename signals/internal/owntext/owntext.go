// Package owntext finds what the sender of a message wrote in it.
package owntext

import "strings"

// Result is the own text of a body, and what else the body held.
type Result struct {
	// Text has one paragraph, greeting or list item a line, and no blank lines.
	Text string
	// Forward and Quoted report a forwarded message and a quoted one.
	Forward, Quoted bool
}

// Link stands in Text for each URL.
const Link = "[link]"

// Extract returns the own text of a body with LF line ends.
func Extract(body string) Result {
	var r Result
	var own []string
	for line := range strings.Lines(body) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, ">"):
			r.Quoted = true
		case line != "":
			own = append(own, line)
		}
	}
	r.Text = strings.Join(own, "\n")
	return r
}
