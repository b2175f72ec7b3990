package record

import (
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"openloops/signals"
)

// MostLines is how many lines of a message can be known again.
const MostLines = 32

// Quoted is the quote in a reply, without its marks.
type Quoted struct {
	// Own is what the sender wrote outside it.
	Text, Own string
	// Date is the reply's, in the sender's zone.
	Date time.Time
}

// LineOf stands for a line of own text.
func LineOf(text string) Word { return Word(xxhash.Sum64String(text)) }

func (p *packer) keepLines(said *Said, r *signals.Reading, date time.Time) {
	lines := make([]Word, 0, MostLines)
	for text := r.Text; text != "" && len(lines) < MostLines; {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		lines = append(lines, LineOf(line))
	}
	said.Lines = p.words.Keep(lines)
	if r.Quote != "" {
		said.Quoted = &Quoted{r.Quote, r.Text, date}
	}
}
