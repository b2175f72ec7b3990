package scan

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
)

// legacyIDs returns LoopLedger's IDs for an awaited loop. They hash every
// Message-ID of the thread, so there is one for each length that the thread
// has had since the anchor, and a state file may hold any of them.
func legacyIDs(side ledger.Side, steps []loops.Step, asks []int) []string {
	const most, separator = 20, "\x1f"
	if side != (ledger.Side{Kind: ledger.Request, Direction: ledger.Awaited}) {
		return nil
	}
	var ids []string
	thread, last := sha256.New(), ""
	for i, step := range steps {
		id := strings.ToLower(step.Message.ID)
		if i > 0 {
			thread.Write([]byte(separator))
		}
		thread.Write([]byte(id))
		if _, mine := slices.BinarySearch(asks, i); mine {
			last = id
		} else if step.Message.Said != nil {
			last = "" // to LoopLedger, any person's reply closed the loop
		}
		if last != "" && len(ids) < most {
			loop := sha256.Sum256([]byte("thread-" + hex.EncodeToString(thread.Sum(nil)[:8]) + separator + last))
			ids = append(ids, "loop-"+hex.EncodeToString(loop[:8]))
		}
	}
	return ids
}
