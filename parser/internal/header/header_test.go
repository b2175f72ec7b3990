package header

import (
	"bufio"
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/emersion/go-message/textproto"
)

func TestBrokenLinesLoseNeitherHeadersNorText(t *testing.T) {
	for name, c := range map[string]struct{ raw, subject, body string }{
		"well-formed":          {"SUBJECT: a\r\n\tb\r\nSubject: later\r\n\r\ntext", "a b", "text"},
		"lone dot":             {"Subject: a\n.\nTo: x\n\ntext", "a", "text"},
		"wrapped by a gateway": {"Subject: a\nb c\nTo: x\n\ntext", "a b c", "text"},
		"separator":            {"Subject: a\n>From - Mon Jan 12\nTo: x\n\ntext", "a", "text"},
		"lost fold":            {"Subject: a;\nb=c\n\ntext", "a; b=c", "text"},
		"space before colon":   {"Subject : a\n\ntext", "a", "text"},
		"no blank line":        {"Subject: a\nCould you send it?\n\nAnn", "a", "Could you send it?\n\nAnn"},
		"no headers":           {"Could you send it?\n", "", "Could you send it?\n"},
		"cut off":              {"Subject: a\nMess", "a", ""},
	} {
		var h Header
		body, err := h.Read([]byte(c.raw))
		if err != nil || h.Get(Subject) != c.subject || string(body) != c.body {
			t.Errorf("%s: subject %q, body %q, %v", name, h.Get(Subject), body, err)
		}
	}
}

func TestEncodedWords(t *testing.T) {
	for in, want := range map[string]string{
		"Re: =?utf-8?Q?caf=C3=A9_au?= lait":                             "Re: café au lait",
		"=?utf-8?Q?caf=C3?= =?UTF-8?B?qQ?=":                             "café",
		"=?utf8?Q?caf=C3?= =?UTF-8?B?qQ?=":                              "café",
		"=?gb2312?B?sai8?= =?gbk?B?27Wl?=":                              "报价单",
		"=?unknown-8bit?B?sai827Wl?=":                                   "报价单",
		"=?gbk?B?sai8?= =?gbk?B?27Wl?=":                                 "报价单",
		"=?iso-8859-1*fr?q?=E9?= =?gbk?b?tqk=?= x":                      "é订 x",
		"=?iso-2022-jp?B?GyRCRnwbKEI=?= =?iso-2022-jp?B?GyRCS1wbKEI=?=": "日本",
		"=?utf-8?Q?a=0D=0Ab=1B?=":                                       "a  b",
		"is x =? y =?utf-8?Q?cut_sho":                                   "is x =? y cut sho",
	} {
		if got := Text(in); got != want {
			t.Errorf("%q: got %q, want %q", in, got, want)
		}
	}
}

func people(list string) string {
	var all []string
	Addresses(list, func(name, email string) { all = append(all, name+"<"+email+">") })
	return strings.Join(all, "|")
}

func TestOneBadAddressCostsOnlyItself(t *testing.T) {
	for list, want := range map[string]string{
		"Ann@X.org":                                 "<ann@x.org>",
		`"Lee, Ann" <ann@x>, bo@x; Cy <CY@x>`:       "Lee, Ann<ann@x>|<bo@x>|Cy<cy@x>",
		"=?utf-8?Q?Lee=2C_Ann?= <ann@x>,bo@x":       "Lee, Ann<ann@x>|<bo@x>",
		"=?utf-8?Q?Ann_Lee,_PhD?= <ann@x>":          "Ann Lee, PhD<ann@x>",
		"=?utf-8?Q?Ann_=3Cann=40x=3E?=":             "Ann<ann@x>",
		"Lee, Ann <ann@x>, Mei Zhou, Bo <bo@x>":     "Lee, Ann<ann@x>|Mei Zhou<>|Bo<bo@x>",
		"=?utf-8?Q?Ann_Lee=3B_Mei_Zhou?=":           "Ann Lee<>|Mei Zhou<>",
		"Lee, Ann; Mei Zhou":                        "Lee, Ann<>|Mei Zhou<>",
		"Team: ann@x, Bo <bo@x>;, cy@x":             "<ann@x>|Bo<bo@x>|<cy@x>",
		"undisclosed-recipients:; (no To header)":   "",
		"<Undisclosed-Recipient:;@x>":               "",
		"ann@x (Ann, of sales), Bo (IT) <bo@x>":     "Ann, of sales<ann@x>|Bo (IT)<bo@x>",
		`"'Ann Lee'" <ann@x>, 'bo@x'`:               "Ann Lee<ann@x>|<bo@x>",
		`"Ann \"A\" Lee" <ann@x>`:                   `Ann "A" Lee<ann@x>`,
		`"ann@y" <ann@x>`:                           "ann@y<ann@x>",
		"Ann </O=ACME/OU=A, B (X)/CN=ANN>, bo@x":    "Ann</o=acme/ou=a, b (x)/cn=ann>|<bo@x>",
		"/O=ACME/OU=FIRST GROUP (FY1)/CN=ANN; bo@x": "</o=acme/ou=first group (fy1)/cn=ann>|<bo@x>",
		`"Ann <ann@x>, "Bo" <bo@x>`:                 "Ann<ann@x>|Bo<bo@x>",
		"Ann <ann@x, (Bo <bo@x>,, <>":               "Ann<ann@x>|(Bo<bo@x>",
		"'van Lee, Ann'":                            "van Lee, Ann<>",
		"Mei Zhou, Ann Lee":                         "Mei Zhou<>|Ann Lee<>",
		"ann@x；王，芳 <fang@x>，bo@x、cy@x":              "<ann@x>|王，芳<fang@x>|<bo@x>|<cy@x>",
		"Ann <IMCEAEX-_O=ACME_OU=A+20B_CN=ANN@x>":   "Ann</o=acme/ou=a b/cn=ann>",
		"ann@x., Bo <bo@x.>":                        "<ann@x>|Bo<bo@x>",
		"ann@x bo@x":                                "<ann@x>|<bo@x>",
		"Ann <ann@x> Bo <bo@x>":                     "Ann<ann@x>|Bo<bo@x>",
		"Ann <mailto:ann@x>, <@relay:bo@x>":         "Ann<ann@x>|<bo@x>",
		"Ann Lee <ann@x<mailto:ann@x>>":             "Ann Lee<ann@x>",
		"Ann Lee [mailto:ann@x]":                    "Ann Lee<ann@x>",
	} {
		if got := people(list); got != want {
			t.Errorf("%s:\n got %s\nwant %s", list, got, want)
		}
	}
}

