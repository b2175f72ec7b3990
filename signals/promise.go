package signals

import (
	"slices"
	"sync"

	"openloops/signals/internal/deadline"
	"openloops/signals/internal/grammar"
	"openloops/signals/internal/wording"
)

const (
	// oddsToPromise lets through what the rest of the mailbox may yet show to be one.
	oddsToPromise = -2.5
	maxPromises   = 8
)

// things finds what a sentence promises. Of several hits, the first label's stands.
var things = sync.OnceValue(func() *grammar.Grammar {
	g, err := grammar.Compile(grammar.Source{
		Spellings: wording.Section("spellings"), Variants: wording.Section("character variants"),
		Classes: wording.Section("promised.classes"), Rules: wording.Section("promised.rules"),
	})
	if err != nil {
		panic(err) // the wording is embedded, so any test finds a fault in it
	}
	return g
})

// addPromise keeps the sentence at hand as one that may promise.
func (r *reader) addPromise(s *sentence) {
	if len(r.Promises) == maxPromises || r.signature.isBlock() {
		return
	}
	promise := Promise{Span: s.span(), Addressees: r.audience.current}
	text := promise.Span.in(r.Text)
	if found, ok := deadline.FindPromise(text, r.message.Date); ok && !r.message.Date.IsZero() {
		promise.Deadline = Deadline{found.At, text[found.Start:found.End]}
	}
	if s.ahead.Reset(things(), text); s.ahead.Next() {
		if hits := s.ahead.Match(); len(hits) > 0 {
			hit := slices.MinFunc(hits, func(a, b grammar.Hit) int { return a.Label - b.Label })
			promise.Thing = Span{promise.Span.Start + s.ahead.Tokens[hit.From].Start, promise.Span.Start + s.ahead.Tokens[hit.To-1].End}
		}
	}
	r.Promises = append(r.Promises, promise)
}
