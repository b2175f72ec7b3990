package words

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"openloops/internal/base/when"
)

func TestEveryLanguageSaysEverything(t *testing.T) {
	blank := regexp.MustCompile(`\{\d\}|[\[\]]`)
	blanks := func(text string) []string { return slices.Sorted(slices.Values(blank.FindAllString(text, -1))) }
	english := For("en").texts
	for _, lang := range Languages() {
		texts := For(lang).texts
		for key, want := range english {
			if got := texts[key]; !strings.HasSuffix(key, ".one") && (got == "" || !slices.Equal(blanks(got), blanks(want))) {
				t.Errorf("%s: %s = %q, for %q", lang, key, got, want)
			}
		}
		for key := range texts {
			if english[strings.TrimSuffix(key, ".one")] == "" {
				t.Errorf("%s: %s is not in English", lang, key)
			}
		}
	}
}

func TestPlainWords(t *testing.T) {
	en, zh := For("no such language"), For("ZH_cn")
	for _, c := range [][2]string{
		{en.Reason("question_mark"), "has a question mark"},
		{en.Reason("not_yet_known"), "not yet known"},
		{en.Say("calendar.owed", "{2}", "{1}"), "Reply to {2}: {1}"},
		{en.Age(time.Minute), "under an hour"},
		{en.Age(47 * time.Hour), "1 day"},
		{en.Age(91 * when.Day), "91 days"},
		{en.Age(92 * when.Day), "3 months"},
		{zh.Age(3 * when.Year), "3 年"},
		{zh.Date(time.Date(2026, 2, 1, 7, 0, 0, 0, time.FixedZone("", 8*60*60))), "2026年1月31日"},
		{en.In(time.FixedZone("", -8*60*60)).Date(time.Date(2026, 2, 1, 6, 0, 0, 0, time.UTC)), "31 Jan 2026"},
		{en.In(time.FixedZone("", -8*60*60)).Day(time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC)), "1 Feb 2026"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
