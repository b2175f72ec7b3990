package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"testing"

	"openloops/internal/desk"
	"openloops/internal/testing/looptest"
)

func TestALongListIsTheSameJSON(t *testing.T) {
	list := &desk.LoopList{Loops: looptest.Many(maxIndentedLoops + 1), LeftOut: 3}
	list.Loops[7].Subject = "\u202e\u009b"
	var long, usual, compact, want bytes.Buffer
	err := errors.Join(
		(&app{stdout: &output{to: &long}}).printWithLoops(list, &list.Loops), json.Compact(&compact, long.Bytes()),
		(&app{stdout: &output{to: &usual}}).printResult(list), json.Compact(&want, usual.Bytes()),
	)
	if err != nil || compact.String() != want.String() || long.Len() >= usual.Len() {
		t.Errorf("%v: %d bytes, against %d", err, compact.Len(), want.Len())
	}
}
