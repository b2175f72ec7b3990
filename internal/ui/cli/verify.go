package cli

import (
	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/base/safetext"
	"openloops/report"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify [MANIFEST]",
		Short: "Check that a report's files are whole",
		Long: `Verify checks the files of a report against its manifest.json, and exits 5 if
one is missing, altered or unlisted. MANIFEST may also be the report's folder;
without it, the report is the one that list would use.
A checksum shows damage, not authorship: whoever can change a file can change
the manifest too.`,
		Example: "  openloops verify openloops-report",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = []string{a.findReport(new(deskFlags))}
			}
			result, err := report.Verify(args[0])
			if err != nil {
				return err
			}
			for _, name := range result.Verified {
				a.printf("verified: %s\n", safetext.Line(name))
			}
			for _, note := range result.Notes {
				a.notef("note: %s", note)
			}
			for _, failure := range result.Faults {
				a.notef("failed: %s", failure)
			}
			if len(result.Faults) > 0 {
				return &exitError{exitUnverified, fault.New("verification failed").Try("copy the report again, or scan again to rebuild it")}
			}
			return nil
		},
	}
}
