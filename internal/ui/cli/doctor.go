package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/scan"
)

func (a *app) doctorCommand() *cobra.Command {
	var (
		flags          mailFlags
		strict, asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "doctor INPUT...",
		Short: "Say what an export holds and whether a scan will work",
		Long: `Doctor reads the inputs as scan does and writes nothing. It accounts for every
message, names each one that was skipped, and says whose mailbox it takes this
to be. It exits 2 when a scan would not work.`,
		Example: `  openloops doctor takeout.zip
  openloops doctor ~/Maildir --identity sam@example.com --json`,
		Args: needInputs,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			job, err := a.job(inputs, &flags)
			if err != nil {
				return err
			}
			done := a.showProgress(job)
			box, err := job.Read(cmd.Context())
			done()
			if err != nil {
				return err
			}
			if diagnosis := job.Diagnose(box); asJSON {
				err = a.printResult(diagnosis)
			} else {
				a.printDiagnosis(&diagnosis)
			}
			if err == nil {
				err = scan.Obstacle(box)
			}
			if err == nil && strict && box.Accounts.Incomplete() {
				err = incomplete(box.Accounts)
			}
			return err
		},
	}
	flags.registerReading(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, strictUsage)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the findings as JSON")
	return cmd
}

func (a *app) printDiagnosis(d *scan.Diagnosis) {
	line := func(label, format string, args ...any) {
		a.linef("%-11s %s", label, fmt.Sprintf(format, args...))
	}
	dayOrNone := func(t *time.Time) string {
		if t == nil {
			return "none"
		}
		return t.In(d.Zone).Format(time.DateOnly)
	}
	for i, source := range d.Sources {
		reach := d.Freshness.Sources[i]
		line("Source:", "%s (%s, %d bytes)", source.Name, source.Kind, source.Size)
		line("", "SHA-256 %s", source.SHA256)
		line("", "newest sent %s, newest received %s", dayOrNone(reach.NewestSentAt), dayOrNone(reach.NewestReceivedAt))
	}
	line("Messages:", "%s", accountsSum(d.Summary))
	if d.Summary.TotalMessages > 0 {
		line("Dates:", "%s to %s", dayOrNone(d.Freshness.OldestMessageAt), dayOrNone(d.Freshness.NewestMessageAt))
		line("Of these:", "%d sent by you, %d automated", d.SentCount, d.Summary.AutomatedCount)
	}
	if d.Summary.OtherFileCount > 0 {
		line("Not mail:", "%d files passed over", d.Summary.OtherFileCount)
	}
	switch identities := strings.Join(d.Identities, ", "); {
	case identities == "":
		line("Identities:", "unknown")
	case d.IdentitiesInferred:
		line("Identities:", "%s (inferred from sent mail)", identities)
	default:
		line("Identities:", "%s", identities)
	}
	for _, warning := range append(d.Warnings, scan.Missing(d.Freshness, d.Zone)...) {
		line("Warning:", "%s", warning)
	}
	switch {
	case !d.Ready:
		line("Scan:", "will not work: %s", d.Obstacle)
		line("Try:", "%s", d.Try)
	case d.Summary.Incomplete():
		line("Scan:", "will work, without the mail named above; --strict will fail")
	default:
		line("Scan:", "will work")
	}
}

// accountsSum spells out what became of the messages found.
func accountsSum(a ledger.Accounts) string {
	sum := fmt.Sprintf("%d found = %d usable", a.MessagesFound, a.TotalMessages)
	for _, part := range []struct {
		count int
		what  string
	}{
		{a.DuplicateCount, "duplicates"}, {a.DraftCount, "drafts"}, {a.UnsentCount, "unsent"}, {a.ChatCount, "chats"},
		{a.ExpungedCount, "expunged"}, {a.AfterAsOfCount, "dated later"}, {a.SkippedCount, "skipped"},
	} {
		if part.count > 0 {
			sum += fmt.Sprintf(" + %d %s", part.count, part.what)
		}
	}
	return sum
}
