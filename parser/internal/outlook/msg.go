package outlook

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"slices"
	"strings"

	"openloops/parser/internal/charset"
	"openloops/parser/internal/limit"
	"openloops/parser/internal/rtf"
)

// The IDs of properties ([MS-OXPROPS]).
const (
	messageClass, messageFlags, storedHeaders = 0x001A, 0x0E07, 0x007D
	subject, conversationIndex                = 0x0037, 0x0071
	submitTime, deliveryTime, creationTime    = 0x0039, 0x0E06, 0x3007
	messageID, inReplyTo, references          = 0x1035, 0x1042, 0x1039
	reportedID                                = 0x1046
	plainBody, htmlBody, rtfBody              = 0x1000, 0x1013, 0x1009
	messageCodePage, htmlCodePage, locale     = 0x3FFD, 0x3FDE, 0x3FF1

	authorName, authorSMTP, authorAddress = 0x0042, 0x5D02, 0x0065
	senderName, senderSMTP, senderAddress = 0x0C1A, 0x5D01, 0x0C1F
	receiverName, receiverAddress         = 0x0040, 0x0076
	shownTo, shownCc                      = 0x0E04, 0x0E03

	recipientType, displayName, smtpAddress, emailAddress = 0x0C15, 0x3001, 0x39FE, 0x3003

	attachData, attachShortName, attachName, attachMethod = 0x3701, 0x3704, 0x3707, 0x3705
	attachFlags, attachHidden                             = 0x3714, 0x7FFE
)

// ErrNotMail is another program's compound file, or a note, contact or the like.
var ErrNotMail = errors.New("it is not a message")

// ReadMSG reads a .msg file. If one is damaged past its directory, what could be
// read comes beside the error.
func ReadMSG(src io.ReaderAt, size int64) (*Item, error) {
	c, err := openCompound(src, size)
	if err != nil {
		return nil, err
	}
	root := c.root
	if root.fixed == nil {
		return nil, ErrNotMail
	}
	c.codePage = cmp.Or(root.number(messageCodePage), localePage(root.number(locale)))
	it := &Item{class: strings.ToLower(root.text(messageClass))}
	if it.class != "" && it.class != "ipm" && !slices.ContainsFunc([]string{"ipm.note", "ipm.schedule.", "report.", "ipm.outlook.recall", "ipm.recall."}, it.isA) {
		return nil, ErrNotMail
	}
	it.readEnvelope(root)
	it.readRecipients(c)
	it.readBody(root)
	it.readAttachments(c)
	it.shortened = c.shortened
	if c.err != nil && it.stored == "" && it.from == (person{}) {
		return nil, c.err
	}
	return it, c.err
}

func (it *Item) readEnvelope(root *storage) {
	const unsent = 8
	it.stored, it.subject = root.text(storedHeaders), root.text(subject)
	it.id, it.parent, it.refs = root.text(messageID), root.text(inReplyTo, reportedID), root.text(references)
	it.index = base64.StdEncoding.EncodeToString(root.content(conversationIndex, typeBytes))
	it.sent, it.delivered = root.time(submitTime), root.time(deliveryTime)
	it.Draft = root.number(messageFlags)&unsent != 0
	it.Outgoing = !it.Draft && !it.sent.IsZero() && it.stored == "" && !root.has(receiverName) && !root.has(receiverAddress)
	if it.sent.IsZero() && it.delivered.IsZero() {
		it.sent = root.time(creationTime)
	}
	// The sender is the author's delegate, where the two differ.
	author := person{root.text(authorName), root.text(authorSMTP, authorAddress)}
	sender := person{root.text(senderName), root.text(senderSMTP, senderAddress)}
	it.from = author
	if !strings.Contains(author.address, "@") && (author.name == "" || author.name == sender.name) && sender != (person{}) {
		it.from = person{sender.name, cmp.Or(sender.address, author.address)}
	}
}

func (it *Item) readRecipients(c *compound) {
	const cc, bcc, kindBits = 2, 3, 3
	for _, r := range c.recipients {
		who := person{r.text(displayName), r.text(smtpAddress, emailAddress)}
		if !strings.Contains(who.address, "@") && who.name != "" {
			who.address = "" // an X.500 path, which says less than the name
		}
		switch r.number(recipientType) & kindBits {
		case cc:
			it.cc = append(it.cc, who)
		case bcc:
			it.bcc = append(it.bcc, who)
		default:
			it.to = append(it.to, who)
		}
	}
	if len(c.recipients) == 0 {
		it.to, it.cc = named(c.root.text(shownTo)), named(c.root.text(shownCc))
	}
}

func (it *Item) readBody(root *storage) {
	it.plain = []byte(root.text(plainBody))
	if it.html = []byte(root.text(htmlBody)); len(it.html) == 0 {
		page := root.content(htmlBody, typeBytes)
		it.html = charset.UTF8(page, cmp.Or(charset.OfCodePage(root.number(htmlCodePage)), charset.Declared(page)))
	}
	if len(bytes.TrimSpace(it.plain)) == 0 && len(it.html) == 0 {
		it.rtf = rtf.Unpack(root.content(rtfBody, typeBytes))
	}
}

func (it *Item) readAttachments(c *compound) {
	const embeddedObject, shownInHTML = 6, 4
	for _, a := range c.attachments {
		file := attachment{name: a.text(attachName, attachShortName)}
		if it.isA("ipm.note.smime") && len(c.attachments) == 1 {
			file.wrapper = c.read(a.stream(attachData, typeBytes), limit.Capsule)
		} else if uint16(a.fixed[attachHidden]) != 0 || a.number(attachFlags)&shownInHTML != 0 || a.number(attachMethod) == embeddedObject {
			continue
		}
		it.attachments = append(it.attachments, file)
	}
}

// localePage returns the code page of a Windows locale, or 0 to leave it to a guess.
func localePage(id int) int {
	const language = 0x3FF
	if id == 0x0404 || id == 0x0C04 || id == 0x1404 { // Taiwan, Hong Kong, Macao
		return 950
	}
	return languagePages[id&language]
}

var languagePages = map[int]int{
	0x04: 936, 0x11: 932, 0x12: 949, 0x1E: 874, 0x2A: 1258, 0x01: 1256, 0x0D: 1255, 0x08: 1253, 0x1F: 1254,
	0x02: 1251, 0x19: 1251, 0x22: 1251, 0x05: 1250, 0x0E: 1250, 0x15: 1250, 0x18: 1250, 0x1B: 1250, 0x24: 1250, 0x25: 1257, 0x26: 1257, 0x27: 1257,
}
