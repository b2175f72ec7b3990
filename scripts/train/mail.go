package main

import (
	"time"

	"openloops/parser"
)

// label is what a careful owner makes of one message, in the terms of data/README.md.
type label struct {
	// kind is "open", "settled", "unsure", or the reason why it is no request.
	kind    string
	promise string
	// settledBy and keptBy are Message-IDs, where the label names one.
	settledBy, keptBy string
}

// origin is the sort of mail in a set.
type origin string

const (
	realMailbox origin = "real"
	// inboxes have no sent mail, so they teach wording alone.
	inboxes   origin = "inboxes"
	fictional origin = "fictional"
	// A story is a mailbox of a few messages.
	story origin = "stories"
)

// set is the labelled mail of one mailbox, up to a day.
type set struct {
	origin origin
	// mailbox is the same for every period of one mailbox, which are left out together.
	mailbox, name string
	owner         []string
	until         time.Time
	messages      []*parser.Message
	labels        map[string]label
}

// setAside are the mailboxes that nothing is learned from or tuned on.
var setAside = map[string]bool{"brawner-s": true, "carson-m": true, "en-consultant": true, "zh-product": true}
