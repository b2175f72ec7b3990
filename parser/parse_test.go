package parser

import (
	"encoding/base64"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

const annToBo = "From: Ann Lee <ann@example.com>\nTo: bo@example.org\nSubject: Plan\nDate: Mon, 12 Jan 2026 09:00:00 +0100\n"

func mustParse(t *testing.T, raw string) *Message {
	t.Helper()
	m, err := Parse([]byte(raw))
	if err != nil {
		t.Fatalf("%v: %.200q", err, raw)
	}
	return m
}

func leaf(contentType, body string) string { return "Content-Type: " + contentType + "\n\n" + body }

// multi uses its subtype as its boundary.
func multi(subtype string, parts ...string) string {
	delimiter := "\n--" + subtype
	return leaf("multipart/"+subtype+"; boundary="+subtype, delimiter+"\n"+strings.Join(parts, delimiter+"\n")+delimiter+"--\n")
}

func inBase64(contentType, body string) string {
	return "Content-Transfer-Encoding: base64\n" + leaf(contentType, base64.StdEncoding.EncodeToString([]byte(body))+"\n")
}

func cutBefore(raw, lost string) string { return raw[:strings.LastIndex(raw, lost)] }

const (
	asAttachment = "Content-Disposition: attachment\n"
	yesRTF       = `{\rtf1 Yes.}`
	rtfInTNEF    = "\x78\x9f\x3e\x22..\x01\x03\x90..\x28\x00\x00\x00\x02\x01\x09\x10\x01\x00\x00\x00\x1c\x00\x00\x00........MELA...." + yesRTF + ".."
	signedData   = "\x30\x80\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x80\x06\x00\xa0\x80\x04\x05\nYes."
)

var (
	yesPlain = leaf("text/plain", "Yes.")
	yesHTML  = leaf("text/html", "<p>Yes!</p>")
	somePDF  = inBase64("application/pdf", "%PDF-1.7 and so on")

	bodyCases = map[string]struct {
		entity, text string
		body         Body
		attachments  int
	}{
		"plain is preferred":     {multi("alternative", yesPlain, yesHTML), "Yes.", Whole, 0},
		"empty plain":            {multi("alternative", leaf("text/plain", " \n"), yesHTML), "Yes!", Whole, 0},
		"stub plain":             {multi("alternative", leaf("text/plain", "This mail needs HTML."), yesHTML), "Yes!", Whole, 0},
		"only an emoji":          {multi("alternative", leaf("text/plain", "👍"), leaf("text/html", "<img>")), "👍", Whole, 0},
		"text around a file":     {multi("mixed", yesPlain, somePDF, leaf("text/plain", "And you?")), "Yes.\nAnd you?", Whole, 1},
		"file in an alternative": {multi("alternative", yesPlain, multi("mixed", yesHTML, somePDF, yesHTML)), "Yes.", Whole, 1},
		"attached text":          {multi("mixed", asAttachment+leaf("text/plain", "Why?"), yesPlain, leaf("text/plain; name=a.txt", "How?")), "Yes.", Whole, 2},
		"pictures":               {multi("mixed", multi("related", yesHTML, leaf("image/png", "")), leaf("image/jpeg", "")), "Yes!", Whole, 1},
		"forwarded message":      {multi("mixed", yesPlain, leaf("message/rfc822", annToBo+multi("related", yesHTML, somePDF))), "Yes.", Whole, 1},
		"flowed":                 {leaf("text/plain; format=flowed", "Could \nyou?\n"), "Could you?", Whole, 0},
		"unknown encoding":       {"Content-Transfer-Encoding: 8-bit\n" + yesPlain, "Yes.", Whole, 0},
		"misspelt encoding":      {"Content-Transfer-Encoding: Quoted Printable\n" + leaf("text/plain,charset=utf-8", "Yes=2E"), "Yes.", Whole, 0},
		"base64 in name only":    {"Content-Transfer-Encoding: base64\n\nYes, go ahead.\n", "Yes, go ahead.", Whole, 0},
		"HTML sent as plain":     {"\n<html><body>Yes.</body></html>", "Yes.", Whole, 0},
		"charset in the page":    {inBase64("text/html", "<meta charset=koi8-r>\xe4\xc1"), "Да", Whole, 0},
		"only RTF":               {multi("mixed", asAttachment+inBase64("application/rtf; name=rtf-body.rtf", yesRTF)), "Yes.", Whole, 0},
		"RTF beside the text":    {multi("mixed", yesHTML, asAttachment+inBase64("application/rtf; name=rtf-body.rtf", yesRTF)), "Yes!", Whole, 0},
		"attached RTF":           {multi("mixed", asAttachment+inBase64("application/rtf; name=lease.rtf", yesRTF)), "", Whole, 1},
		"HTML in RTF":            {leaf("text/rtf", `{\rtf1\fromhtml1 Yes.{\*\htmltag <blockquote type=cite>}Well?}`), "Yes.\n> Well?", Whole, 0},
		"RTF in TNEF":            {inBase64("application/ms-tnef", rtfInTNEF), "Yes.", Whole, 0},
		"protected":              {multi("mixed", yesPlain, asAttachment+leaf("application/octet-stream; name=message_v2.rpmsg", "")), "", Encrypted, 0},
		"confidential mode":      {"X-Gm-Locker: 1\n\nThis was sent in confidential mode.", "", Encrypted, 0},
		"protected and opened":   {"Content-Class: rpmsg.message\n" + yesPlain, "Yes.", Whole, 0},
		"no body":                {"", "", Whole, 0},

		"signed":        {multi("signed", yesPlain, leaf("application/pgp-signature", "x")), "Yes.", Whole, 0},
		"opaque-signed": {inBase64("application/pkcs7-mime", signedData), "Yes.", Whole, 0},
		"clear-signed": {"\n-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nYes.\n- -- \n-----BEGIN PGP SIGNATURE-----\nx\n-----END PGP SIGNATURE-----\n",
			"Yes.\n--", Whole, 0},
		"PGP/MIME":   {multi("encrypted", leaf("application/pgp-encrypted", "Version: 1"), somePDF), "", Encrypted, 0},
		"inline PGP": {"\n-----BEGIN PGP MESSAGE-----\n\nx\n-----END PGP MESSAGE-----\n", "", Encrypted, 0},
		"quoted PGP": {"\nYes.\n> -----BEGIN PGP MESSAGE-----\n", "Yes.\n> -----BEGIN PGP MESSAGE-----", Whole, 0},
		"S/MIME":     {inBase64("application/pkcs7-mime; smime-type=enveloped-data", "\x30\x80"), "", Encrypted, 0},
		"TNEF":       {inBase64("application/ms-tnef", "\x78\x9f\x3e\x22..\x01\x0c\x80\x02\x00\x04\x00\x00\x00Yes..."), "Yes.", Whole, 0},

		"no last delimiter":      {cutBefore(multi("mixed", yesPlain), "--mixed--"), "Yes.", Whole, 0},
		"cut in an attachment":   {cutBefore(multi("mixed", yesPlain, somePDF), "IHNv"), "Yes.", Whole, 1},
		"cut in the HTML twin":   {cutBefore(multi("alternative", yesPlain, yesHTML), "es!"), "Yes.", Whole, 0},
		"cut in the text":        {cutBefore(multi("mixed", multi("alternative", yesPlain)), "s."), "Ye", CutOff, 0},
		"cut before the text":    {cutBefore(multi("mixed", yesPlain), "plain"), "", CutOff, 0},
		"cut before the parts":   {cutBefore(multi("mixed", yesPlain), "\n--mixed\n"), "", CutOff, 0},
		"cut in the headers":     {"Message-ID: <a@exa", "", CutOff, 0},
		"cut in a header's name": {"Message-I\n\n", "", CutOff, 0},
		"cut in a part's header": {cutBefore(multi("mixed", "Content-Type: text/plain\n"+somePDF), "r-Encoding") + "\n\n", "", CutOff, 0},
		"ruined base64":          {"Content-Transfer-Encoding: base64\n\n#$%^&*!\n", "", CutOff, 0},
		"turns to garbage":       {"\nYe\x01\x00\x02\x03\x00s", "Ye", CutOff, 0},
	}
)

func TestBodies(t *testing.T) {
	for name, c := range bodyCases {
		m := mustParse(t, annToBo+c.entity)
		if text := strings.TrimSpace(m.Text); text != c.text || m.Body != c.body || m.Attachments != c.attachments {
			t.Errorf("%s: text %q, body %d, %d attachments; want %q, %d, %d", name, text, m.Body, m.Attachments, c.text, c.body, c.attachments)
		}
	}
}

func TestTextWithNoHeadersIsAnErrorBesideTheText(t *testing.T) {
	const text = "Note: call Bo\n\nCould you?\n"
	if m, err := Parse([]byte(text)); !errors.Is(err, ErrNoHeaders) || m.Text != text {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestHowAMessageIsSavedChangesNothing(t *testing.T) {
	raw := annToBo + "Message-ID: <a@example.com>\n" + multi("mixed", leaf("text/plain", "One.\n\nTwo.\n"), somePDF)
	want := mustParse(t, raw)
	for _, above := range []string{"", "\ufeff", "\n", "From ann Mon Jan 12 09:00:00 2026\n", "\ufeffFrom - x\n>From - x\n"} {
		for _, eol := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			saved := []byte(strings.ReplaceAll(above+raw, "\n", eol))
			if got := mustParse(t, string(saved)); !reflect.DeepEqual(got, want) || !looksLikeMail(saved) {
				t.Errorf("%q above, %q line ends: got %+v", above, eol, got)
			}
		}
	}
}

func TestMessageOutlivesItsBytesAndItsDecoder(t *testing.T) {
	var d decoder
	raw := []byte(annToBo + "References: <a@x> <b@x>\n" + yesPlain)
	want := mustParse(t, string(raw))
	got, _, _ := d.decode(raw, envelope{})
	clear(raw)
	_, _, _ = d.decode([]byte(strings.ToUpper(annToBo)+"\nNo."), envelope{})
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestFromLinesAreUnescapedOnlyInAnMbox(t *testing.T) {
	for mbox, want := range map[bool]string{true: "From here", false: ">From here"} {
		if m, _, _ := new(decoder).decode([]byte(annToBo+"\n>From here"), envelope{mbox: mbox}); m.Text != want {
			t.Errorf("got %q, want %q", m.Text, want)
		}
	}
}

func TestSenders(t *testing.T) {
	for headers, want := range map[string]Address{
		"From: \"Ann\" <MAILER-DAEMON>\nX-libpst-forensic-sender: /O=ACME/CN=ANN\n": {"Ann", "/o=acme/cn=ann"},
		"From: Lee, Ann\n":                      {"Lee, Ann", ""},
		"From: Ann Lee, PhD <ann@x>\n":          {"Ann Lee, PhD", "ann@x"},
		"From: MAILER-DAEMON (Mail System)\n":   {"Mail System", "mailer-daemon"},
		"Return-Path: <ann@x>\n":                {"", "ann@x"},
		"Subject: no sender, still delivered\n": {},
		"From: \xd5\xc5\xce\xb0 <wei@x>\n":      {"张伟", "wei@x"},
		"From: Ren\xe9e <renee@x>\n":            {"Renée", "renee@x"},
		"From: \xb3\x5c <xu@x>\n" + multi("mixed", leaf("text/plain; charset=big5", "")): {"許", "xu@x"},
		"From: Ann via Team <team@x>\nList-Id: <team.x>\nX-Original-From: Ann <ann@x>\n": {"Ann", "ann@x"},
	} {
		if got := mustParse(t, headers+"\n").From; got != want {
			t.Errorf("%q: got %+v, want %+v", headers, got, want)
		}
	}
}

func TestRawNameIsReadInTheCharsetOfTheRest(t *testing.T) {
	const name, subject = "\xc8\xab\xb1\xe6\xb5\xbf", "\xc8\xae\xc0\xce \xba\xce\xc5\xb9\xb5\xe5\xb8\xb3\xb4\xcf\xb4\xd9"
	for _, rest := range []string{"Subject: " + subject + "\n\n", "\n" + subject + "\n"} {
		if got := mustParse(t, "From: "+name+" <hong@x>\n"+rest).From.Name; got != "홍길동" {
			t.Errorf("%q: got %q", rest, got)
		}
	}
}

func TestDateFallsBackOnReceivedThenTheSeparator(t *testing.T) {
	const received = "Received: from a (192.0.2.1);\n Tue, 13 Jan 2026 09:00:00 +0000\n"
	for raw, day := range map[string]int{
		received + "Date: 13 Jan 2026 00:30 -0900\n": 13,
		received + annToBo:                           13,
		received + "Received: from b by a; 12 Jan 2026 08:01 +0000\n" + annToBo:         12,
		received + "Date: 1 Jan 4501 00:00\n":                                           13,
		"From 1826@xxx Wed Jan 14 09:00:00 +0000 2026\nDate: unknown\n":                 14,
		"From - Thu Jan 15 09:00:00 2026\nTo: bo@x\n":                                   15,
		"Received: (local)\n" + received:                                                13,
		"X-OriginalArrivalTime: 16 Jan 2026 09:00:00.0123 (UTC) FILETIME=[5E2A:01DC]\n": 16,
		"From 1826@xxx\nTo: bo@x\n":                                                     0,
	} {
		got := mustParse(t, raw).Date
		if got.IsZero() != (day == 0) || day != 0 && got.Format(time.DateOnly) != fmt.Sprint("2026-01-", day) {
			t.Errorf("%q: got %v", raw, got)
		}
	}
}

func TestRepliesShareTheRootOfThreadIndex(t *testing.T) {
	conversation := func(index string) string {
		return mustParse(t, "Thread-Index: "+base64.StdEncoding.EncodeToString([]byte(index))+"\n").Conversation
	}
	root := strings.Repeat("r", 22)
	if got := conversation(root); got == "" || got != conversation(root+"\xffmore") || got == conversation(root[1:]+"s") {
		t.Errorf("got %q", got)
	}
}

func TestMarks(t *testing.T) {
	const unsubscribe = "List-Unsubscribe: <https://example.com/u>\n"
	for rest, want := range map[string]Marks{
		unsubscribe:                                         Bulk,
		unsubscribe + "List-Id: <news.x>\n":                 Bulk,
		unsubscribe + "X-Google-Group-Id: 1\n":              List,
		"List-Post: <mailto:l@x>\nPrecedence: bulk\n":       List,
		"List-Post: NO\nX-Campaign: 1\n":                    Bulk,
		"X-Auto-Response-Suppress: All\n":                   0,
		"X-Mailer: Zendesk Mailer\n":                        Helpdesk,
		"X-RT-Ticket: x #1\nPrecedence: bulk\n":             Helpdesk | Bulk,
		"X-Mailer: PHPMailer 6.9.1\n":                       Scripted,
		"X-Mailer: Apple Mail (2.3)\n":                      0,
		"Auto-Submitted: no\n":                              0,
		"Auto-Submitted: Auto-Replied (away)\n":             AutoReplied,
		"X-Autoreply: yes\n":                                AutoReplied,
		"Auto-Submitted: auto-generated\nReturn-Path: <>\n": AutoGenerated | NullSender,

		multi("alternative", yesPlain, leaf("text/calendar; method=reply", "")):                        Calendar | CalendarResponse,
		leaf("text/calendar", "BEGIN:VCALENDAR\r\nMETHOD:CANCEL\r\n"):                                  Calendar,
		multi("mixed", yesPlain, asAttachment+leaf("text/calendar; method=PUBLISH", "")):               0,
		multi("mixed", yesPlain, leaf("message/rfc822", leaf("text/calendar; method=REQUEST", ""))):    0,
		multi("alternative", yesPlain, leaf("text/vnd.google.email-reaction+json", "{}")):              Reaction,
		leaf("multipart/report; report-type=disposition-notification", "Read."):                        ReadReceipt,
		multi("report", yesPlain, leaf("message/delivery-status", "Action: delayed\nStatus: 4.4.1\n")): DeliveryReport,
	} {
		if got := mustParse(t, annToBo+rest).Marks; got != want {
			t.Errorf("%q: got %b, want %b", rest, got, want)
		}
	}
}

func TestOnlyBulkMailThatAnswersNothingIsUndecoded(t *testing.T) {
	for headers, want := range map[string]Body{
		"Subject: Offers\n":             Undecoded,
		"Reply-To: help@shop.example\n": Undecoded,
		"Reply-To: mia@example.net\n":   Whole,
		"X-JIRA-FingerPrint: 1\n":       Whole,
		"List-Post: <mailto:l@x>\n":     Whole,
		"Subject: [team] Re: Plan\n":    Whole,
		"In-Reply-To: <a@x>\n":          Whole,
		"X-Gmail-Labels: Sent\n":        Whole,
		"Return-Path: <>\n":             Whole,
	} {
		if m := mustParse(t, "From: news@mail.shop.example\nList-Unsubscribe: <mailto:u@x>\n"+headers+yesPlain); m.Body != want || (m.Text == "") != (want == Undecoded) {
			t.Errorf("%q: body %d, text %q", headers, m.Body, m.Text)
		}
	}
}

func TestBounceAnswersTheMessageThatItReturns(t *testing.T) {
	const returned = annToBo + "Message-ID:\n <asked@x>\n"
	status := leaf("message/delivery-status", "Reporting-MTA: dns; x\n\nFinal-Recipient: rfc822; cy@x\nAction: delayed\n\n"+
		"Final-Recipient: rfc822; <Bo@x>\nAction: failed\n")
	for _, rest := range []string{
		multi("report", yesPlain, status, leaf("message/rfc822", returned+"\nCould you?")),
		multi("report", yesPlain, status, inBase64("text/rfc822-headers", returned)),
		"X-Failed-Recipients: bo@x\n\nIt failed. A copy follows.\n\n" + returned,
	} {
		m := mustParse(t, "From: mailer-daemon@x\n"+rest)
		if m.InReplyTo != "<asked@x>" || m.Marks != DeliveryReport|DeliveryFailed || !slices.Equal(m.FailedRecipients, []string{"bo@x"}) {
			t.Errorf("%q: got %+v", rest, m)
		}
	}
	if m := mustParse(t, annToBo+"\nSee below.\n"+returned); m.InReplyTo != "" {
		t.Errorf("a person's forward answers %s", m.InReplyTo)
	}
}

func TestFilingFromHeaders(t *testing.T) {
	for line, want := range map[string]Filing{
		"X-Gmail-Labels: Trash,\n Drafts":                       Trash | Draft,
		"X-Gmail-Labels: =?UTF-8?Q?Archiv=C3=A9s,Envoy=C3=A9?=": Sent,
		`X-Gmail-Labels: Inbox,"Old, Drafts, etc",Work/Drafts`:  0,
		"X-Mozilla-Status: 0009":                                Expunged,
		"X-Mozilla-Status: 0801":                                Unsent,
		"X-Mozilla-Status2: 00200000":                           Expunged,
		"X-Mozilla-Draft-Info: internal/draft":                  Draft,
		"X-Mozilla-Draft-Info: internal/draft\nReceived: by x":  0,
		"X-Unsent: 1":         Unsent,
		"X-Status: AD":        Expunged,
		"X-Status: Delivered": 0,
		`X-Folder: \Ann\Notes Folders\'sent mail`: Sent,
	} {
		if got := mustParse(t, annToBo+line+"\n").Filing; got != want {
			t.Errorf("%s: got %b, want %b", line, got, want)
		}
	}
}

func TestMailThatWasSentOrReceivedIsNoDraft(t *testing.T) {
	const relayed = "Received: from a by b; Mon, 12 Jan 2026 08:00:00 +0000\n"
	for headers, want := range map[string]Filing{
		relayed + "X-Unsent: 1":                            0,
		relayed + "X-Folder: Clients/Drafts":               0,
		relayed + "X-Gmail-Labels: Send later":             0,
		"Delivered-To: bo@x\nX-Gmail-Labels: Drafts,Trash": Trash,
		"X-Folder: Inbox\nX-Unsent: 1":                     0,
		"X-Folder: Sent\nX-Unsent: 1":                      Sent,
		"X-Gmail-Labels: Inbox,Send later":                 0,
		"X-Gmail-Labels: Archived,Concepten":               0,
		"X-Gmail-Labels: Sent,Concepten":                   Sent,
		"X-Gmail-Labels: Gearchiveerd,Concepten":           Draft,
		"X-Gmail-Labels: Opened,Scheduled":                 Unsent,
		"Received: by 10.0.0.1 with HTTP; Mon, 12 Jan 2026 08:00:00 +0000\nX-Gmail-Labels: Drafts": Draft,
	} {
		if got := mustParse(t, annToBo+headers+"\n").Filing; got != want {
			t.Errorf("%s: got %b, want %b", headers, got, want)
		}
	}
}

func TestPlaceholderOfMbsyncIsUnreadAndSaysSo(t *testing.T) {
	stub := strings.Replace(annToBo, "Plan", "[placeholder] Re: Plan", 1) + "\nHaving a size of 2.1MiB, this message is over the MaxSize limit.\n"
	h := mustRead(t, savedAs(t, "a.eml", stub))
	h.wantOneProblem(t, "", MessageShortened, "MaxSize")
	if m := h.messages[0]; m.Subject != "Re: Plan" || m.Text != "" || m.Body != CutOff {
		t.Errorf("got %+v", m)
	}
	mustRead(t, savedAs(t, "a.eml", letter("[placeholder] text"))).wantMail(t, filed{"[placeholder] text": 0})
}

func TestOnlyWholeFolderNamesFileMail(t *testing.T) {
	for want, names := range map[Filing][]string{
		Sent:   {"Sent Items", "sent_items", "_sent_mail", "[Gmail]/Sent Mail", "INBOX.Sent", "已发送", "寄件備份", "Envoye\u0301s"},
		Draft:  {"Drafts", "Entwürfe", "下書き"},
		Unsent: {"Outbox", "Boîte d’envoi"},
		Spam:   {"Junk E-mail", "垃圾邮件"},
		Trash:  {"Deleted Items", "Корзина"},
		inbox:  {"Inbox", "收件箱"},
		0:      {"Sentinel", "Contract drafts", "Sent to legal", "[", ""},
	} {
		for _, name := range names {
			if got := folderFiling(name); got != want {
				t.Errorf("%q: got %b, want %b", name, got, want)
			}
		}
	}
}

func TestMailIsToldFromOtherFiles(t *testing.T) {
	for head, want := range map[string]bool{
		annToBo + "\nHi": true,
		"X-GM-THRID: 1\nX-Gmail-Labels: Chat\n\nHi":                               true,
		"Received: by a; 12 Jan 2026 09:00\nX-Long: " + strings.Repeat("a\n ", 9): true,
		"From: Ann Lee\nTo: Bo\nDate: 12 Jan 2026 09:00\n\nHi":                    true,

		"Subject: shopping\nTo: do\n\nmilk":                                                  false,
		"From: Ann\nTo: All staff\nDate: 12 January 2026\nSubject: Memo\n\nHi":               false,
		"HTTP/1.1 200 OK\nDate: Mon, 12 Jan 2026 09:00:00 GMT\nFrom: a@x\n\n":                false,
		"Date: Mon, 12 Jan 2026 09:00:00 GMT\nContent-Type: text/html\n\n":                   false,
		"BEGIN:VCARD\nVERSION:3.0\nEMAIL:ann@x\nEND:VCARD\n":                                 false,
		"{\"from\": \"a@x\",\n\"to\": \"b@x\",\n\"subject\": \"\"}\n":                        false,
		"// <!-- <mdb:mork:z v=\"1.4\"/> -->\n" + annToBo:                                    false,
		"package mail\nconst m = `\n" + annToBo:                                              false,
		"From: <Saved by Blink>\nSubject: A\nDate: 12 Jan 2026 09:00\nMIME-Version: 1.0\n\n": false,
	} {
		if got := looksLikeMail([]byte(head)); got != want {
			t.Errorf("%q: got %v", head, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range bodyCases {
		f.Add([]byte(annToBo + c.entity))
	}
	f.Add([]byte("From: \xd5\xc5 <postmaster@x>\nX-Gmail-Labels: \"a\nX-GM-THRID: \xff\n" + leaf("message/delivery-status", "Action: failed")))
	f.Fuzz(func(t *testing.T, raw []byte) {
		looksLikeMail(raw)
		for _, input := range [][]byte{raw, condense(raw, 7)} {
			if m, _ := Parse(input); !utf8.ValidString(fmt.Sprint(*m)) {
				t.Errorf("not UTF-8: %q", fmt.Sprint(*m))
			}
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	const relay = "Received: from a.example.net (a.example.net [192.0.2.1])\n by b.example.com;\n Mon, 12 Jan 2026 09:00:00 +0000\n"
	text := "Content-Transfer-Encoding: quoted-printable\n" + leaf("text/plain; charset=UTF-8", strings.Repeat("The caf=C3=A9 is open again.\n", 30))
	page := leaf("text/html; charset=UTF-8", strings.Repeat("<p style=\"font-family:Arial\">The café is open again.</p>\n", 30))
	for name, rest := range map[string]string{
		"bulk":       "Precedence: bulk\n" + page,
		"human":      "References: <a@x> <b@x>\n" + multi("alternative", text, page),
		"html":       page,
		"unlabelled": "Cc: " + strings.Repeat("=?x?Q?"+strings.Repeat("=FE=81", 20)+"?= <a@x>,\n ", 1000) + "\n" + text,
		"attachment": multi("mixed", text, leaf("application/pdf", base64Lines(1<<20))),
	} {
		b.Run(name, func(b *testing.B) {
			var d decoder
			raw := []byte(relay + relay + annToBo + "Message-ID: <c@example.com>\n" + rest)
			b.SetBytes(int64(len(raw)))
			b.ReportAllocs()
			for b.Loop() {
				_, _, _ = d.decode(raw, envelope{mbox: true})
			}
		})
	}
}
