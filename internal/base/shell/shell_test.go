package shell

import (
	"runtime"
	"testing"
)

func TestQuoteLeavesAShellNothingToExpand(t *testing.T) {
	for text, want := range map[string]string{
		"work/状态.json": "work/状态.json",
		`C:\mail\out`:  map[bool]string{true: `C:\mail\out`, false: `'C:\mail\out'`}[runtime.GOOS == "windows"],
		"":             `""`,
		"my work.json": `"my work.json"`,
		"<$(id)@x>":    "'<$(id)@x>'",
		"o'hara":       `"o'hara"`,
		"o'$hara":      `'o'\''$hara'`,
		"a,b":          `"a,b"`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("Quote(%q) = %s, want %s", text, got, want)
		}
	}
}
