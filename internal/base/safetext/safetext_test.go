package safetext

import "testing"

func TestNoCellStartsAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"":                  "",
		"a-b; c = d":        "a-b; c = d",
		"=1+1":              "'=1+1",
		"＝SUM(A1)":          "'＝SUM(A1)",
		" \u200b@x":         " \u200b'@x",
		"\t=1":              "'\t'=1",
		`Hi;=1;"+2";  －3;x`: `Hi;'=1;"'+2";  '－3;x`,
		"one\n-two":         "one\n'-two",
	} {
		if got := Cell(text); got != want {
			t.Errorf("Cell(%q) = %q, want %q", text, got, want)
		}
	}
}
