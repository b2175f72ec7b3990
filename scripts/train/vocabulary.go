package main

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"openloops/internal/base/each"
	"openloops/internal/model"
	"openloops/parser"
)

// vocabulary numbers the features that may be learned: those of several messages
// that hold no person's or company's name.
type vocabulary struct {
	names   []string
	numbers map[model.Key]int32
}

const leastMessages = 3

func newVocabulary(lessons []*lesson, names map[model.Key]string) *vocabulary {
	type tally struct{ messages, last int32 }
	seen := map[model.Key]tally{}
	for n, l := range lessons {
		count := func(keys []model.Key) {
			for _, key := range keys {
				if t := seen[key]; t.last != int32(n+1) {
					seen[key] = tally{t.messages + 1, int32(n + 1)}
				}
			}
		}
		for _, s := range l.notes.Sentences {
			count(s.Keys)
		}
		count(l.notes.Reply)
	}
	isName := nameTest(lessons, names)
	v := &vocabulary{numbers: map[model.Key]int32{}}
	for key, t := range seen {
		if t.messages >= leastMessages && !slices.ContainsFunc(strings.Fields(names[key]), isName) {
			v.names = append(v.names, names[key])
		}
	}
	slices.Sort(v.names)
	for n, name := range v.names {
		v.numbers[model.KeyOf(name)] = int32(n)
	}
	return v
}

// number puts the lessons' features in numbers.
func (v *vocabulary) number(lessons []*lesson) {
	known := func(keys []model.Key) (numbers []int32) {
		for _, key := range keys {
			if n, ok := v.numbers[key]; ok {
				numbers = append(numbers, n)
			}
		}
		return numbers
	}
	for _, l := range lessons {
		l.sentences, l.reply = each.Of(l.notes.Sentences, func(s model.Sentence) []int32 { return known(s.Keys) }), known(l.notes.Reply)
	}
}

// surnames are the Chinese characters that are seldom anything else.
const surnames = "王李刘陈杨赵吴徐孙胡朱郭林罗郑梁冯邓曹彭萧肖潘袁蒋蔡杜苏魏吕沈姚卢姜崔谭廖贾韦邹孟熊秦邱尹薛阎闫侯邵韩唐宋董劉陳楊趙吳孫羅鄭"

// nameTest tells a name from a word. Within a sentence a capitalised name is already
// "<name>", which leaves those that start one or are typed small. A word is safe
// when fictional mail uses it within sentences, or much real mail does and no
// address has it.
func nameTest(lessons []*lesson, names map[model.Key]string) func(word string) bool {
	const inFiction, inReal, despiteAddress = 2, 12, 6
	fiction, real, addressed := map[string]int{}, map[string]int{}, map[string]bool{}
	for _, l := range lessons {
		uses := fiction
		if l.origin.isReal() {
			uses = real
		}
		for _, s := range l.notes.Sentences {
			for _, key := range s.Keys[2:] { // past the start and the first word
				if names[key] == "$" {
					break
				}
				uses[names[key]]++
			}
		}
		for _, who := range slices.Concat(l.message.To, l.message.Cc, []parser.Address{l.message.From}) {
			for word := range strings.FieldsFuncSeq(strings.ToLower(who.Name+" "+who.Email), func(r rune) bool { return r < 'a' || r > 'z' }) {
				addressed[word] = true
			}
		}
	}
	return func(word string) bool {
		switch first, _ := utf8.DecodeRuneInString(word); {
		case unicode.Is(unicode.Han, first):
			return strings.ContainsRune(surnames, first)
		case !unicode.IsLetter(first):
			return false
		case strings.ContainsAny(word, "@._0123456789") && fiction[word] < despiteAddress, slices.Contains(cast, word):
			return true
		case addressed[word]:
			return fiction[word] < despiteAddress
		}
		return fiction[word] < inFiction && real[word] < inReal
	}
}

// cast are the names and products that are typed small often enough to pass for words.
var cast = []string{"sam", "lee", "priya", "ehronline", "enpower", "enronden", "espeak", "nahou", "trunkline"}
