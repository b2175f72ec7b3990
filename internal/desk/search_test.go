package desk

import "testing"

func TestTermsIgnoreOrderCaseAndAccents(t *testing.T) {
	for _, c := range []struct {
		typed, text string
		want        bool
	}{
		{"ana munoz", "MUÑOZ, Ana", true},
		{"Muñoz, Ana", "ana.munoz@example.com", true},
		{"jose", "Jose\u0301", true},
		{"soren strauss lukasz", "Søren Strauß Łukasz", true},
		{"o'neil", "O’Neil", true},
		{"q3 合同", "Ｑ３的合同", true},
		{"ana lopez", "MUÑOZ, Ana", false},
		{"ガス", "カス", false},
	} {
		if got := termsOf(c.typed).in(c.text); got != c.want {
			t.Errorf("%q in %q = %t", c.typed, c.text, got)
		}
	}
}
