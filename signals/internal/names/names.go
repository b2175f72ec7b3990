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
	if len(name) > maxName {
		return false
	}
	if first, _, _ := strings.Cut(display, " "); first == name && len(name) > len("Dr") { // as it mostly is
		return true
	}
	local, _, _ := strings.Cut(email, "@")
	local, _, _ = strings.Cut(local, "+")
	if strings.HasPrefix(local, "/") { // an X.500 path ends with the mailbox's name
		local = local[strings.LastIndexByte(local, '=')+1:]
	}
	var buffer [8]string
	p := person{words: appendWords(buffer[:0], display)}
	p.displayed = len(p.words)
	p.words = appendWords(p.words, local)

	var calledBuffer [4]string
	called := appendWords(calledBuffer[:0], name)
	if i := slices.IndexFunc(called, isChinese); i >= 0 {
		return p.hasChinese(called[i]) || len(called) > 1 && p.hasAll(slices.Delete(called, i, i+1))
	}
	return p.hasAll(called) || len(called) == 1 && name == strings.ToUpper(name) && p.hasInitials(called[0])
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
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' || r == '’' {
			return -1
		}
		return simplify(unicode.ToLower(r))
	}, norm.NFKD.String(text))
}

// hasAll reports whether every word but titles is the person's. "Sam Rivera"
// still means sam@, whose surname is not known.
func (p person) hasAll(called []string) bool {
	matched, missed := 0, 0
	for _, word := range called {
		switch {
		case p.has(word):
			matched++
		case !titles()[word] && len(word) > 1:
			missed++
		}
	}
	known := slices.DeleteFunc(slices.Clone(p.words[p.displayed:]), func(word string) bool { return len(word) == 1 })
	return matched > 0 && (missed == 0 || missed == 1 && p.displayed < 2 && len(known) < 2)
}

func (p person) has(called string) bool {
	if len(called) < 2 || titles()[called] {
		return false
	}
	for i, word := range p.words {
		switch {
		case word == called, areNicknames(called, word):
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

// areNicknames reports whether one name is a usual short form of the other.
func areNicknames(a, b string) bool {
	return slices.Contains(nicknames()[a], b) || slices.Contains(nicknames()[b], a)
}
