package parser

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"openloops/parser/internal/header"
	"openloops/parser/internal/trace"
)

// filing adds what mail programs record in a message's own headers to what its
// container says.
func (d *decoder) filing() Filing {
	const (
		mozillaExpunged    = 0x0008
		mozillaQueued      = 0x0800
		mozillaIMAPDeleted = 0x00200000
	)
	filing := d.filed | d.labelFiling()
	for folder := range strings.FieldsFuncSeq(d.field(header.Folder), func(r rune) bool { return r == '\\' || r == '/' }) {
		filing |= folderFiling(folder)
	}
	status, flags := d.hexField(header.MozillaStatus), d.header.Get(header.Status)
	if status&mozillaExpunged != 0 || d.hexField(header.MozillaStatus2)&mozillaIMAPDeleted != 0 || hasStatusFlag(flags, 'D') {
		filing |= Expunged
	}
	// Programs leave X-Unsent on mail that they go on to send.
	if status&mozillaQueued != 0 || d.header.Get(header.Unsent) == "1" && filing&(Sent|inbox) == 0 {
		filing |= Unsent
	}
	// A draft that another program went on to send can keep Thunderbird's header.
	wentOut := filing&Sent != 0 || d.header.Has(header.Received)
	if hasStatusFlag(flags, 'T') || d.header.Has(header.DraftInfo) && !wentOut {
		filing |= Draft
	}
	// People have folders and labels of their own called Drafts or Send later.
	if filing&(Draft|Unsent) != 0 && d.hasTravelled() {
		filing &^= Draft | Unsent
	}
	if d.allMail && filing&(Draft|Unsent) == 0 && !d.wasDelivered() {
		filing |= Sent
	}
	return filing &^ inbox
}

// hasTravelled reports whether a server has passed the message on.
func (d *decoder) hasTravelled() bool {
	return d.header.Has(header.DeliveredTo) || d.header.Has(header.Transport) ||
		slices.ContainsFunc(d.hops(), func(hop trace.Hop) bool { return !hop.IsSaving() }) ||
		d.header.Has(header.ReturnPath) && !d.header.Has(header.DraftInfo)
}

// wasDelivered tells received mail from the sender's copy, which went no
// further than the sender's own server.
func (d *decoder) wasDelivered() bool {
	last := trace.Hop(d.header.Get(header.Received))
	return d.header.Has(header.DeliveredTo) || last != "" && !last.IsSubmission()
}

// hasStatusFlag reads the X-Status of mutt and Dovecot. Other programs put words there.
func hasStatusFlag(flags string, flag byte) bool {
	return strings.IndexByte(flags, flag) >= 0 && strings.Trim(flags, "ADFTRO$ ") == ""
}

func (d *decoder) hexField(f header.Field) uint64 {
	if !d.header.Has(f) {
		return 0
	}
	bits, _ := strconv.ParseUint(d.header.Get(f), 16, 64)
	return bits
}

// labelSet is what one X-Gmail-Labels value means.
type labelSet struct {
	filing     Filing
	recognised bool
}

// labelTally counts the messages that a decoder has seen with Gmail labels.
type labelTally struct {
	// labelled messages have an X-Gmail-Labels header; recognised ones have a
	// system label, such as Inbox or Sent, in a language that we know.
	labelled, recognised int
}

func (d *decoder) labelFiling() Filing {
	const mostRemembered, longestRemembered = 1024, 512
	value := d.header.Get(header.GmailLabels)
	if value == "" {
		return 0
	}
	set, seen := d.labelSets[value]
	if !seen {
		set = readLabels(header.Text(d.toUTF8(value)))
		if d.labelSets == nil || len(d.labelSets) == mostRemembered {
			d.labelSets = map[string]labelSet{}
		}
		if len(value) <= longestRemembered {
			d.labelSets[strings.Clone(value)] = set
		}
	}
	if d.tally.labelled++; set.recognised {
		d.tally.recognised++
	}
	return set.filing
}

var englishLabels = []string{"Inbox", "Archived", "Opened", "Unread", "Starred"}

func readLabels(list string) (set labelSet) {
	r := csv.NewReader(strings.NewReader(list))
	r.LazyQuotes, r.TrimLeadingSpace = true, true
	labels, _ := r.Read()
	for _, label := range labels {
		filing, known := systemFolders[folderKey(label)]
		set.filing, set.recognised = set.filing|filing, set.recognised || known
	}
	// Gmail's own labels are in one language, and none but Scheduled means unsent.
	english := slices.ContainsFunc(labels, func(label string) bool { return slices.Contains(englishLabels, label) })
	if english && !slices.Contains(labels, "Drafts") && !slices.Contains(labels, "Draft") || set.filing&Sent != 0 {
		set.filing &^= Draft
	}
	if set.filing&inbox != 0 && !slices.Contains(labels, "Scheduled") || set.filing&Sent != 0 {
		set.filing &^= Unsent
	}
	return set
}
