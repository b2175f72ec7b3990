package phrase

import (
	"slices"
	"testing"
)

func TestAllFindsWholePhrases(t *testing.T) {
	set := New(map[string]uint32{"out of {the |}office": 1, "out": 2, "i'm away": 4, "退订": 8, "отправлено": 16})
	for text, want := range map[string][]string{
		"OUT OF \n the Office":  {"OUT OF \n the Office"},
		"out of offices":        {"out"},
		"about outer space":     nil,
		"I’m away, out":         {"I’m away", "out"},
		"点此退订out":               {"退订", "out"},
		"Отправлено с телефона": {"Отправлено"},
		"": nil,
	} {
		var got []string
		for hit := range set.All(text) {
			got = append(got, text[hit.Start:hit.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("All(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestPhraseInTwoEntriesHasBothValues(t *testing.T) {
	set := New(map[string]uint32{"{a|b}": 1, "{b|c}": 2})
	if got := set.Exact("B"); got != 3 {
		t.Errorf("Exact(B) = %d, want 3", got)
	}
	if got := set.Exact("b c"); got != 0 {
		t.Errorf("Exact(b c) = %d, want 0", got)
	}
}
