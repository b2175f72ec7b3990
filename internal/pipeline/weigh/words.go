package weigh

import (
	"slices"

	"openloops/internal/pipeline/record"
)

// watched is a word of the matter at hand.
type watched struct {
	record.Word
	rarity float64
	// usual counts it in the nearest mail with the same person. A word that the two
	// always use does not show that a message is about this.
	usual                        int
	inTitle, inSentence, inThing bool
}

// watchlist tells at a glance whether a word of another message is the matter's.
// One serves every matter in turn.
type watchlist struct {
	words []watched
	// places has 1 more than each word's place, under its low bits.
	places [1 << 14]uint8
}

func (w *watchlist) place(word record.Word) *uint8 { return &w.places[int(word)%len(w.places)] }

func (w *watchlist) find(word record.Word) *watched {
	if at := *w.place(word); at > 0 && w.words[at-1].Word == word {
		return &w.words[at-1]
	}
	return nil
}

// watch fills the watchlist with the words of a matter's message and sentence.
func (t *matter) watch() {
	w := &t.watchlist
	for _, old := range w.words {
		*w.place(old.Word) = 0
	}
	w.words = w.words[:0]
	add := func(word record.Word) *watched {
		if w.find(word) == nil {
			w.words = append(w.words, watched{Word: word, rarity: t.rarity(word)})
			*w.place(word) = uint8(len(w.words))
		}
		return w.find(word)
	}
	for i, word := range t.message.Said.Topic {
		add(word).inTitle = i < int(t.message.Said.TitleWords)
	}
	for _, word := range record.TopicOf(t.sentence.Sentence) {
		add(word).inSentence = true
	}
	for _, word := range record.TopicOf(t.sentence.Thing) {
		add(word).inThing = true
	}
	at := after(t.with.messages, t.last.Unix)
	for _, m := range t.with.messages[max(at-perPerson, 0):min(at+perPerson, len(t.with.messages))] {
		for _, word := range m.Said.Topic {
			if found := w.find(word); found != nil {
				found.usual++
			}
		}
	}
}

// rarest returns the few words of the matter's message that are worth looking up.
func (t *matter) rarest() []record.Word {
	const most, rare = 6, 0.5
	words := slices.DeleteFunc(slices.Clone(t.message.Said.Topic), func(word record.Word) bool { return *t.count(word) < 2 || t.rarity(word) <= rare })
	slices.SortStableFunc(words, func(a, b record.Word) int { return int(*t.count(a)) - int(*t.count(b)) })
	return words[:min(len(words), most)]
}

// overlap adds up the rarity of the words that a message shares with a matter.
type overlap struct {
	shared, sharedSentence, sharedThing, sharedTitle, rarestShared, rarestOfSentence, distinct float64
}

// overlap counts only the own text of a reply, whose subject and quote go without saying.
func (w *watchlist) overlap(said *record.Said, isReply bool) (o overlap) {
	for i, word := range said.Topic {
		if isReply && (i < int(said.TitleWords) || i >= int(said.OwnWords)) {
			continue
		}
		if found := w.find(word); found != nil {
			r := found.rarity
			o.shared, o.rarestShared = o.shared+r, max(o.rarestShared, r)
			o.sharedSentence += r * is(found.inSentence)
			o.rarestOfSentence = max(o.rarestOfSentence, r*is(found.inSentence))
			o.sharedThing += r * is(found.inThing)
			o.sharedTitle += r * is(found.inTitle || i < int(said.TitleWords))
			o.distinct += r / float64(max(found.usual-1, 1))
		}
	}
	return o
}

// sharedWords spells the rarest word or words that the lead shares with the matter.
func (l *lead) sharedWords() string {
	best, most := "", 0.0
	for _, text := range []string{l.sentence.Thing, l.message.Subject, l.sentence.Sentence, l.sentence.Snippet} {
		for word, spelling := range record.Words(text) {
			if slices.Contains(l.Said.Topic, word) && l.rarity(word) > most+0.1 {
				best, most = spelling, l.rarity(word)
			}
		}
	}
	return best
}
