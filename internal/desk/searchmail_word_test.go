package desk

import "testing"

func TestAWordOfMailIsFoundFromItsStart(t *testing.T) {
	for text, want := range map[string]bool{"please": false, "please renew the leases": true, "续签lease": true, "lease": true} {
		if startsWordIn(text, "lease") != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
	if !startsWordIn("abc租约", "租约") {
		t.Error("Chinese has no word starts")
	}
}
