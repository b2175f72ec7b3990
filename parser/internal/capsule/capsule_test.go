package capsule

import (
	"encoding/binary"
	"testing"
)

const (
	pkcs7 = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07"
	// signed has indefinite lengths, and its content in two pieces.
	signed = "\x30\x80" + pkcs7 + "\x02\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x80" + pkcs7 + "\x01\xa0\x80\x24\x80" +
		"\x04\x02\nY\x04\x81\x02es\x00\x00"
)

func TestSignedDataGivesUpItsContent(t *testing.T) {
	for data, want := range map[string]string{
		signed:                      "\nYes",
		signed[:len(signed)-3]:      "\nYe",
		"\x30\x80" + pkcs7 + "\x03": "", // enveloped
	} {
		if got := string(Signed([]byte(data))); got != want {
			t.Errorf("%q: got %q, want %q", data, got, want)
		}
	}
}

func attribute(id uint16, value string) string {
	head := binary.LittleEndian.AppendUint16([]byte{1}, id)
	return string(binary.LittleEndian.AppendUint32(append(head, 0, 0), uint32(len(value)))) + value + "\x00\x00"
}

var winmail = tnefSignature + "\x00\x00" + attribute(attMessageClass, "IPM.Microsoft Schedule.MtgReq\x00") + attribute(attBody, "Yes\x00") +
	attribute(attMsgProps, "...."+htmlProperty+"\x03\x00\x00\x00<p>.") + attribute(attAttachRendData, "")

func TestTNEF(t *testing.T) {
	if got := ReadTNEF([]byte(winmail)); string(got.Text) != "Yes" || string(got.HTML) != "<p>" || got.Attachments != 1 || !got.Meeting {
		t.Errorf("got %+v", got)
	}
}

func FuzzCapsules(f *testing.F) {
	f.Add([]byte(signed))
	f.Add([]byte(winmail))
	f.Fuzz(func(t *testing.T, data []byte) {
		if inside := ReadTNEF(data); max(len(Signed(data)), len(inside.Text), len(inside.HTML)) > len(data) {
			t.Error("more came out than went in")
		}
	})
}
