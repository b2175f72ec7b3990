package home

import (
	"os"
	"testing"
)

func TestOnlyALineThatIsAHostGivesConsent(t *testing.T) {
	for text, want := range map[string]bool{
		"\uFEFFother.example\r\n A.example \r\n":                      true,
		"\xff\xfea\x00.\x00e\x00x\x00a\x00m\x00p\x00l\x00e\x00\n\x00": true,
		"# a.example\n": false, "never a.example again": false, "aa.example": false,
	} {
		h := Home(t.TempDir())
		if err := os.WriteFile(h.ConsentPath(), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		before := h.HasConsent("a.example")
		if err := h.Consent("b.example"); err != nil || before != want || h.HasConsent("a.example") != want || !h.HasConsent("b.example") {
			t.Errorf("%q: consent is %t, and after another host's %t, %v", text, before, h.HasConsent("a.example"), err)
		}
	}
}
