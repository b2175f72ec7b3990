package mailaddr

import (
	"strings"
	"testing"
)

func TestCanonical(t *testing.T) {
	for given, want := range map[string]string{
		"Sam+Shop+2@Example.com": "sam@example.com",
		"+4420@sms.example":      "+4420@sms.example",
		"sam+shop":               "sam+shop",
	} {
		if got := Canonical(given); got != want {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}

func TestIdentitiesAreReadAsPeoplePasteThem(t *testing.T) {
	for list, want := range map[string]string{
		"m..lee@example.com,.lee.@example.com":                        "m..lee@example.com .lee.@example.com",
		`"Chen, Lee" <m..lee@example.com>, Sam Rivera<sam@a.example>`: "m..lee@example.com sam@a.example",
		"mailto:lee@example.com；<sam@a.example> kim@b.example (Kim)":  "lee@example.com sam@a.example kim@b.example",
		"lee@example.com Sam <sam@a.example>":                         "lee@example.com sam@a.example",
		"lee":                                                         "", "lee@": "", "lee@a@b": "lee@a@b",
		`Lee <"lee chen"@example.com>,"a,b"@c.example`: "leechen@example.com a,b@c.example", "/O=Acme/OU=First Group/CN=Lee": "/O=Acme/OU=First Group/CN=Lee", " ": "",
	} {
		if got, err := ParseIdentities(list); strings.Join(got, " ") != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v", list, got, err)
		}
	}
}
