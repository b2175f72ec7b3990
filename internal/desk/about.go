package desk

import "openloops/internal/ledger"

// About is what a page says of the scan itself.
type About struct {
	// Owner is the owner's main address.
	Owner string `json:"owner"`
	// NotTheOwners is true when no mail is from or to any of the owner's addresses.
	NotTheOwners bool `json:"not_the_owners"`
}

// About is given for a stale export too.
func (d *Desk) About() (*About, error) {
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	return &About{ledger.MainIdentity(&v.Report), ledger.NotTheOwners(&v.Report)}, nil
}
