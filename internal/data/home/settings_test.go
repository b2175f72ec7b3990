package home

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestEditedSettingsAreReadOrTheSlipIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFF{\r\n\"flags\": [\"--max-age=90d\"]}": "[--max-age=90d] <nil>",
		"{\n\"flags\": [],\n}":                       "line 3 is not valid JSON",
		"{}\n{\"store\": \"postgres://db/mail\"}":    "line 2 is not valid JSON",
		"":                                "line 1 is not valid JSON: unexpected end",
		`{"version": "1"}`:                "version has the wrong type (string)",
		`{"flag": []}`:                    `unknown field "flag"`,
		`{"version": 2, "colour": "red"}`: "from a newer openloops",
	} {
		h := Home(t.TempDir())
		if err := os.WriteFile(h.settingsPath(), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if settings, err := h.Settings(); !strings.Contains(fmt.Sprint(settings.Flags, err), want) {
			t.Errorf("%q: got %v, %v, want %s", text, settings, err, want)
		}
	}
}
