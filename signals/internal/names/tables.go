package names

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"openloops/signals/internal/wording"
)

// Each table is built when it is first needed.

func wordsOf(section string) []string {
	return strings.Fields(strings.Join(wording.Section(section), " "))
}

var titles = sync.OnceValue(func() map[string]bool {
	all := map[string]bool{}
	for _, title := range wordsOf("name titles") {
		all[title] = true
	}
	return all
})

// nicknames maps a name to its short forms, and each of those back.
var nicknames = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, entry := range wordsOf("nicknames") {
		name, short, _ := strings.Cut(entry, ":")
		for form := range strings.SplitSeq(short, ",") {
			all[name], all[form] = append(all[name], form), append(all[form], name)
		}
	}
	return all
})

type affixes struct{ before, after []string }

var chineseTitles = sync.OnceValue(func() affixes {
	after := wordsOf("titles after a name")
	slices.SortStableFunc(after, func(a, b string) int { return len(b) - len(a) })
	return affixes{before: wordsOf("titles before a name"), after: after}
})

var simplified = sync.OnceValue(func() map[rune]rune {
	all := map[rune]rune{}
	for _, pair := range wordsOf("character variants") {
		variant, size := utf8.DecodeRuneInString(pair)
		all[variant], _ = utf8.DecodeRuneInString(pair[size:])
	}
	return all
})

func simplify(r rune) rune {
	if standard, ok := simplified()[r]; ok {
		return standard
	}
	return r
}

type readings struct {
	// of lists a character's pinyin, then its other spellings as a surname.
	of        map[rune][]string
	syllables map[string]bool
}

var pinyin = sync.OnceValue(func() readings {
	all := readings{map[rune][]string{}, map[string]bool{}}
	for _, section := range []string{"pinyin", "surname spellings"} {
		for _, entry := range wordsOf(section) {
			syllable, characters, _ := strings.Cut(entry, ":")
			all.syllables[syllable] = all.syllables[syllable] || section == "pinyin"
			for _, r := range characters {
				all.of[r] = append(all.of[r], syllable)
			}
		}
	}
	return all
})
