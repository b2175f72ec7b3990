package mailaddr

import (
	"net/mail"
	"strings"

	"openloops/internal/base/fault"
)

// ParseIdentities reads addresses as people paste them: bare or with a name,
// parted by commas, semicolons or spaces.
func ParseIdentities(list string) ([]string, error) {
	var identities []string
	if named, err := mail.ParseAddressList(list); err == nil && len(named) > 0 {
		for _, who := range named {
			identities = append(identities, who.Address)
		}
		return identities, nil
	}
	notAnAddress := func(text string) error {
		return fault.New("identity %q is not a mail address", text).Try("--identity sam@example.com,s.rivera@work.example")
	}
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",;，；、 \t\r\n\u00a0", r) }) {
		who, err := mail.ParseAddress(strings.TrimPrefix(word, "mailto:"))
		if err != nil {
			return nil, notAnAddress(word)
		}
		identities = append(identities, who.Address)
	}
	if identities == nil {
		return nil, notAnAddress(list)
	}
	return identities, nil
}
