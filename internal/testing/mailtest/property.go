package mailtest

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Property checks a property on the same inputs each run, unless -rapid.seed
// or RAPID_SEED picks others.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
