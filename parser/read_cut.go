package parser

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"openloops/parser/internal/header"
	"openloops/parser/internal/mbox"
	"openloops/parser/internal/mime"
	"openloops/parser/internal/transfer"
)

// isCutShort reports whether the last entry of a mailbox shows that the file
// stops early. A cut between two lines of plain text cannot be told.
func isCutShort(last mbox.Message) bool {
	raw := last.Raw
	if hasOddLineEnds(raw) {
		raw = transfer.AppendLF(nil, raw)
	}
	var h header.Header
	start, _ := header.Start(raw)
	body, err := h.Read(start)
	inParts := hasPrefixFold([]byte(h.Get(header.ContentType)), "multipart/")
	switch {
	case last.Ending == mbox.Torn:
		return true
	case err != nil, h.Has(header.Condensed):
		return false // past a limit, which is reported
	case body == nil:
		return last.Ending != mbox.BlankLine || inParts
	}
	var parts mime.Tree
	root := parts.Root(&h, body)
	if len(root.Children) > 0 && root.IsMultipart() {
		// Senders leave out the last delimiter too, but then the writer of the mailbox ends the entry.
		return root.Unclosed && (last.Ending != mbox.BlankLine || isBlank(lastLeaf(root).Body))
	}
	if inParts {
		return root.Unclosed || last.Ending != mbox.BlankLine // no part came
	}
	if root.Role() == mime.HTML && last.Ending != mbox.BlankLine {
		page, _ := new(decoder).content(root)
		if page = bytes.ToLower(page); bytes.Contains(page, []byte("<html")) {
			return !bytes.Contains(page, []byte("</html>"))
		}
	}
	return last.Ending == mbox.MidLine && !endsSentence(body)
}

func lastLeaf(p *mime.Part) *mime.Part {
	for len(p.Children) > 0 {
		p = &p.Children[len(p.Children)-1]
	}
	return p
}

// endsSentence excuses the programs that write no line end after the last line.
func endsSentence(text []byte) bool {
	last, _ := utf8.DecodeLastRune(text)
	return strings.ContainsRune(".?!>。？！", last)
}
