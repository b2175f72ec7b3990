// Package sample holds a small mailbox of fictional people, in English and Chinese.
package sample

import _ "embed" // for the mailbox

// AsOf is the day after the mailbox ends.
const AsOf = "2026-02-01"

// Mailbox is an mbox with Gmail's labels. examples/sample.mbox is a copy.
//
//go:embed sample.mbox
var Mailbox []byte
