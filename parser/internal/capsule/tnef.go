package capsule

import (
	"bytes"
	"encoding/binary"
)

// TNEF is what matters in a winmail.dat ([MS-OXTNEF]).
type TNEF struct {
	// Text, HTML and RTF are the forms of the body. Their charset is not stated,
	// and the RTF is compressed.
	Text, HTML, RTF []byte
	Attachments     int
	// Meeting is an invitation, a cancellation or a response.
	Meeting, Response bool
}

const (
	tnefSignature = "\x78\x9f\x3e\x22"

	attMessageClass   = 0x8008
	attBody           = 0x800C
	attAttachRendData = 0x9002 // starts each attachment
	attMsgProps       = 0x9003

	// The tags of PidTagHtml and PidTagRtfCompressed as binaries, with a count of one.
	rtfProperty  = "\x02\x01\x09\x10\x01\x00\x00\x00"
	htmlProperty = "\x02\x01\x13\x10\x01\x00\x00\x00"
)

// ReadTNEF reads as far as the data is sound.
func ReadTNEF(data []byte) (t TNEF) {
	const streamHead, attributeHead, checksum = 6, 5, 2
	if len(data) < streamHead || !bytes.HasPrefix(data, []byte(tnefSignature)) {
		return t
	}
	for data = data[streamHead:]; len(data) > attributeHead; data = data[min(checksum, len(data)):] {
		id := binary.LittleEndian.Uint16(data[1:])
		var value []byte
		value, data = cutCounted(data[attributeHead:])
		switch id {
		case attMessageClass:
			t.Meeting = bytes.Contains(value, []byte("Schedule.M"))
			t.Response = t.Meeting && bytes.Contains(value, []byte("Resp"))
		case attBody:
			t.Text = bytes.TrimRight(value, "\x00")
		case attAttachRendData:
			t.Attachments++
		case attMsgProps:
			_, after, _ := bytes.Cut(value, []byte(htmlProperty))
			t.HTML, _ = cutCounted(after)
			_, after, _ = bytes.Cut(value, []byte(rtfProperty))
			t.RTF, _ = cutCounted(after)
		}
	}
	return t
}

// cutCounted reads a 32-bit length and that many bytes, or those that are there.
func cutCounted(data []byte) (value, rest []byte) {
	if len(data) < 4 {
		return nil, nil
	}
	n := min(uint64(binary.LittleEndian.Uint32(data)), uint64(len(data)-4))
	return data[4 : 4+n], data[4+n:]
}
