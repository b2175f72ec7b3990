package review

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Lines writes questions as JSON, one a line.
func Lines(questions []*Question) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, q := range questions {
		if err := encoder.Encode(q); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// ReadAnswers reads JSON lines, or the one array that an assistant may make of them.
// It returns the numbers of the lines or items that are no answers too.
func ReadAnswers(r io.Reader) (answers []Answer, bad []int, err error) {
	const most = 64 << 20
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), most+1))
	if err != nil {
		return nil, nil, err
	}
	if len(text) > most {
		return nil, nil, errors.New("it is over 64 MiB")
	}
	var items []json.RawMessage
	if json.Unmarshal(text, &items) != nil {
		for line := range bytes.Lines(text) {
			items = append(items, bytes.TrimSuffix(bytes.TrimSpace(line), []byte(",")))
		}
	}
	for i, item := range items {
		var line struct {
			LoopID string          `json:"loop_id"`
			Answer json.RawMessage `json:"answer"`
		}
		switch {
		case len(item) == 0:
		case json.Unmarshal(item, &line) != nil || line.LoopID == "" || line.Answer == nil:
			bad = append(bad, i+1)
		default:
			a := Answer{line.LoopID, string(line.Answer)} // an assistant may leave its JSON unquoted
			_ = json.Unmarshal(line.Answer, &a.Answer)
			answers = append(answers, a)
		}
	}
	return answers, bad, nil
}
