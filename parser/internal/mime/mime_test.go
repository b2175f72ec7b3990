package mime

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/emersion/go-message/textproto"

	"openloops/parser/internal/header"
)

// outline writes a tree as "(leaf|leaf)", with "…" for a missing delimiter.
func outline(p *Part) string {
	if len(p.Children) == 0 {
		return strings.TrimSpace(string(p.Body))
	}
	var children []string
	for i := range p.Children {
		children = append(children, outline(&p.Children[i]))
	}
	if p.Unclosed {
		children = append(children, "…")
	}
	return "(" + strings.Join(children, "|") + ")"
}

func TestDamagedMultipartsKeepTheirParts(t *testing.T) {
	const inner = "Content-Type: multipart/mixed; boundary="
	for name, c := range map[string]struct{ body, want string }{
		"regular":                {"preamble\n--b\n\none\n--b \nX: y\n\nt-o\n--b--\nepilogue", "(one|t-o)"},
		"no closing delimiter":   {"--b\n\none\n--b\n\ntwo\n", "(one|two|…)"},
		"mixed line ends":        {"--b\r\n\r\none\n--b\n\ntwo\r\n--b--\n", "(one|two)"},
		"longer inner boundary":  {"--b\n" + inner + "b2\n\n--b2\n\none\n--b2--\n--b\n\ntwo\n--b--\n", "((one)|two)"},
		"dashed inner boundary":  {"--b\n" + inner + "b-2\n\n--b-2\n\none\n--b-2--\n--b\n\ntwo\n--b--\n", "((one)|two)"},
		"CR before a delimiter":  {"--b\r\n\r\none\r--b\r\n\r\ntwo\r\n--b--\r\n", "(one|two)"},
		"words after delimiters": {"--b\n\none\n--b junk\n\ntwo\n--b-- junk\nepilogue", "(one|two)"},
		"part with no header":    {"--b\nCould you?\n--b--\n", "(Could you?)"},
		"wrong boundary":         {"--c\nContent-Type: text/plain\n\none\n--c--\n", "(one)"},
		"no delimiter at all":    {"one\n", "one"},
	} {
		var tree Tree
		if got := outline(tree.Entity([]byte(inner + "b\n\n" + c.body))); got != c.want || tree.Exceeded != nil {
			t.Errorf("%s: got %q, want %q (%v)", name, got, c.want, tree.Exceeded)
		}
	}
}

// reading is all that is taken from an entity.
func reading(entities [][]byte) (all []string) {
	for _, raw := range entities {
		var h header.Header
		body, _ := h.Read(raw)
		p := describe(&h, "")
		all = append(all, p.Type, p.params, p.Encoding, p.Disposition, string(body))
	}
	return all
}

func splitWithGoMessage(body []byte) (entities [][]byte, err error) {
	for parts := textproto.NewMultipartReader(bytes.NewReader(body), "b"); ; {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a body cut short
			return entities, nil
		} else if err != nil {
			return nil, err
		}
		var entity bytes.Buffer
		if err := textproto.WriteHeader(&entity, part.Header); err != nil {
			return nil, err
		}
		if _, err := entity.ReadFrom(part); err != nil {
			return nil, err
		}
		entities = append(entities, entity.Bytes())
	}
}

// irregular matches a stray CR, and a line that is nearly a delimiter.
var irregular = regexp.MustCompile(`\r|(?m)^--b(--)?[ \t]*([\x00-\x08\x0b-\x1f]|[ \t][^ \t\n])|^--b-([^-]|-[^ \t\n])`)

// hasOddHeader reports whether an entity needs mending, which go-message does not do.
func hasOddHeader(entity []byte) bool {
	for line := range bytes.Lines(entity) {
		if string(line) == "\n" || string(line) == "\r\n" {
			return false
		}
		if !header.StartsWithField(line) || bytes.Contains(bytes.TrimSuffix(line, []byte("\r\n")), []byte("\r")) {
			break
		}
	}
	return true
}

func FuzzFastPathEqualsLibrary(f *testing.F) {
	f.Add([]byte("preamble\n--b\nContent-Type: text/plain\n\none\n--b2\n--b \n\nt-o\n--b--\nepilogue"))
	f.Add([]byte("--b\r\nContent-Type: text/html\r\n\r\none\r\n\r\n--b\r\n\r\n\r\n--b--"))
	f.Fuzz(func(t *testing.T, body []byte) {
		const longestLine = 4096 // that go-message takes outside a part
		lf := bytes.ReplaceAll(body, []byte("\r\n"), []byte("\n"))
		mixed := len(lf) < len(body) && len(body)-len(lf) < bytes.Count(lf, []byte("\n"))
		fast, closed := split(nil, body, "b")
		if mixed || irregular.Match(lf) || !closed || len(fast) == 0 || len(body) > longestLine || slices.ContainsFunc(fast, hasOddHeader) {
			return
		}
		library, err := splitWithGoMessage(body)
		if err != nil || !slices.Equal(reading(fast), reading(library)) {
			t.Errorf("fast %q, library %q, %v", fast, library, err)
		}
	})
}
