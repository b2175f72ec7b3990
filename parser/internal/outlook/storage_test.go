package outlook

import (
	"errors"
	"strings"
	"testing"

	"openloops/parser/internal/outlook/msgtest"
)

func TestPropertyThatClaimsGigabytesIsRefusedQuickly(t *testing.T) {
	file := []byte(msgtest.Properties{Text: map[uint16]string{plainBody: strings.Repeat("a", 4096)}}.File())
	row := strings.Index(string(file), "_\x00_\x00s\x00u\x00b\x00")
	copy(file[row+120:], "\xff\xff\xff\x7f")
	if item, err := ReadMSG(strings.NewReader(string(file)), int64(len(file))); item != nil || err == nil {
		t.Errorf("got %+v, %v", item, err)
	}
}

func TestReadingStopsAtItsRation(t *testing.T) {
	r := rationed{src: strings.NewReader("abcdef"), left: 5}
	_, first := r.ReadAt(make([]byte, 3), 0)
	if _, second := r.ReadAt(make([]byte, 3), 0); first != nil || !errors.Is(second, ErrPastLimit) {
		t.Errorf("got %v, then %v", first, second)
	}
}
