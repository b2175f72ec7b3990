package home

import (
	"os"
	"slices"
	"strings"

	"openloops/internal/base/atomicfile"
	"openloops/internal/base/fault"
)

// ConsentPath lists, one a line, the hosts that review may send mail to.
func (h Home) ConsentPath() string { return h.path("review-hosts.txt") }

// consented is empty if the file cannot be read, so that nothing is sent.
func (h Home) consented() []string {
	text, _ := os.ReadFile(h.ConsentPath())
	return strings.Fields(strings.ToLower(strings.TrimPrefix(string(text), "\ufeff")))
}

// HasConsent reports whether the owner has agreed to send mail to a host.
func (h Home) HasConsent(host string) bool { return slices.Contains(h.consented(), host) }

// Consent records that they have.
func (h Home) Consent(host string) error {
	hosts := append(h.consented(), host)
	slices.Sort(hosts)
	if err := atomicfile.Write(h.ConsentPath(), []byte(strings.Join(slices.Compact(hosts), "\n")+"\n")); err != nil {
		return fault.New("cannot write %s: %w", h.ConsentPath(), fault.Bare(err)).Try("free some disk space")
	}
	return nil
}
