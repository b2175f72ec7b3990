package parser

import (
	"bytes"
	"slices"
	"strings"

	"openloops/parser/internal/date"
	"openloops/parser/internal/header"
	"openloops/parser/internal/trace"
	"openloops/parser/internal/transfer"
)

// writtenByMachine are fields that only a mail program or server writes.
var writtenByMachine = []header.Field{
	header.MessageID, header.InReplyTo, header.ReturnPath, header.DeliveredTo, header.Transport, header.GmailThread,
	header.GmailLabels, header.MozillaStatus, header.ThreadIndex, header.ForensicSender, header.Unsent,
}

// looksLikeMail reports whether head, the first few kilobytes of a file or more,
// starts with a message's headers. A memo or an HTTP response does not.
func looksLikeMail(head []byte) bool {
	const enough, fewestLines = 16 << 10, 2
	if head = head[:min(len(head), enough)]; hasOddLineEnds(head) {
		head = transfer.AppendLF(nil, head)
	}
	head, _ = header.Start(head)
	if !header.StartsWithField(head) || bytes.Count(head, []byte("\n")) < fewestLines {
		return false
	}
	var h header.Header
	if _, err := h.Read(head); err != nil {
		return false
	}
	sender := h.Get(header.From)
	if strings.Contains(sender, "Saved by") {
		return false // a web page kept as MHTML
	}
	_, dated := date.Parse(h.Get(header.Date))
	_, relayed := trace.Hop(h.Get(header.Received)).Time()
	addressed := strings.Contains(sender, "@") || strings.Contains(h.Get(header.To), "@")
	timed := dated && strings.Contains(h.Get(header.Date), ":")
	usual := countFields(&h, header.From, header.To, header.Date, header.Subject, header.MIMEVersion)
	switch {
	case relayed, h.Has(header.Transport):
		return true
	case slices.ContainsFunc(writtenByMachine, h.Has):
		return usual+countFields(&h, writtenByMachine...) >= 2
	case addressed:
		return usual >= 3 || usual == 2 && h.Has(header.From)
	}
	return usual >= 3 && (timed && h.Has(header.From) || h.Has(header.MIMEVersion))
}

func countFields(h *header.Header, fields ...header.Field) (n int) {
	for _, f := range fields {
		if h.Has(f) {
			n++
		}
	}
	return n
}
