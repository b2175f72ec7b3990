package mailgen

import (
	"bytes"
	"fmt"
	"html"
	"math/rand/v2"
	"mime/quotedprintable"
	"strings"
	"time"
)

const (
	base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	base64Line   = 76 + len("\n")
)

// parts makes the MIME of a mailbox.
type parts struct {
	random     *rand.Rand
	hops       int
	newsletter []byte
	// noise is base64 that does not compress, of which each attachment is a prefix.
	noise []byte
}

func newParts(random *rand.Rand, attachmentKB int) parts {
	p, offers := parts{random: random, hops: 2}, 8
	if attachmentKB > 0 {
		p.hops, offers = 6, 200
	}
	// Twice the mean size: base64 writes 57 bytes on a line.
	p.noise = make([]byte, 2*attachmentKB*1000/57*base64Line)
	for i := range p.noise {
		p.noise[i] = base64Digits[random.IntN(len(base64Digits))]
		if (i+1)%base64Line == 0 {
			p.noise[i] = '\n'
		}
	}
	page := "<html><body><table>\n"
	for i := range offers {
		page += fmt.Sprintf(`<tr><td style="padding:6px;font-family:Helvetica"><a href="https://store.example/item/%d">New this week</a> Why wait?</td></tr>`+"\n", i)
	}
	p.newsletter = []byte("List-Unsubscribe: <https://store.example/leave>\nPrecedence: bulk\n" + textPart("html", page+"</table></body></html>\n"))
	return p
}

// trace returns the headers that relays add to incoming mail.
func (p parts) trace(id int, date time.Time) (headers []byte) {
	for hop := range p.hops {
		headers = fmt.Appendf(headers, "Received: from relay%[1]d.example.net (relay%[1]d.example.net [192.0.2.%[1]d])\n"+
			"        by mx.example.com with ESMTPS id %[2]x;\n        %[3]s\n"+
			"DKIM-Signature: v=1; a=rsa-sha256; d=example.net; s=key%[1]d;\n        b=%[4]s\n",
			hop+1, id, date.Format(time.RFC1123Z), base64Digits)
	}
	return headers
}

// body returns text as plain and HTML alternatives, sometimes with an attachment.
func (p parts) body(text string) [][]byte {
	markup := "<div>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br>\n") + "</div>\n"
	alternatives := []byte("Content-Type: multipart/alternative; boundary=inner\n\n" +
		"--inner\n" + textPart("plain", text) + "\n--inner\n" + textPart("html", markup) + "\n--inner--\n")
	if len(p.noise) == 0 || p.random.IntN(6) > 0 {
		return [][]byte{alternatives}
	}
	return [][]byte{
		[]byte("Content-Type: multipart/mixed; boundary=outer\n\n--outer\n"),
		alternatives,
		[]byte("--outer\nContent-Type: application/pdf\nContent-Disposition: attachment; filename=pages.pdf\nContent-Transfer-Encoding: base64\n\n"),
		p.noise[:base64Line*(1+p.random.IntN(len(p.noise)/base64Line))],
		[]byte("--outer--\n"),
	}
}

func textPart(subtype, text string) string {
	var encoded bytes.Buffer
	w := quotedprintable.NewWriter(&encoded)
	_, _ = w.Write([]byte(text)) // a Buffer cannot fail
	_ = w.Close()
	return "Content-Type: text/" + subtype + "; charset=UTF-8\nContent-Transfer-Encoding: quoted-printable\n\n" +
		strings.ReplaceAll(encoded.String(), "\r\n", "\n")
}
