package report_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"openloops/report"
)

func Example() {
	dir, err := os.MkdirTemp("", "bundle")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	scanned := &report.Report{
		GeneratedAt: time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC),
		OpenLoops: []report.Loop{{
			LoopID: report.LoopID(report.Awaited, "key"), Direction: report.Awaited, Status: report.Overdue,
			Subject: "Lease", Parties: []report.Person{{Name: "Lee Chen", Address: "lee@example.net"}},
		}},
	}
	if err := report.Write(dir, scanned, report.Options{}); err != nil {
		log.Fatal(err)
	}

	loaded, err := report.Load(dir)
	if err != nil {
		log.Fatal(err)
	}
	for loop := range loaded.Listed() {
		fmt.Println(loop.Status, loop.Parties[0].Label(), loop.Subject)
	}
	verification, err := report.Verify(dir)
	fmt.Println(verification.Verified, verification.Faults, err)
	// Output:
	// overdue Lee Chen Lease
	// [follow-ups.ics index.html report.csv report.json] [] <nil>
}
