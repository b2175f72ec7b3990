package ledger

import "slices"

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

// MainIdentity is the owner's address in the most loops, or "" if they have none.
func MainIdentity(r *Report) string {
	if len(r.Configuration.Identities) == 0 {
		return ""
	}
	uses := map[string]int{}
	for loop := range All(r) {
		uses[loop.Identity]++
	}
	for _, identity := range AbsentIdentities(r) {
		uses[identity] = -1
	}
	return slices.MaxFunc(r.Configuration.Identities, func(a, b string) int { return uses[a] - uses[b] })
}
