// Package capsule looks inside the two binary wrappers that can hold a
// message's text: S/MIME's signed data and Outlook's TNEF.
package capsule

import "bytes"

// BER tags (X.690).
const (
	tagOctets      = 0x04
	tagOID         = 0x06
	tagSequence    = 0x30
	tagExplicit    = 0xA0
	bitConstructed = 0x20
)

// signedData is the OID 1.2.840.113549.1.7.2.
var signedData = []byte{0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x07, 0x02}

// Signed returns the MIME entity in CMS signed data (RFC 5652 §5), or as much of
// it as is there. It returns nil for anything else, such as encrypted data. The
// signature is not checked.
//
// encoding/asn1 reads only DER, and mail programs write indefinite lengths.
func Signed(data []byte) []byte {
	r := berReader(data)
	r.enter(tagSequence)
	if !bytes.Equal(r.take(tagOID), signedData) {
		return nil
	}
	r.enter(tagExplicit)
	r.enter(tagSequence)
	r.take(0x02) // version
	r.take(0x31) // digest algorithms
	r.enter(tagSequence)
	r.take(tagOID)
	r.enter(tagExplicit)
	if len(r) > 0 && r[0] == tagOctets|bitConstructed {
		r.enter(r[0])
	}
	var content []byte
	for len(r) > 0 && r[0] == tagOctets {
		content = append(content, r.take(tagOctets)...)
	}
	return content
}

// berReader is the data not yet read. It is empty after any surprise.
type berReader []byte

// enter steps over an element's tag and length, and returns the length: 0 if
// indefinite, and no more than there is.
func (r *berReader) enter(tag byte) int {
	data := *r
	if *r = nil; len(data) < 2 || data[0] != tag {
		return 0
	}
	length, data := uint64(data[1]), data[2:]
	if length >= 0x80 {
		digits := int(length - 0x80)
		if digits > min(len(data), 4) {
			return 0
		}
		length = 0
		for _, digit := range data[:digits] {
			length = length<<8 | uint64(digit)
		}
		data = data[digits:]
	}
	*r = data
	return int(min(length, uint64(len(data))))
}

// take returns the contents of an element of definite length.
func (r *berReader) take(tag byte) []byte {
	n := r.enter(tag)
	contents := (*r)[:n]
	*r = (*r)[n:]
	return contents
}
