package home

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"openloops/internal/base/atomicfile"
	"openloops/internal/base/fault"
)

// ConsentPath lists, one a line, the hosts that review may send mail to.
func (h Home) ConsentPath() string { return h.path("review-hosts.txt") }

// consentLines is empty if the file cannot be read, so that nothing is sent.
func (h Home) consentLines() []string {
	data, _ := os.ReadFile(h.ConsentPath())
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

// HasConsent reports whether the owner has agreed to send mail to a host. A line
// that holds anything more, as one that is commented out does, is no consent.
func (h Home) HasConsent(host string) bool {
	return slices.ContainsFunc(h.consentLines(), func(line string) bool { return strings.EqualFold(strings.TrimSpace(line), host) })
}

// Consent records that they have.
func (h Home) Consent(host string) error {
	if err := atomicfile.Write(h.ConsentPath(), []byte(strings.Join(append(h.consentLines(), host), "\n")+"\n")); err != nil {
		return fault.New("cannot write %s: %w", h.ConsentPath(), fault.Bare(err)).Try("free some disk space")
	}
	return nil
}
