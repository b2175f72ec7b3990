package rtf

import (
	"encoding/binary"

	"openloops/parser/internal/limit"
)

// primer is what the dictionary starts with ([MS-OXRTFCP] §2.1.2.1).
const primer = `{\rtf1\ansi\mac\deff0\deftab720{\fonttbl;}{\f0\fnil \froman \fswiss \fmodern \fscript \fdecor MS Sans SerifSymbolArialTimes New RomanCourier{\colortbl\red0\green0\blue0` +
	"\r\n" + `\par \pard\plain\f0\fs20\b\i\u\tab\tx`

// Unpack undoes Outlook's compression, as far as the data goes and up to
// limit.Condensed. It returns nil for any other data.
func Unpack(data []byte) []byte {
	const headSize, ringSize = 16, 4096
	if len(data) < headSize {
		return nil
	}
	kind, data := string(data[8:12]), data[headSize:]
	if kind == "MELA" {
		return data
	} else if kind != "LZFu" {
		return nil
	}
	var ring [ringSize]byte
	var out []byte
	at := copy(ring[:], primer)
	put := func(c byte) { out, ring[at], at = append(out, c), c, (at+1)%ringSize }
	// Each control byte rules eight items. The bit above it counts them off.
	for control := 1; len(data) > 0 && len(out) < limit.Condensed; control >>= 1 {
		if control == 1 {
			control, data = int(data[0])|1<<8, data[1:]
		}
		if len(data) <= control&1 {
			break
		}
		if control&1 == 0 {
			put(data[0])
			data = data[1:]
			continue
		}
		reference := int(binary.BigEndian.Uint16(data))
		from, length := reference>>4, reference&0xF+2
		if data = data[2:]; from == at {
			break
		}
		for i := range length {
			put(ring[(from+i)%ringSize])
		}
	}
	return out
}
