package links

import (
	"net/url"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

func TestLinksTakeEachClientsForm(t *testing.T) {
	const id = "<a+b/c@host>"
	reply := Reply{To: []string{"lee@example.net", "o'neil@example.net"}, Subject: "Q&A plan", MessageID: id, Body: "Hi,\n好"}
	for _, c := range [][2]string{
		{Gmail(id, "sam+x@example.com"), "https://mail.google.com/mail/u/?authuser=sam%2Bx%40example.com#search/rfc822msgid:a%2Bb%2Fc%40host"},
		{Gmail(id, ""), "https://mail.google.com/mail/u/0/#search/rfc822msgid:a%2Bb%2Fc%40host"},
		{AppleMail(id), "message://%3Ca%2Bb%2Fc@host%3E"},
		{Thunderbird(id), "mid:a+b/c@host"},
		{Thunderbird("<CA+x=y$1%lee@[10.0.0.1]>"), "mid:CA+x=y$1%lee@[10.0.0.1]"},
		{Thunderbird("<a#b?c`d@host>"), "mid:a%23b%3Fc%60d@host"},
		{reply.Mailto(), "mailto:lee@example.net,o%27neil@example.net?subject=Re%3A%20Q%26A%20plan&In-Reply-To=%3Ca%2Bb%2Fc@host%3E&body=Hi%2C%0D%0A%E5%A5%BD"},
		{Reply{Subject: "RE: plan"}.Mailto(), "mailto:?subject=RE%3A%20plan&body="},
	} {
		if c[0] != c[1] {
			t.Errorf(" got %s\nwant %s", c[0], c[1])
		}
	}
}

func TestUnusableIDGivesNoLink(t *testing.T) {
	for _, id := range []string{"", "<>", "<a@b> OR in:inbox", "<a@b\r\nBcc:c@d>", "<a@b><c@d>"} {
		if got := Gmail(id, "") + AppleMail(id) + Thunderbird(id); got != "" {
			t.Errorf("%q gave %s", id, got)
		}
	}
}

func TestMailtoGainsNoHeaderOrRecipient(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b@example.net", "\r\n", "\n", "%0A", "?", "&bcc=", ",", ";", "#", " ", "\u2028"}), 0, 5)
	hostile := rapid.Map(pieces, func(s []string) string { return strings.Join(s, "") })
	for seed := range 500 {
		link := Reply{To: []string{hostile.Example(3 * seed)}, Subject: hostile.Example(3*seed + 1), MessageID: hostile.Example(3*seed + 2)}.Mailto()
		parsed, err := url.Parse(link)
		if err != nil {
			t.Fatal(err)
		}
		to, _ := url.PathUnescape(parsed.Opaque)
		headers := parsed.Query()
		if len(headers) > 3 || headers.Has("bcc") || parsed.Fragment != "" || strings.ContainsAny(to, ",; ") ||
			strings.ContainsFunc(to+headers.Get("subject")+headers.Get("In-Reply-To"), unicode.IsControl) {
			t.Errorf("unsafe: %s", link)
		}
	}
}
