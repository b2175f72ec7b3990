package scan_test

import (
	"testing"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/scan"
)

func TestOnlyItsOwnGateFailsOnAPromise(t *testing.T) {
	r := &ledger.Report{Summary: ledger.Summary{Promises: ledger.PromiseCounts{Overdue: 1}}}
	if (scan.Gate{Overdue: true, Owed: true}).Fails(r) || !(scan.Gate{Promise: true}).Fails(r) {
		t.Error("an overdue promise should fail --fail-on-promise, and nothing else")
	}
}