func TestMalformedIDs(t *testing.T) {
	for in, want := range map[string]string{
		"<A@x>,<b@x> (note) <c>": "<A@x> <b@x> <c>",
		"a@x, b@x":               "<a@x> <b@x>",
		"a@x <b@x>":              "<b@x>",
		"1234":                   "<1234>",
		"<>":                     "",
		"your mail of Monday":    "",
		"<a@ x> <<b@x>> <c@x":    "<a@x> <b@x> <c@x>",
		"=?utf-8?Q?=3Ca@x=3E?=":  "<a@x>",
	} {
		if got := strings.Join(AppendIDs(nil, in), " "); got != want {
			t.Errorf("%q: got %q, want %q", in, got, want)
		}
	}
	if got := Parent("Message from Ann <ann@x> of Monday <id@x>"); got != "<id@x>" {
		t.Errorf("parent is %q", got)
	}
}

func TestParams(t *testing.T) {
	for _, value := range []string{
		`Text/Plain; B="a=b"`, `text/plain;x="; b=no";b=a=b`, `text/plain b = "a=b`, `text/plain; b*0="a"; b*1*=%3Db`,
	} {
		if token, params := Token(value); token != "text/plain" || Param(params, "b") != "a=b" {
			t.Errorf("%s: got %q, %q", value, token, Param(params, "b"))
		}
	}
}

func FuzzFastPathEqualsLibrary(f *testing.F) {
	f.Add([]byte("To: a\r\nX: y\r\n z\r\nto:\r\n b \r\n\t\r\n c\r\nSubject: s\r\nSUBJECT: t\r\nList-Id: l\r\n\r\nbody"))
	f.Add([]byte("From: a\n.\nDate : b\n"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		var fast, library Header
		if _, err := fast.Read(raw); err != nil {
			t.Fatal(err)
		}
		body, ok := fast.scan(raw)
		if !ok {
			return
		}
		all, err := textproto.ReadHeader(bufio.NewReader(bytes.NewReader(raw[:len(raw)-len(body)])))
		if err != nil {
			t.Fatal(err)
		}
		for fields := all.Fields(); fields.Next(); {
			if library.begin(fieldNamed([]byte(fields.Key()))) {
				library.extend([]byte(fields.Value()))
			}
		}
		if !slices.Equal(fast.values, library.values) || !bytes.Equal(fast.buf, library.buf) {
			t.Errorf("fast %v %q, library %v %q", fast.values, fast.buf, library.values, library.buf)
		}
	})
}

func FuzzValues(f *testing.F) {
	f.Add(`G: "a\"b" <a@x> (c), =?gbk?B?sai8?= </O=A,B>; b*0*=''%41`)
	f.Fuzz(func(t *testing.T, value string) {
		value = strings.ToValidUTF8(value, "")
		Param(value, "b")
		root, _ := ThreadRoot(value)
		if all := Text(value) + people(value) + strings.Join(AppendIDs(nil, value), "") + root; !utf8.ValidString(all) {
			t.Errorf("not UTF-8: %q", all)
		}
	})
}
