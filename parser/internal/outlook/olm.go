package outlook

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"openloops/parser/internal/date"
	"openloops/parser/internal/header"
	"openloops/parser/internal/limit"
)

var olmStart = regexp.MustCompile(`^\x{feff}?\s*(<\?xml[^>]*>\s*)?<(\w+:)?emails?[\s>]`)

var errLargeXML = fmt.Errorf("%w: %d MiB of XML", ErrPastLimit, limit.Condensed>>20)

// IsOLM reports whether head starts the XML of a message in an .olm.
func IsOLM(head []byte) bool { return olmStart.Match(head) && bytes.Contains(head, []byte("OPF")) }

// ReadOLM calls found with each message of one XML file, and with what there is
// of one that is cut off or past the limit. It uses a tokenizer of HTML, since
// Outlook writes characters at which an XML parser must stop.
func ReadOLM(src io.Reader, found func(*Item)) error {
	limited := &io.LimitedReader{R: src, N: limit.Condensed}
	r := olmReader{tokens: html.NewTokenizer(limited), found: found}
	r.tokens.AllowCDATA(true)
	for kind := r.tokens.Next(); kind != html.ErrorToken; kind = r.tokens.Next() {
		switch kind {
		case html.StartTagToken, html.SelfClosingTagToken:
			r.start()
		case html.TextToken:
			r.text = append(r.text, r.tokens.Text()...)
		case html.EndTagToken:
			name, _ := r.tokens.TagName()
			r.end(localName(name))
		}
	}
	if r.item == nil && limited.N > 0 {
		return nil
	}
	unfinished := r.item != nil
	if unfinished {
		r.item.shortened = limited.N == 0
		r.end(r.element)
		r.end("email")
	}
	switch {
	case limited.N > 0:
		return io.ErrUnexpectedEOF
	case unfinished:
		return nil
	}
	return errLargeXML
}

type olmReader struct {
	tokens *html.Tokenizer
	found  func(*Item)

	item *Item
	// element is the latest to start that is not an address, and text what has come since.
	element        string
	text           []byte
	sender         person
	shown, preview string
}

// localName turns "ns:OPFMessageCopySubject", in lower case, into "subject".
func localName(name []byte) string {
	name = name[bytes.IndexByte(name, ':')+1:]
	for _, prefix := range []string{"opfmessage", "copy", "get"} {
		name = bytes.TrimPrefix(name, []byte(prefix))
	}
	return string(name)
}

func (r *olmReader) start() {
	raw, more := r.tokens.TagName()
	name := localName(raw)
	r.tokens.NextIsNotRawText()
	attributes := map[string]string{}
	for more {
		var key, value []byte
		key, value, more = r.tokens.TagAttr()
		attributes[localName(key)] = string(value)
	}
	switch {
	case name == "email":
		*r = olmReader{tokens: r.tokens, found: r.found, item: new(Item)}
	case r.item == nil:
	case name == "emailaddress":
		r.addPerson(person{attributes["opfcontactemailaddressname"], attributes["opfcontactemailaddressaddress"]})
	case name == "messageattachment":
		id := strings.Trim(attributes["opfattachmentcontentid"], "<>")
		if picture := strings.HasPrefix(attributes["opfattachmentcontenttype"], "image/"); id == "" || !picture {
			r.item.attachments = append(r.item.attachments, attachment{name: attributes["opfattachmentname"]})
		}
	default:
		r.element, r.text = name, r.text[:0]
	}
}

func (r *olmReader) addPerson(who person) {
	switch it := r.item; r.element {
	case "fromaddresses":
		it.from = cmp.Or(it.from, who)
	case "senderaddress":
		r.sender = who
	case "toaddresses":
		it.to = append(it.to, who)
	case "ccaddresses":
		it.cc = append(it.cc, who)
	case "bccaddresses":
		it.bcc = append(it.bcc, who)
	case "replytoaddresses":
		it.replyTo = append(it.replyTo, who)
	}
}

var markup = regexp.MustCompile(`(?i)<(html|body|div|p|br|span|meta)[\s/>]`)

func (r *olmReader) end(name string) {
	it := r.item
	if it == nil {
		return
	}
	text := strings.ToValidUTF8(string(bytes.TrimSpace(r.text)), "\ufffd")
	r.text = r.text[:0]
	switch name {
	case "subject":
		it.subject = text
	case "messageid":
		it.id = text
	case "inreplyto":
		it.parent = text
	case "references":
		it.refs = text
	case "threadindex":
		it.index = text
	case "exchangeconversationid":
		it.thread = text
	case "senttime":
		it.sent, _ = date.Parse(text)
	case "receivedtime":
		it.delivered, _ = date.Parse(text)
	case "displayto":
		r.shown = text
	case "preview":
		r.preview = text
	case "body", "htmlbody":
		if name == "body" && !markup.MatchString(text) {
			it.plain = []byte(text)
		} else if name == "htmlbody" && text != "" || len(it.html) == 0 {
			it.html = []byte(text)
		}
	case "isoutgoing":
		it.Outgoing = isSet(text)
	case "iscalendarmessage", "meetingdata":
		if isSet(text) || name == "meetingdata" && text != "" {
			it.class = "ipm.schedule.meeting"
		}
	case "email":
		r.finish(it)
	}
}

// isSet reads a flag, which may be spelled 1E0.
func isSet(flag string) bool {
	value, _ := strconv.ParseFloat(flag, 64)
	return value != 0 || strings.EqualFold(flag, "true")
}

func (r *olmReader) finish(it *Item) {
	it.from = cmp.Or(it.from, r.sender)
	if len(it.to) == 0 {
		it.to = named(r.shown)
	}
	if len(it.plain)+len(it.html) == 0 {
		it.plain = []byte(r.preview)
	}
	if root, _ := header.ThreadRoot(it.index); root != "" {
		it.thread = "" // the index also joins it to mail from other exports
	}
	r.item = nil
	r.found(it)
}
