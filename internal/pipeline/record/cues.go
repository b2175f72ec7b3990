package record

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Chat says that a message is a line of chat, and what shows which earlier line it
// is about. Mail has its headers for that, and its Chat is 0.
type Chat uint32

// What is known of a line.
const (
	IsChat Chat = 1 << iota
	Direct
	Edited
	// Idle is a greeting, a laugh or a thank-you, and no more.
	Idle
	Laughs
	Thanks
	// Received says that something has come.
	Received
	// Sorry apologises, as a late answer does.
	Sorry
	// Unfinished has a "not yet", which outweighs a "done".
	Unfinished
	// Aside changes the subject.
	Aside
	// Answers starts as an answer does, and Brings hands something over or reports it done.
	Answers
	Yes
	Brings
	// WantsThing has the verb of a request that words alone seldom answer.
	WantsThing
	// Refers points back, as "it" does.
	Refers
	Clarifies
	Chases
	// Seconds wants to know too, or does not know.
	Seconds
	// Everyone speaks to the room.
	Everyone
	Both
	// Figure has a number.
	Figure
)

// Has reports whether any of the cues is set.
func (c Chat) Has(cues Chat) bool { return c&cues != 0 }

//go:embed cues.txt
var cueList string

type phrase struct {
	tokens        []token
	opens, closes bool
	cues          Chat
}

// phrases are by their first token, the longest first.
var phrases = sync.OnceValue(func() map[string][]phrase {
	named := map[string]Chat{
		"idle": Idle, "laughs": Idle | Laughs, "thanks": Idle | Thanks, "received": Received, "sorry": Idle | Sorry, "unfinished": Unfinished, "aside": Aside, "answer": Answers, "yes": Answers | Yes, "brings": Brings, "thing": WantsThing, "refers": Refers,
		"clarifies": Clarifies, "chases": Chases, "seconds": Seconds, "everyone": Everyone, "both": Both, "plain": IsChat,
	}
	all := map[string][]phrase{}
	for line := range strings.Lines(cueList) {
		name, list, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for text := range strings.SplitSeq(list, ", ") {
			if cue := named[name]; cue != 0 {
				p := phrase{appendTokens(nil, text), strings.HasPrefix(text, "^"), strings.HasSuffix(text, "$"), cue}
				all[p.tokens[0].text] = append(all[p.tokens[0].text], p)
			}
		}
	}
	for _, alike := range all {
		slices.SortStableFunc(alike, func(a, b phrase) int { return len(b.tokens) - len(a.tokens) })
	}
	return all
})

// token is a word or a Chinese character, and where it starts.
type token struct {
	text  string
	start int
}

func (t token) end() int { return t.start + len(t.text) }

func appendTokens(tokens []token, text string) []token {
	for i := 0; i < len(text); {
		start := i
		for i < len(text) && folded[text[i]] != 0 {
			i++
		}
		if i == start {
			r, size := utf8.DecodeRuneInString(text[i:])
			if i += size; r < utf8.RuneSelf || !unicode.IsLetter(r) {
				continue
			}
		}
		tokens = append(tokens, token{text[start:i], start})
	}
	return tokens
}

func (p *phrase) starts(tokens []token, text string) bool {
	n := len(p.tokens)
	return len(tokens) >= n && slices.EqualFunc(p.tokens, tokens[:n], func(a, b token) bool { return a.text == b.text }) &&
		(!p.closes || n == len(tokens) || strings.TrimSpace(text[tokens[n-1].end():tokens[n].start]) != "")
}

// cuesIn returns the cues of a line, and the line without their words.
func cuesIn(text string) (cues Chat, rest string) {
	const reach = 600 // bytes
	text = strings.ToLower(text[:min(len(text), reach)])
	tokens, blanked, byFirst := appendTokens(make([]token, 0, 64), text), []byte(text), phrases()
	idle := true // so far, which keeps the start open: "oh sorry, yes"
	for previous := ""; len(tokens) > 0; {
		var found Chat
		length, alike := 0, byFirst[tokens[0].text]
		for i := 0; i < len(alike) && len(alike[i].tokens) >= length; i++ {
			if p := &alike[i]; (idle || !p.opens) && p.starts(tokens, text) {
				found, length = found|p.cues, len(p.tokens)
			}
		}
		if first := tokens[0].text; first[0] <= '9' || length == 0 && len(tokens) > 1 && isCount(previous, first, tokens[1].text) {
			if found |= Figure; idle {
				found |= Answers
			}
		}
		if found.Has(Aside) && !idle && strings.ContainsAny(text[:tokens[0].start], ".!。！\n") {
			found &^= Aside // what comes before it may be on the matter
		}
		// One Chinese character is as often part of a longer word.
		if length > 1 || length == 1 && tokens[0].text[0] < utf8.RuneSelf {
			clear(blanked[tokens[0].start:tokens[length-1].end()])
		}
		cues, idle, previous, tokens = cues|found, idle && found.Has(Idle), tokens[0].text, tokens[max(length, 1):]
	}
	if cues &^= Idle; idle {
		cues |= Idle
	}
	if cues.Has(Unfinished) {
		cues &^= Brings | Received
	}
	return cues, string(blanked)
}

// isCount knows a Chinese number by its first two characters. A weekday is none.
func isCount(before, first, second string) bool {
	return before != "周" && before != "期" && (strings.Contains("二两三四五六七八九十", first) || first == "一" && strings.Contains("百千万", second))
}
