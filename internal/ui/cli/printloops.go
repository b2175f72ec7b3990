package cli

import (
	"bufio"
	"bytes"

	"openloops/internal/ledger"
)

// maxIndentedLoops is the length of the longest list that is laid out for the eye.
const maxIndentedLoops = 500

// printWithLoops is printResult for a value that holds a list of loops under the
// key "loops". A long list has a loop a line, and is never whole in memory.
func (a *app) printWithLoops(value any, list *[]ledger.Loop) error {
	loops := *list
	if len(loops) <= maxIndentedLoops {
		return a.printResult(value)
	}
	*list = []ledger.Loop{}
	outline, err := terminalJSON(value, "  ")
	if *list = loops; err != nil {
		return err
	}
	const opening = "\n  \"loops\": ["
	before, after, _ := bytes.Cut(outline, []byte(opening))
	out := bufio.NewWriterSize(a.stdout, 64<<10)
	_, _ = out.Write(before) // Flush reports any error
	separator := opening
	for i := range loops {
		line, err := terminalJSON(&loops[i], "")
		if err != nil {
			return err
		}
		_, _ = out.WriteString(separator + "\n    ")
		_, _ = out.Write(bytes.TrimSpace(line))
		separator = ","
	}
	_, _ = out.WriteString("\n  " + string(after))
	return out.Flush()
}
