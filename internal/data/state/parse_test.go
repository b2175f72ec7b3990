package state

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"openloops/internal/base/fault"
	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
)

func file(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "state.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t testing.TB, path string) *State {
	t.Helper()
	s, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// judged is a loop as it stands on a day.
func judged(s *State, loop ledger.Loop, day int) ledger.Loop {
	r := looptest.ReportOn(day, loop)
	s.Apply(r, looptest.Day(day))
	return *slices.Collect(ledger.All(r))[0]
}

var deck = looptest.Awaited("deck", 1, "lee@example.net")

func TestMissingAndEmptyFilesHoldNoDecisions(t *testing.T) {
	missing, empty := load(t, filepath.Join(t.TempDir(), "absent.json")), load(t, file(t, "\uFEFF \r\n"))
	if missing.Exists() || !empty.Exists() || (*State)(nil).Exists() {
		t.Error("only the empty file exists")
	}
	for _, s := range []*State{missing, empty, nil} {
		if judged(s, deck, 20).Status != ledger.Overdue || !s.Empty() || s.Mentions(deck.Messages[0]) {
			t.Error("an empty state decided something")
		}
	}
}

func TestFileIsReadHoweverItWasSaved(t *testing.T) {
	const text = "{\n\"note\": \"李雷\",\n\"ignored\": [\"deck@example.com\"]\n}\n"
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
		return encoded
	}
	for name, content := range map[string]string{
		"BOM":              "\uFEFF" + text,
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16LE":         utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":         utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16, no BOM":   utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, no BOM": utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"Windows-1252":     strings.ReplaceAll(text, "李雷", "Ren\xe9"),
		"a key twice":      `{"ignored": ["deck@example.com"], "ignored": ["other@example.com"]}`,
		"null for nothing": `{"version": 1.0, "resolved": null, "ignored": ["deck@example.com"]}`,
	} {
		if got := judged(load(t, file(t, content)), deck, 20).Status; got != ledger.Ignored {
			t.Errorf("%s: the loop is %s", name, got)
		}
	}
}

func TestMistakesAreNamedWithLineAndColumn(t *testing.T) {
	for content, want := range map[string]string{
		"{\n  \"ignored\": [\"a\",]\n}":        "line 2, column 19: not valid JSON",
		"{\r\n\"ignored\": [\r\n":              "line 3, column 1: not valid JSON: the file ends too soon",
		"{\r\"李\": 1, “ignored”: []}":          "line 2, column 9: not valid JSON: unexpected “",
		"{} {}":                                "line 1, column 4: not valid JSON",
		"\x00\x00\x00\x00":                     "line 1, column 1: not valid JSON",
		"\n []":                                "line 2, column 2: the file must hold a JSON object",
		`{"ignored": "a"}`:                     `column 13: "ignored" has the wrong type`,
		`{"resolved": ["a",  7]}`:              `column 21: in "resolved", an ID has the wrong type`,
		`{"snoozed_until": []}`:                `column 19: "snoozed_until" has the wrong type`,
		`{"snoozed_until": {"a": 3}}`:          `column 25: in "snoozed_until", an entry has the wrong type`,
		`{"snoozed_until": {"a": "3/4/2026"}}`: `column 25: in "snoozed_until", "3/4/2026" is not a date`,
		`{"decisions": [{"messages": 1}]}`:     `column 16: in "decisions", messages has the wrong type`,
		`{"decisions": [{"action": "snooze", "loop_id": "a"}]}`: `a snooze has no "until"`,
		`{"muted": [{"kind": "domain"}]}`:                       `a mute has no "value"`,
		`{"version": "1"}`:                                      "column 13: version must be the number 1",
		`{"ignored": {}, "version": 2}`:                         "version 2 is newer",
	} {
		_, err := Load(file(t, content))
		if err == nil || !strings.Contains(err.Error(), want) || fault.Hint(err) == "" {
			t.Errorf("%q: got %v, want %q and a hint", content, err, want)
		}
	}
}

// Whatever is accepted must be written back with nothing lost.
func FuzzRoundTrip(f *testing.F) {
	f.Add([]byte(`{"x\\\":,": [1, {"]": "\""}], "ignored": ["a"], "snoozed_until": {"b": "2026-03-01", "b": "2026-04-01"}}`))
	f.Add([]byte(`{"decisions": [{"action": "done", "messages": [{"key": "k"}], "y": 1}], "muted": [{"kind": "list"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		first := &State{source: data}
		if first.parse("fuzz") != nil {
			return
		}
		second := &State{source: first.render()}
		if err := second.parse("fuzz"); err != nil {
			t.Fatal(err)
		}
		var before, after map[string]any
		_, _ = json.Unmarshal(data, &before), json.Unmarshal(second.source, &after)
		for _, m := range first.unknown {
			if before != nil && !reflect.DeepEqual(before[m.name], after[m.name]) {
				t.Fatalf("%q changed in %s", m.name, second.source)
			}
		}
		if len(second.entries) != len(first.entries) || string(second.render()) != string(second.source) {
			t.Fatalf("%s became %s", second.source, second.render())
		}
	})
}

func TestMailboxNamedAsTheStateFileIsRefusedUnread(t *testing.T) {
	path := file(t, "From lee@example.net")
	if err := os.Truncate(path, maxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); !errors.Is(err, errTooLarge) || fault.Hint(err) == "" {
		t.Errorf("got %v", err)
	}
}
