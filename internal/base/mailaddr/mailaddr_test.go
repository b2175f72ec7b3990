package mailaddr

import "testing"

func TestCanonical(t *testing.T) {
	for given, want := range map[string]string{
		"Sam+Shop+2@Example.com": "sam@example.com",
		"+4420@sms.example":      "+4420@sms.example",
		"sam+shop":               "sam+shop",
	} {
		if got := Canonical(given); got != want {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}
