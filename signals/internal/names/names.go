// Package names tells whether a name used in a message means a given person.
package names

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxName is more bytes than anyone is called by.
const maxName = 64

// Refers reports whether name can mean the person with a display name and an address.
func Refers(name, display, email string) bool {
	if first, _, _ := strings.Cut(display, " "); first == name && len(name) > len("Dr") && len(name) <= maxName { // as it mostly is
		return true
	}
	var buffer [8]string
	return anyIs(name, personOf(buffer[:0], display, email))
}

// People are those whom many names are tried on, so that each is split into words once.
type People struct {
	people []person
	words  []string
}

// Reset empties the set and keeps its room.
func (s *People) Reset() { s.people, s.words = s.people[:0], s.words[:0] }

// Len is how many have been added.
func (s *People) Len() int { return len(s.people) }

// Add adds a person.
func (s *People) Add(display, email string) {
	var buffer [8]string
	p := personOf(buffer[:0], display, email)
	s.words = append(s.words, p.words...)
	s.people = append(s.people, person{s.words[len(s.words)-len(p.words):], p.displayed})
}

// Have reports whether name can mean one of them.
func (s *People) Have(name string) bool { return anyIs(name, s.people...) }

func anyIs(name string, people ...person) bool {
	if len(name) > maxName {
		return false
	}
	var buffer [4]string
	words := appendWords(buffer[:0], name)
	chinese, isInitials := slices.IndexFunc(words, isChinese), len(words) == 1 && name == strings.ToUpper(name)
	called := make([]calledWord, 0, len(buffer))
	for i, word := range words {
		if i != chinese && len(word) > 1 && !titles()[word] {
			called = append(called, calledWord{word, nicknames()[word]})
		}
	}
	for _, p := range people {
		if p.hasAll(called) || chinese >= 0 && p.hasChinese(words[chinese]) || chinese < 0 && isInitials && p.hasInitials(words[0]) {
			return true
		}
	}
	return false
}

// calledWord is a word of a name that is no title or initial.
type calledWord struct {
	word      string
	nicknames []string
}

func personOf(room []string, display, email string) person {
	local, _, _ := strings.Cut(email, "@")
	local, _, _ = strings.Cut(local, "+")
	if strings.HasPrefix(local, "/") { // an X.500 path ends with the mailbox's name
		local = local[strings.LastIndexByte(local, '=')+1:]
	}
	room = appendWords(room, display)
	return person{appendWords(room, local), len(room)}
}

// A person is the words of a display name, then those of an address.
type person struct {
	words     []string
	displayed int
}

// appendWords splits at everything but letters, and between scripts. Words are
// in lower case, without accents, and in simplified characters.
func appendWords(words []string, text string) []string {
	text = fold(text)
	start, chinese := -1, false
	for i, r := range text {
		letter := unicode.IsLetter(r)
		if start >= 0 && (!letter || isHan(r) != chinese) {
			words, start = append(words, text[start:i]), -1
		}
		if start < 0 && letter {
			start, chinese = i, isHan(r)
		}
	}
	if start >= 0 {
		words = append(words, text[start:])
	}
	return words
}

func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || r == '\'' }) {
		return strings.ToLower(text)
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return !isCommonHan(r) }) {
		return strings.Map(simplify, text)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' || r == '’' {
			return -1
		}
		return simplify(unicode.ToLower(r))
	}, norm.NFKD.String(text))
}

// hasAll reports whether every word is the person's. "Sam Rivera" still means
// sam@, whose surname is not known.
func (p person) hasAll(called []calledWord) bool {
	missed := 0
	for _, word := range called {
		if !p.has(word.word, word.nicknames) {
			missed++
		}
	}
	if missed == len(called) || missed > 1 {
		return false
	}
	known := 0
	for _, word := range p.words[p.displayed:] {
		known += min(len(word)-1, 1)
	}
	return missed == 0 || p.displayed < 2 && known < 2
}

func (p person) has(called string, nicknames []string) bool {
	for i, word := range p.words {
		switch {
		case word == called, slices.Contains(nicknames, word):
			return true
		case isChinese(word):
			if spells(called, word) {
				return true
			}
		case i >= p.displayed && p.displayed < 2 && runsInto(called, word):
			return true
		case i+1 < len(p.words) && strings.HasPrefix(called, word) && called[len(word):] == p.words[i+1]: // Xiao-Dong
			return true
		}
	}
	return false
}

// runsInto reports whether a mailbox name such as "srivera" or "priyak" holds the name.
func runsInto(called, mailbox string) bool {
	const shortest = 3
	return len(called) >= shortest && (strings.HasPrefix(mailbox, called) ||
		strings.HasSuffix(mailbox, called) && (len(called) > shortest || len(mailbox)-len(called) <= 2))
}

func (p person) hasInitials(called string) bool {
	for _, words := range [][]string{p.words[:p.displayed], p.words[p.displayed:]} {
		if len(words) < 2 {
			continue
		}
		first, last := words[0][:1], words[len(words)-1][:1]
		if called == first || called == first+last || called == last+first || called == first+words[1][:1]+last {
			return true
		}
	}
	return false
}
