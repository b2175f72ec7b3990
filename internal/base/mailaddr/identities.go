package mailaddr

import (
	"regexp"
	"strings"

	"openloops/internal/base/fault"
)

// Servers hand out addresses that RFC 5322 forbids, such as m..presto@example.com,
// so only the shape is checked.
var (
	bareAddress = regexp.MustCompile(`^[^@<>()"]+@[^@<>()"]+$`)
	named       = regexp.MustCompile(`(^|[\s,;，；、])(?:"[^"]*"|[^,;，；、<>@"])*<([^<>]*)>|\([^()]*\)`)
)

// ParseIdentities reads addresses as people paste them: bare or with a name,
// parted by commas, semicolons or spaces.
func ParseIdentities(list string) ([]string, error) {
	var identities []string
	list = named.ReplaceAllString(list, "$1 $2 ")
	notAnAddress := func(text string) error {
		return fault.New("identity %q is not a mail address", text).Try("--identity sam@example.com,s.rivera@work.example")
	}
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",;，；、 \t\r\n\u00a0", r) }) {
		address := strings.TrimPrefix(word, "mailto:")
		if !bareAddress.MatchString(address) {
			return nil, notAnAddress(word)
		}
		identities = append(identities, address)
	}
	if identities == nil {
		return nil, notAnAddress(list)
	}
	return identities, nil
}
