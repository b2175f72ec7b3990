package mailgen

import (
	"bytes"
	"net/mail"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSameArgumentsGiveTheSameBytes(t *testing.T) {
	var first, second bytes.Buffer
	for _, out := range []*bytes.Buffer{&first, &second} {
		if counts, err := Mailbox(100, 2).WriteMbox(out); err != nil || counts.Messages != 100 {
			t.Fatalf("got %+v, %v", counts, err)
		}
	}
	if !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("two mailboxes differ")
	}
}

func TestPlantedLoopsAreTheRequestsWithNoReply(t *testing.T) {
	dir := t.TempDir()
	planted, err := Mailbox(600, 0).WriteMaildir(dir)
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "cur", "*"))
	askers, answered := map[string]string{}, map[string]bool{}
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		m, err := mail.ReadMessage(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		answered[m.Header.Get("In-Reply-To")] = true
		if strings.HasPrefix(m.Header.Get("Subject"), "The ") {
			askers[m.Header.Get("Message-ID")] = m.Header.Get("From")
		}
	}
	found := Counts{Messages: len(paths)}
	for id, asker := range askers {
		switch {
		case answered[id]:
		case asker == Owner:
			found.Awaited++
		default:
			found.Owed++
		}
	}
	if found != planted || found.Awaited == 0 || found.Owed == 0 {
		t.Errorf("found %+v, planted %+v", found, planted)
	}
}
