package cli

import (
	"cmp"
	"context"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/base/mailaddr"
	"openloops/internal/base/when"
	"openloops/internal/base/workdays"
	"openloops/internal/data/history"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
	"openloops/parser"
	"openloops/signals"
)

// mailFlags say whose mail it is and how to decide it.
type mailFlags struct {
	identities []string
	asOf       time.Time
	state      string
	settings   ledger.Configuration
	// These are set for an update: where decisions go by default, and the mail.
	homeState string
	stored    func(context.Context, *scan.Job) (*mailbox.Mailbox, error)

	minAge, overdueAfter, owedMinAge, owedOverdueAfter, promiseOverdueAfter, maxAge, staleAfter time.Duration
}

func (f *mailFlags) registerReading(cmd *cobra.Command) {
	f.settings = ledger.Configuration{Direction: ledger.Both, RequestThreshold: signals.DefaultThreshold}
	cmd.Flags().StringArrayVar(&f.identities, "identity", nil, "your `address`, or slack:USER_ID; repeat it or give a comma list (default: $OPENLOOPS_IDENTITY, else inferred from Sent)")
	timeFlag(cmd, &f.asOf, "as-of", "read the mail as of this date or time (default: now)")
	durationFlag(cmd, &f.staleAfter, "stale-after", "7d", "the export is stale when its newest mail is older than this; 0 for never")
}

func (f *mailFlags) register(cmd *cobra.Command) {
	f.registerReading(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.state, "state", "", "the `file` of your decisions (default: $OPENLOOPS_STATE, else "+defaultStateFile+")")
	choiceFlag(cmd, &f.settings.Direction, "direction", "the loops to list", ledger.Awaited, ledger.Owed, ledger.Both)
	durationFlag(cmd, &f.minAge, "min-age", "3d", "list your request after this long")
	durationFlag(cmd, &f.overdueAfter, "overdue-after", "7d", "your request is overdue after this long")
	durationFlag(cmd, &f.owedMinAge, "owed-min-age", "24h", "list a request to you after this long")
	durationFlag(cmd, &f.owedOverdueAfter, "owed-overdue-after", "3d", "a request to you is overdue after this long")
	durationFlag(cmd, &f.promiseOverdueAfter, "promise-overdue-after", "7d", "a promise that states no date is overdue after this long")
	flags.BoolVar(&f.settings.BusinessDays, "business-days", false, "count only working days until a loop is overdue")
	textFlag(cmd, &f.settings.Holidays, "holidays", "country", "take off the public holidays of this country, such as us, gb or cn", func(text string) (string, error) {
		days, err := workdays.For(text)
		if err != nil {
			return "", err
		}
		return days.Country(), nil
	})
	textFlag(cmd, &f.settings.Timezone, "timezone", "zone", "your time zone, such as Asia/Shanghai or +08:00 (default: that of your sent mail)", func(text string) (string, error) {
		zone, err := when.ParseZone(text)
		return zone.String(), err
	})
	flags.BoolVar(&f.settings.AutoFulfil, "auto-fulfil", false, "close the promises that look kept, without asking")
	flags.BoolVar(&f.settings.OnlyLikely, "only-likely", false, onlyLikelyUsage)
	ageFlag(cmd, &f.maxAge, "max-age", "leave out loops whose latest request, nudge, stated deadline and snooze are older than this")
	flags.IntVar(&f.settings.RequestThreshold, "request-threshold", signals.DefaultThreshold, "the `score` at which a message is a request")
	flags.BoolVar(&f.settings.IncludeAllOutbound, "include-all-outbound", false, "also list every thread in which the last word is yours")
	flags.BoolVar(&f.settings.AnyReplySettles, "any-reply-settles", false, "let a holding reply settle a loop")
	flags.StringVar(&f.settings.SlackWorkspace, "slack-workspace", "", "the `name` before .slack.com, for links to messages in Slack")
	flags.BoolVar(&f.settings.IgnoreStatedDeadlines, "ignore-stated-deadlines", false, `take no due date from words like "by Friday"`)
}

func (f *mailFlags) statePath() string { return statePath(f.state, f.homeState) }

const onlyLikelyUsage = "leave out the loops that are only maybes, and count them"

const strictUsage = "exit 3 if any mail was skipped or cut short, or an archive is damaged"

// scanFlags are the flags of the commands that write a bundle.
type scanFlags struct {
	mailFlags
	output, lang, calendar string
	strict                 bool
	gate                   scan.Gate
	// These are set for an update. keepsNews leaves list --new as it is, when no mail has been read.
	tell      func(*mailbox.Mailbox, *ledger.Report, []history.LoopChange) error
	keepsNews bool
}

func (f *scanFlags) register(cmd *cobra.Command) {
	f.mailFlags.register(cmd)
	f.lang, f.calendar = "en", "events"
	flags := cmd.Flags()
	flags.StringVar(&f.output, "output", "", "the `folder` for the report (default: $OPENLOOPS_REPORT, else openloops-report)")
	choiceFlag(cmd, &f.lang, "lang", "the language of the pages", "en", "zh")
	choiceFlag(cmd, &f.calendar, "calendar", "what follow-ups.ics holds; Google Calendar and Outlook ignore tasks", "events", "tasks")
	flags.BoolVar(&f.strict, "strict", false, strictUsage)
	flags.BoolVar(&f.gate.Overdue, "fail-on-overdue", false, "exit 4 if a request of yours is overdue")
	flags.BoolVar(&f.gate.Owed, "fail-on-owed", false, "exit 4 if a request to you is overdue")
	flags.BoolVar(&f.gate.Promise, "fail-on-promise", false, "exit 4 if a promise, yours or to you, is overdue")
}

func (f *scanFlags) outputDir() string { return cmp.Or(f.output, defaultReportDir()) }

// job checks the flags and turns them into a scan.
func (a *app) job(inputs []string, f *mailFlags) (*scan.Job, error) {
	paceCollector(scanGrowth)
	settings := f.settings
	if settings.RequestThreshold < 0 {
		return nil, fault.New("--request-threshold is %d, below 0", settings.RequestThreshold).Try("--request-threshold %d", signals.DefaultThreshold)
	}
	lists := f.identities
	if env := os.Getenv("OPENLOOPS_IDENTITY"); lists == nil && strings.TrimSpace(env) != "" {
		lists = []string{env}
	}
	for _, list := range lists {
		identities, err := mailaddr.ParseIdentities(list)
		if err != nil {
			return nil, err
		}
		settings.Identities = append(settings.Identities, identities...)
	}
	seconds := func(d time.Duration) int64 { return int64(d / time.Second) }
	settings.MinAgeSeconds, settings.OverdueAfterSeconds = seconds(f.minAge), seconds(f.overdueAfter)
	settings.OwedMinAgeSeconds, settings.OwedOverdueAfterSeconds = seconds(f.owedMinAge), seconds(f.owedOverdueAfter)
	settings.MaxAgeSeconds, settings.StaleAfterSeconds = seconds(f.maxAge), seconds(f.staleAfter)
	settings.PromiseOverdueAfterSeconds = seconds(f.promiseOverdueAfter)
	settings.AsOfGiven = !f.asOf.IsZero()
	return &scan.Job{Inputs: inputs, Reading: parser.Options{Stdin: a.stdin}, AsOf: cmp.Or(f.asOf, a.now()), Settings: settings, Stored: f.stored}, nil
}

// needInputs is the argument check of the commands that read mail.
func needInputs(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fault.New("no export given").Try("%s takeout.zip   (or `openloops sample` for a mailbox to try)", cmd.CommandPath())
	}
	return nil
}
