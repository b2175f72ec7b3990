package shell

import "testing"

func TestQuoteLeavesAShellNothingToExpand(t *testing.T) {
	for text, want := range map[string]string{
		"work/状态.json": "work/状态.json",
		`C:\mail\out`:  `C:\mail\out`,
		"":             "''",
		"my work.json": "'my work.json'",
		"<$(id)@x>":    "'<$(id)@x>'",
		"o'hara":       `'o'\''hara'`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("Quote(%q) = %s, want %s", text, got, want)
		}
	}
}
