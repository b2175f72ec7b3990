package report

import (
	"strings"
	"time"

	"openloops/internal/base/workdays"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
	"openloops/internal/ui/words"
)

// StyledICS is the calendar of r in a style.
func StyledICS(r *Report, zone *time.Location, days *workdays.Calendar, tasks bool) string {
	r = ledger.Canonical(r)
	rank.Fold(r, r.GeneratedAt)
	var text strings.Builder
	_ = icsStyle{zone, days, tasks}.write(&text, r, words.For("en"), "")
	return text.String()
}
