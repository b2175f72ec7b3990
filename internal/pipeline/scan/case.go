package scan

import (
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/weigh"
)

// Case is a loop that is about to be filed, with the weighing behind it.
type Case struct {
	Loop    *ledger.Loop
	Verdict *weigh.Verdict
	builder *builder
}

// Evidence is a message in the report's terms.
func (c Case) Evidence(m *mailbox.Message) *ledger.Evidence { return c.builder.evidence(m) }
