package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"openloops/internal/ledger"
)

const indent = "  "

// maxIndentedLoops is the length of the longest list that is laid out for the
// eye. A longer one has a loop a line, at two thirds of the size and half the time.
const maxIndentedLoops = 500

// writeJSON encodes one loop at a time, so the whole text is never in memory.
func writeJSON(w io.Writer, r *Report) error {
	outline := *r
	for _, list := range ledger.Lists(&outline) {
		*list = nil
	}
	var text bytes.Buffer
	if err := newEncoder(&text, "", indent).Encode(outline); err != nil {
		return err
	}
	// The lists, in this order, are the only top-level values that are null.
	lists := ledger.Lists(r)
	out := bufio.NewWriterSize(w, bufferSize)
	for line := range bytes.Lines(text.Bytes()) {
		key, rest, isList := bytes.Cut(line, []byte(`": null`))
		if !isList || !bytes.HasPrefix(line, []byte(indent+`"`)) {
			_, _ = out.Write(line) // Flush reports any error
			continue
		}
		_, _ = out.WriteString(string(key) + `": `)
		if err := writeLoops(out, *lists[0]); err != nil {
			return err
		}
		_, _ = out.Write(rest)
		lists = lists[1:]
	}
	return out.Flush()
}

func writeLoops(out *bufio.Writer, loops []Loop) error {
	var text bytes.Buffer
	encoder := newEncoder(&text, indent+indent, indent)
	if len(loops) > maxIndentedLoops {
		encoder.SetIndent("", "")
	}
	before, end := "[\n"+indent+indent, "[]"
	for i := range loops {
		text.Reset()
		text.WriteString(before)
		if err := encoder.Encode(&loops[i]); err != nil {
			return err
		}
		_, _ = out.Write(bytes.TrimSuffix(text.Bytes(), []byte("\n")))
		before, end = ",\n"+indent+indent, "\n"+indent+"]"
	}
	_, err := out.WriteString(end)
	return err
}

// newEncoder leaves < and > as they are, since every Message-ID has them.
func newEncoder(w io.Writer, prefix, step string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, step)
	return encoder
}
