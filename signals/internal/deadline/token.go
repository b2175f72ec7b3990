package deadline

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"openloops/signals/internal/phrase"
	"openloops/signals/internal/wording"
)

// kind is a set of wording sections; en.txt says what each holds.
type kind uint64

const (
	number kind = 1 << iota
	weekday
	month
	relativeDay
	shift
	coming
	dayUnit
	workdayUnit
	hourUnit
	weekUnit
	weekendUnit
	monthUnit
	yearUnit
	ordinal
	endBefore
	endAfter
	dayEnd
	clockWord
	meridiem
	hourMark
	half
	filler
	byBefore
	byAfter
	withinBefore
	withinAfter
	afterBefore
	afterAfter
	topicBefore
	topicAfter
	counted
	countedFrom
	past
	event
	aside
	deliver
	ask
	takes
	subject
	inBefore
	article
	stop
	word

	// These are known by their shape.
	digits
	numericDate
	numericClock

	namesTime = weekday | month | relativeDay | dayEnd | clockWord | meridiem | ordinal | hourMark | numericDate | numericClock |
		hourUnit | dayUnit | workdayUnit | weekUnit | weekendUnit | monthUnit | yearUnit
	startsMoment = namesTime | number | shift | endBefore
)

var sections = map[string]kind{
	"number": number, "weekday": weekday, "month": month, "relative-day": relativeDay,
	"shift": shift, "coming": shift | coming,
	"unit.day": dayUnit, "unit.workday": workdayUnit, "unit.hour": hourUnit, "unit.week": weekUnit,
	"unit.weekend": weekendUnit, "unit.month": monthUnit, "unit.year": yearUnit,
	"ordinal": ordinal, "end-before": endBefore, "end-after": endAfter, "day-end": dayEnd,
	"clock": clockWord, "meridiem": meridiem, "hour-mark": hourMark, "half": half, "filler": filler,
	"by-before": byBefore, "by-after": byAfter, "within-before": withinBefore, "within-after": withinAfter,
	"after-before": afterBefore, "after-after": afterAfter, "topic-before": topicBefore, "topic-after": topicAfter,
	"counted": counted, "counted-from": countedFrom, "past": past, "event": event, "aside": aside,
	"deliver": deliver, "ask": ask, "takes": takes, "subject": subject, "in": inBefore, "article": article,
	"stop": stop, "word": word,
}

// sense is what a phrase means: its kinds, and the number written after it in the wording.
type sense struct {
	kind  kind
	value int
}

// lexicon gives each phrase's place among the senses.
var lexicon = sync.OnceValues(func() (*phrase.Set[uint32], []sense) {
	places, senses := map[string]uint32{}, make([]sense, 1)
	for name, k := range sections {
		for _, entry := range wording.Section("deadline." + name) {
			entry, value, _ := strings.Cut(entry, " = ")
			n, _ := strconv.Atoi(value) // no number means 0
			for _, p := range phrase.Expand(entry) {
				if places[p] == 0 {
					places[p], senses = uint32(len(senses)), append(senses, sense{})
				}
				senses[places[p]].kind |= k
				senses[places[p]].value |= n
			}
		}
	}
	return phrase.New(places), senses
})

type token struct {
	sense
	start, end int
	// parts are the numbers of a numericDate or numericClock, and otherwise 0.
	parts [3]int16
}

func (t token) is(k kind) bool { return t.kind&k != 0 }

type tokens []token

// usualTokens is how many tokens fit on the stack.
const usualTokens = 48

// at returns a token, or one of no kind beyond either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts tokens) any(k kind) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.is(k) })
}

// skipBack returns the token before i, past a few fillers.
func (ts tokens) skipBack(i int) int {
	for n := 0; n < 3 && ts.at(i-1).is(filler) && !ts.at(i-1).is(topicBefore|stop); n++ {
		i--
	}
	return i - 1
}

// tokenize returns a sentence's tokens, or none if no time can be among them.
func tokenize(s string) tokens {
	const longest = 4 << 10 // bytes: no sentence that a person wrote has more
	s = s[:min(len(s), longest)]
	var room [usualTokens]token
	ts := tokens(room[:0])
	phrases, senses := lexicon()
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		t := token{sense: sense{kind: word}, start: i, end: i + size}
		if unicode.IsSpace(r) || r == '*' {
			i += size
			continue
		} else if digit(r) >= 0 {
			t = readNumbers(s, i)
		} else if place, length := phrases.Prefix(s[i:]); length > 0 {
			t.sense, t.end = senses[place], i+length
		} else {
			for phrase.IsLetter(s[i]) && t.end < len(s) && phrase.IsLetter(s[t.end]) {
				t.end++
			}
		}
		ts, i = append(ts, t), t.end
	}
	if !ts.any(namesTime) {
		return nil
	}
	kept := make(tokens, len(ts)) // so that room stays on the stack
	copy(kept, ts)
	return kept
}

// readNumbers reads "15", "17:30", "13/4" or "2026-03-03".
func readNumbers(s string, start int) token {
	t := token{start: start, end: start}
	var separator rune
	count := 0
	for at := start; count < len(t.parts); {
		n, end := readNumber(s, at)
		if end == at {
			break
		}
		t.parts[count], t.end = int16(n), end
		count++
		next, size := utf8.DecodeRuneInString(s[end:])
		if !strings.ContainsRune("/-.:：", next) || count > 1 && next != separator {
			break
		}
		separator, at = next, end+size
	}
	switch {
	case start > 0 && (phrase.IsLetter(s[start-1]) || s[start-1] == '$' || s[start-1] == '#'):
		t.kind = word
	case count == 1:
		t.sense = sense{number | digits, int(t.parts[0])}
	case separator == ':' || separator == '：':
		t.kind = numericClock
	case count == 3 || separator == '/':
		t.kind = numericDate
	case separator == '-' && t.parts[0] < t.parts[1]: // "2-3 days" allows three
		t.sense = sense{number | digits, int(t.parts[1])}
	default: // a decimal, or a time if "pm" follows
		t.sense = sense{numericClock | counted, 0}
	}
	return t
}

// readNumber reads digits. Numbers above any year all come out as tooBig.
func readNumber(s string, at int) (n, end int) {
	const tooBig = 9999
	for end = at; end < len(s); {
		r, size := utf8.DecodeRuneInString(s[end:])
		if digit(r) < 0 {
			break
		}
		n, end = min(n*10+digit(r), tooBig), end+size
	}
	return n, end
}

// digit returns the value of a plain or full-width digit, or -1.
func digit(r rune) int {
	for _, zero := range [...]rune{'0', '０'} {
		if r >= zero && r <= zero+9 {
			return int(r - zero)
		}
	}
	return -1
}
