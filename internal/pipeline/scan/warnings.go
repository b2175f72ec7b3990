package scan

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/parser"
)

var lossCodes = map[parser.Loss]ledger.ProblemCode{
	parser.NoLoss: ledger.ReadingRemark, parser.MessageSkipped: ledger.MessageSkipped,
	parser.MessageShortened: ledger.MessageShortened, parser.FileDamaged: ledger.FileDamaged,
}

// problems say where mail was lost or doubtful, and why.
func problems(box *mailbox.Mailbox) []ledger.Problem {
	found := each.Of(box.Problems, func(p mailbox.Problem) ledger.Problem {
		at := box.Locate(p.Place)
		return ledger.Problem{Code: lossCodes[p.Loss], Location: &at, Detail: p.Reason, Text: ledger.Whereabouts(at) + ": " + p.Reason}
	})
	if unlisted := box.Owner.Unlisted; len(unlisted) > 0 {
		found = append(found, ledger.Problem{Code: ledger.UnlistedSender, Addresses: unlisted,
			Text: fmt.Sprintf("the Sent folder also holds mail from %s: if that is you, add it to --identity", strings.Join(unlisted, ", "))})
	}
	if identity, name := box.MissingFromChat(); identity != "" && len(box.Owner.Identities) > 0 {
		text := fmt.Sprintf("nothing in the Slack export is from you or to you: add your member ID to --identity, as %s would for %s", identity, name)
		found = append(found, ledger.Problem{Code: ledger.ReadingRemark, Location: new(box.Locate(box.FirstInChat())), Detail: text, Text: text})
	}
	return found
}

// missingSides are warnings as well as gaps: every request then looks unanswered,
// which no reader of the report may miss.
func missingSides(gaps []ledger.Gap) (found []ledger.Problem) {
	for _, gap := range gaps {
		if gap.Kind == ledger.NoSentMail || gap.Kind == ledger.NoReceivedMail {
			found = append(found, ledger.Problem{Code: ledger.ProblemCode(gap.Kind), Addresses: strings.Fields(gap.Identity), Text: gap.Description})
		}
	}
	return found
}

func texts(problems []ledger.Problem) []string {
	return each.Of(problems, func(p ledger.Problem) string { return p.Text })
}

// Warnings are what the owner should be told of a scan: the first problems with
// the mail, and then all that is missing from it.
func Warnings(r *ledger.Report) []string {
	const most = 10
	missing := Missing(r.Freshness, ledger.Zone(r.Configuration.Timezone))
	warnings := slices.DeleteFunc(slices.Clone(r.Warnings), func(warning string) bool { return slices.Contains(missing, warning) })
	if len(warnings) > most {
		warnings = append(warnings[:most], fmt.Sprintf("%d more are in report.json", len(warnings)-most))
	}
	return append(warnings, missing...)
}

// Missing says which mail an export seems to lack.
func Missing(fresh ledger.Freshness, zone *time.Location) []string {
	warnings := each.Of(fresh.Gaps, func(gap ledger.Gap) string { return gap.Description })
	if fresh.Stale {
		warnings = append(warnings, "the export is stale (newest mail: "+fresh.NewestMessageAt.In(zone).Format(time.DateOnly)+"), so later answers are missing: export again")
	}
	return warnings
}
