package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isHan(r rune) bool {
	return r > unicode.MaxLatin1 && (isCommonHan(r) || unicode.Is(unicode.Han, r))
}

func isCommonHan(r rune) bool { return '一' <= r && r <= '鿿' }

func isChinese(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return isHan(r)
}

// hasChinese reports whether a name such as 林森, 小林 or 林总 is the person's.
func (p person) hasChinese(called string) bool {
	bare := []rune(withoutTitles(called))
	if len(bare) == 2 && bare[0] == bare[1] { // 森森
		bare = bare[:1]
	}
	if len(bare) == 0 {
		return false
	}
	// Characters, where they are known, outweigh a spelling that many names share.
	if slices.ContainsFunc(p.words, isChinese) {
		return slices.ContainsFunc(p.words, func(word string) bool { return isPartOf(string(bare), word) })
	}
	return p.isSpelled(bare)
}

func withoutTitles(name string) string {
	for _, suffix := range chineseTitles().after {
		if bare, ok := strings.CutSuffix(name, suffix); ok {
			name = bare
			break
		}
	}
	if prefix, size := utf8.DecodeRuneInString(name); utf8.RuneCountInString(name) == 2 && slices.Contains(chineseTitles().before, string(prefix)) {
		return name[size:]
	}
	return name
}

// isPartOf reports whether a name is the surname or the given name in a full
// one, which may come with a department or a title.
func isPartOf(name, full string) bool {
	if utf8.RuneCountInString(name) > 1 {
		return strings.Contains(full, name) || utf8.RuneCountInString(full) > 1 && strings.HasSuffix(name, full)
	}
	return strings.HasPrefix(full, name) || strings.HasSuffix(full, name) && utf8.RuneCountInString(full) <= 3
}

// isSpelled reports whether the person's Latin name or address spells the characters.
func (p person) isSpelled(name []rune) bool {
	if len(name) == 1 {
		return slices.ContainsFunc(p.words, func(word string) bool { return holdsSyllable(word, name[0]) })
	}
	whole, given := romanise(name), romanise(name[1:])
	joined := strings.Join(p.words, "")
	if whole != "" && strings.Contains(joined, whole) {
		return true
	}
	for _, surname := range spellings(name[0]) {
		// A full name also means "Leo Wu", who goes by an English given name.
		if given != "" && (strings.Contains(joined, given+surname) || slices.Contains(p.words, surname) && !p.hasOtherSyllable(surname)) {
			return true
		}
	}
	return false
}

// hasOtherSyllable reports whether the person has a Chinese given name beside the surname.
func (p person) hasOtherSyllable(surname string) bool {
	return slices.ContainsFunc(p.words, func(word string) bool { return word != surname && len(word) > 1 && isPinyin(word) })
}

// holdsSyllable reports whether a word such as "lin", "linsen" or "slin" has the character at one end.
func holdsSyllable(word string, r rune) bool {
	if pinyin().syllables[word] { // "lin" is not "li" and an initial
		return slices.Contains(spellings(r), word)
	}
	for _, syllable := range spellings(r) {
		if rest, ok := strings.CutPrefix(word, syllable); ok && isGivenName(rest) {
			return true
		}
		if rest, ok := strings.CutSuffix(word, syllable); ok && isGivenName(rest) {
			return true
		}
	}
	return false
}

// isGivenName accepts nothing, initials, or pinyin.
func isGivenName(rest string) bool {
	return isPinyin(rest) || len(rest) <= 2 && !strings.ContainsAny(rest, "aeiou")
}

// isPinyin reports whether a word is one or two syllables.
func isPinyin(word string) bool {
	known := pinyin().syllables
	for cut := 2; cut <= min(len(word), len("zhuang")); cut++ {
		if known[word[:cut]] && (cut == len(word) || len(word)-cut > 1 && known[word[cut:]]) {
			return true
		}
	}
	return false
}

// spells reports whether a Latin word is the surname, given name or whole of a Chinese name.
func spells(word, full string) bool {
	name := []rune(full)
	return slices.Contains(spellings(name[0]), word) || word == romanise(name[1:]) || word == romanise(name)
}

// romanise returns pinyin, or "" if a character is too rare to be listed.
func romanise(name []rune) string {
	var spelled strings.Builder
	for _, r := range name {
		all := spellings(r)
		if len(all) == 0 {
			return ""
		}
		spelled.WriteString(all[0])
	}
	return spelled.String()
}

func spellings(r rune) []string { return pinyin().of[r] }
