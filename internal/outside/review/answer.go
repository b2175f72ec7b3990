package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"openloops/internal/base/safetext"
)

// reply is the answer that a prompt asks for.
type reply struct {
	Verdict finding     `json:"verdict"`
	Message json.Number `json:"message"`
	Quote   string      `json:"quote"`
}

// replySchema holds a server that can to that shape.
func replySchema() json.RawMessage {
	findings, _ := json.Marshal(append(slices.Sorted(maps.Keys(doubts)), open)) // strings always can be
	return fmt.Appendf(nil, `{"type":"object","additionalProperties":false,"required":["verdict","message","quote"],"properties":{`+
		`"verdict":{"type":"string","enum":%s},"message":{"type":"integer","minimum":0,"maximum":%d},"quote":{"type":"string","maxLength":%d}}}`,
		findings, laterShown, quoteLength)
}

const quoteLength = 160

// check makes a verdict of a model's reply, or says why it cannot be used.
func (q *Question) check(answer string) (verdict, error) {
	r, found := lastReply(answer)
	if _, known := doubts[r.Verdict]; !found || !known && r.Verdict != open {
		return verdict{}, errors.New("it is not the JSON that the prompt asks for")
	}
	// A model miscounts more often than it misquotes, so the words say which message is meant.
	var order []int
	if n, err := r.Message.Int64(); err == nil && n >= 0 && int(n) < len(q.shown) {
		order = append(order, int(n))
	}
	for n := range q.shown {
		order = append(order, n)
	}
	for _, n := range order {
		if (n > 0 || r.Verdict != settled) && quotes(q.shown[n], r.Quote) {
			return verdict{Finding: r.Verdict, Message: n, Words: safetext.Clip(oneLine(r.Quote), quoteLength)}, nil
		}
	}
	if r.Verdict == settled {
		return verdict{}, errors.New("the words that it quotes are in no later message of the prompt")
	}
	return verdict{}, errors.New("the words that it quotes are not in the prompt's mail")
}

// lastReply finds the answer after any thinking aloud, and inside any code fence.
func lastReply(answer string) (r reply, found bool) {
	const mostTries = 20
	for end, tries := len(answer), 0; tries < mostTries; tries++ {
		if end = strings.LastIndexByte(answer[:end], '{'); end < 0 {
			break
		}
		if r = (reply{}); json.NewDecoder(strings.NewReader(answer[end:])).Decode(&r) == nil && r.Verdict != "" {
			r.Verdict = finding(strings.ToLower(strings.TrimSpace(string(r.Verdict))))
			return r, true
		}
	}
	return reply{}, false
}

// quotes reports whether a text has the quote's words in a row, whatever their case and punctuation.
func quotes(text, quote string) bool {
	letters := func(s string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, s)
	}
	return letters(quote) != "" && strings.Contains(letters(text), letters(quote))
}
