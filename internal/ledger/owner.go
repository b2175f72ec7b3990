package ledger

import "cmp"

// AbsentIdentities are the owner's addresses that no mail is from or to, most likely by a slip of the finger.
func AbsentIdentities(r *Report) (absent []string) {
	for _, gap := range r.Freshness.Gaps {
		if gap.Kind == IdentityWithoutMail {
			absent = append(absent, gap.Identity)
		}
	}
	return absent
}

// NotTheOwners reports whether all their addresses are absent, so that an empty list means nothing.
func NotTheOwners(r *Report) bool {
	absent := len(AbsentIdentities(r))
	return absent > 0 && absent == len(r.Configuration.Identities)
}

// MainIdentity is the address to call the owner by, or "" if they have none.
func MainIdentity(r *Report) string {
	return cmp.Or(r.MainIdentity, cmp.Or(r.Configuration.Identities...))
}
