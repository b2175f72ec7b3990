// Package mailaddr says when two mail addresses are the same.
package mailaddr

import "strings"

// Canonical is the form in which addresses are compared: in lower case, with
// name+tag@ as name@.
func Canonical(address string) string {
	address = strings.ToLower(address)
	if plus, at := strings.IndexByte(address, '+'), strings.LastIndexByte(address, '@'); plus > 0 && plus < at {
		return address[:plus] + address[at:]
	}
	return address
}
