package review

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"openloops/internal/base/fault"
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

// ReadAnswers reads JSON lines, and returns the numbers of those that are no answers too.
func ReadAnswers(r io.Reader) (answers []Answer, bad []int, err error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, mostBytes)
	for n := 1; lines.Scan(); n++ {
		var line struct {
			LoopID string          `json:"loop_id"`
			Answer json.RawMessage `json:"answer"`
		}
		switch text := bytes.TrimSpace(lines.Bytes()); {
		case len(text) == 0:
		case json.Unmarshal(text, &line) != nil || line.LoopID == "" || line.Answer == nil:
			bad = append(bad, n)
		default:
			a := Answer{line.LoopID, string(line.Answer)} // an assistant may leave its JSON unquoted
			_ = json.Unmarshal(line.Answer, &a.Answer)
			answers = append(answers, a)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, nil, fault.New("a line is over 4 MiB").Try("a file with one answer a line")
	}
	return answers, bad, lines.Err()
}
