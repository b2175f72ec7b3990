package loops

import (
	"testing"

	"openloops/parser"
)

func TestAnAliasSpellsTheOwnersNameAtTheirDomain(t *testing.T) {
	for _, me := range []parser.Address{{Email: "sam.riverside@example.com"}, {Name: "Sam Riverside", Email: "sr@example.com"}} {
		for address, want := range map[string]bool{
			"sriverside@example.com": true, "srivers@example.com": true, "sam_j_riverside@example.com": true, "riverside.sam2@mail.example.com": true,
			"sriverside@notexample.com": false, "kim.riverside@example.com": false, "sam@example.com": false, "sri@example.com": false,
		} {
			if isAlias(address, me) != want {
				t.Errorf("%s is an alias of %v: want %t", address, me, want)
			}
		}
	}
}
