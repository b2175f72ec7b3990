package parser

import (
	"bytes"
	"strings"
)

// withoutArmour takes inline PGP (RFC 9580 §6.2, §7) out of a text, and reports
// whether the text opens with an encrypted block.
func withoutArmour(text []byte) (plain []byte, encrypted bool) {
	if !bytes.Contains(text, []byte("-----BEGIN PGP ")) {
		return text, false
	}
	var inBlock, inHeaders, signed bool
	for line := range bytes.Lines(text) {
		bare := string(bytes.TrimSpace(line))
		switch {
		case bare == "-----BEGIN PGP SIGNED MESSAGE-----":
			inHeaders, signed = true, true
		case bare == "-----BEGIN PGP MESSAGE-----":
			inBlock, encrypted = true, encrypted || isBlank(plain)
		case bare == "-----BEGIN PGP SIGNATURE-----":
			inBlock, signed = true, false
		case inBlock:
			inBlock = !strings.HasPrefix(bare, "-----END PGP ")
		case inHeaders && (bare == "" || strings.HasPrefix(bare, "Hash:")):
			inHeaders = bare != ""
		case signed:
			plain = append(plain, bytes.TrimPrefix(line, []byte("- "))...)
		default:
			plain = append(plain, line...)
		}
	}
	return plain, encrypted
}
