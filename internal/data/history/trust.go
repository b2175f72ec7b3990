package history

import (
	"fmt"
	"strings"
	"time"

	"openloops/internal/base/when"
	"openloops/internal/ledger"
)

// doubt is a reason not to trust a scan, and the step that would end it.
type doubt struct{ reason, remedy string }

func doubtsAbout(r *ledger.Report) []doubt {
	var doubts []doubt
	zone := ledger.Zone(r.Configuration.Timezone)
	if newest := r.Freshness.NewestMessageAt; r.Freshness.Stale && newest != nil {
		doubts = append(doubts, doubt{
			fmt.Sprintf("the export is stale, as its newest mail (%s) is %s old", newest.In(zone).Format(time.DateOnly), when.Age(r.GeneratedAt.Sub(*newest))),
			"Export your mail again, then run this check on the new export.",
		})
	}
	if r.Freshness.NewestSentAt == nil {
		doubts = append(doubts, doubt{
			"the export holds no sent mail",
			"Export your Sent folder too, and make sure that --identity is the address you send from.",
		})
	}
	for _, gap := range r.Freshness.Gaps {
		// That there is no sent mail at all has been said.
		if gap.MayHide && (gap.Kind != ledger.NoSentMail || r.Freshness.NewestSentAt != nil) {
			what, remedy := ledger.GapInWords(ledger.DescribedIn(gap, zone))
			doubts = append(doubts, doubt{what, strings.ToUpper(remedy[:1]) + remedy[1:] + "."})
		}
	}
	const said = 3
	if more := len(doubts) - said; more > 1 {
		doubts = append(doubts[:said], doubt{reason: fmt.Sprintf("%d more gaps are named in the report", more)})
	}
	if s := r.Summary; s.Incomplete() {
		doubts = append(doubts, doubt{
			fmt.Sprintf("some mail was not read (messages skipped: %d, cut short: %d; damaged files: %d)", s.SkippedCount, s.ShortenedCount, s.DamagedFileCount),
			"Run openloops doctor on the export to see which mail, and export that again.",
		})
	}
	return doubts
}
