package mailaddr

import (
	"regexp"
	"strings"

	"openloops/internal/base/fault"
)

// Servers hand out addresses that RFC 5322 forbids, such as m..presto@example.com,
// so only the shape is checked.
var (
	usual       = regexp.MustCompile(`^[^@<>()"]+@[^@<>()"]+$`)
	possible    = regexp.MustCompile(`^[^@<>].*@[^@<>]+$`)
	quotedLocal = regexp.MustCompile(`(?:^|[\s,;<])("[^"]*"@[^\s,;<>"]+)`)
	slackUser   = regexp.MustCompile(`^slack:[A-Za-z0-9]+$`)
	named       = regexp.MustCompile(`(^|[\s,;，；、])(?:"[^"]*"|[^,;，；、<>@"])*<([^<>]*)>|\([^()]*\)`)
)

// SlackPrefix and a user's ID make an identity in Slack.
const SlackPrefix = "slack:"

// IsSlack reports whether an identity is one.
func IsSlack(identity string) bool {
	return strings.HasPrefix(identity, SlackPrefix) && slackUser.MatchString(identity)
}

// ParseIdentities reads addresses as people paste them: bare or with a name,
// parted by commas, semicolons or spaces. Exchange's path, which holds spaces, comes alone.
func ParseIdentities(list string) ([]string, error) {
	if path := strings.TrimSpace(list); strings.HasPrefix(strings.ToLower(path), "/o=") {
		return []string{path}, nil
	}
	var identities []string
	for _, match := range quotedLocal.FindAllStringSubmatch(list, -1) {
		// As the reader of mail spells them.
		identities = append(identities, strings.NewReplacer(`"`, "", " ", "").Replace(match[1]))
		list = strings.Replace(list, match[1], "", 1)
	}
	list = named.ReplaceAllString(list, "$1 $2 ")
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",;，；、 \t\r\n\u00a0", r) }) {
		address := strings.TrimPrefix(word, "mailto:")
		if !possible.MatchString(address) && !IsSlack(address) {
			return nil, NotAnAddress(word)
		}
		identities = append(identities, address)
	}
	if identities == nil {
		return nil, NotAnAddress(list)
	}
	return identities, nil
}

// IsOdd reports whether an identity is more likely a slip than an address, unless the mail has it.
func IsOdd(identity string) bool { return !usual.MatchString(identity) && !IsSlack(identity) }

// NotAnAddress is the error for such a slip.
func NotAnAddress(text string) error {
	return fault.New("identity %q is not a mail address", text).Try("--identity sam@example.com,s.rivera@work.example")
}
