package emlx

import (
	"bytes"
	"testing"
)

const (
	message = "From: ann@example.com\n\nHello.\n"
	plist   = `<?xml version="1.0"?>` + "\n<plist version=\"1.0\">\n<dict>\n\t<key>flags</key>\n\t<integer>8589934658</integer>\n</dict>\n</plist>\n"
)

func TestCountLine(t *testing.T) {
	for head, want := range map[string]int{"30\nFrom": 3, "30        \nFrom": 11, "30\r\nFrom": 4, "\nFrom": 0, "30 May\n": 0, "30": 0} {
		if got := CountLine([]byte(head)); got != want {
			t.Errorf("CountLine(%q) = %d, want %d", head, got, want)
		}
	}
}

func TestCutTrailer(t *testing.T) {
	const marked = 1<<33 | Deleted | Draft
	for _, c := range []struct {
		name, file, want string
		flags            Flags
	}{
		{"whole", message + plist, message, marked},
		{"no list", message, message, 0},
		{"list cut off", message + plist[:50], message, 0},
		{"list in the body too", message + plist + plist, message + plist, marked},
		{"list in the body only", message + plist + "Bye.\n", message + plist + "Bye.\n", 0},
		{"other XML", message + "<?xml?><a/>", message + "<?xml?><a/>", 0},
	} {
		if got, said := CutTrailer([]byte(c.file)); string(got) != c.want || said.Flags != c.flags {
			t.Errorf("%s: got %q with flags %b", c.name, got, said.Flags)
		}
	}
}

func FuzzMessageIsPartOfTheFile(f *testing.F) {
	f.Add([]byte("30   \n" + message + plist))
	f.Fuzz(func(t *testing.T, file []byte) {
		rest := file[CountLine(file):]
		if got, _ := CutTrailer(rest); !bytes.HasPrefix(rest, got) {
			t.Errorf("got %q", got)
		}
	})
}
