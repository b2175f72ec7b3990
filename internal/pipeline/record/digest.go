package record

import (
	"cmp"

	"github.com/cespare/xxhash/v2"

	"openloops/parser"
)

// digest hashes what copies have in common: recipients in any order, and the
// subject and text whatever their line ends and wrapping.
func digest(m *parser.Message) uint64 {
	var recipients uint64
	for _, field := range [...][]parser.Address{m.To, m.Cc} {
		for _, who := range field {
			recipients += xxhash.Sum64String(cmp.Or(who.Email, who.Name))
		}
	}
	var hash xxhash.Digest
	hash.ResetWithSeed(recipients)
	var buffer [512]byte
	for _, text := range [...]string{m.Subject, "\x7f", m.Text} {
		for len(text) > 0 {
			chunk, n := text[:min(len(text), len(buffer))], 0
			for i := range len(chunk) {
				buffer[n&(len(buffer)-1)] = chunk[i]
				n += int(isVisible[chunk[i]]) // a branch here would be guessed wrong at every word
			}
			_, _ = hash.Write(buffer[:n]) // it never fails
			text = text[len(chunk):]
		}
	}
	return hash.Sum64()
}

var isVisible = func() (table [256]uint8) {
	for b := ' ' + 1; b < 256; b++ {
		table[b] = 1
	}
	return table
}()
