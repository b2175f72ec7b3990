package sample

import (
	"bytes"
	"os"
	"testing"
)

func TestExamplesHoldTheSameMailbox(t *testing.T) {
	copied, err := os.ReadFile("../../../examples/sample.mbox")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(copied, Mailbox) {
		t.Error("examples/sample.mbox differs from internal/base/sample/sample.mbox")
	}
}
