package desk

import (
	"openloops/internal/ledger"
	"openloops/internal/ui/words"
)

// mostWarnings bounds what a page repeats from report.json.
const mostWarnings = 200

// About is what a page says of the scan itself.
type About struct {
	// Owner is the owner's main address.
	Owner string `json:"owner"`
	// NotTheOwners is true when no mail is from or to any of the owner's addresses.
	NotTheOwners bool `json:"not_the_owners"`
	// Unlisted send mail in Sent, and were not given as the owner's.
	Unlisted []string `json:"unlisted,omitempty"`
	// Warnings are the first of WarningCount.
	Warnings     []ledger.Notice `json:"warnings"`
	WarningCount int             `json:"warning_count"`
}

// About is given for a stale export too.
func (d *Desk) About(book *words.Book) (*About, error) {
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	r := &v.Report
	warnings := ledger.Notices(r, book.In(ledger.Zone(r.Configuration.Timezone)))
	return &About{
		Owner: ledger.MainIdentity(r), NotTheOwners: ledger.NotTheOwners(r), Unlisted: ledger.UnlistedSenders(r),
		Warnings: warnings[:min(len(warnings), mostWarnings)], WarningCount: len(warnings),
	}, nil
}
