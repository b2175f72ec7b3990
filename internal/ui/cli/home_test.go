package cli_test

import (
	"testing"

	"openloops/internal/testing/dbtest"
)

func TestAHomeMovesToAServerOnlyWithMailAndCanMoveBack(t *testing.T) {
	server, w := dbtest.Postgres(t), newHomeWithTwoLoops(t)
	w.inHome("update --store "+server, "no mail has been added to the store postgres://")
	w.inHome("update", "Scanned 2")
	w.inHome("add mail.mbox --store "+server, "Messages read: 2")
	w.inHome("update --forget store", "Scanned 2")
	w.inHome("add mail.mbox", "Messages read: 0")
}
