package cli

import (
	"cmp"
	"reflect"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/base/when"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
)

type listFlags struct {
	deskFlags
	query           desk.Query
	statuses, folds []string
	format          string
	json, news      bool
}

func (a *app) listCommand() *cobra.Command {
	f := &listFlags{format: "table", query: desk.Query{Order: desk.ByDue}}
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the loops of the last scan, as they stand now",
		Long: `List reads the last scan's report and your state file, so it answers at once and
shows every decision made since. Ages and statuses follow the clock, unless the
scan was given --as-of. A stale export is refused with exit 6.

The table shows requests and promises. JSON and the worklist hold only requests,
unless --kind asks for more.`,
		Example: `  openloops list
  openloops list --new
  openloops list --account sam@work.example
  openloops list --direction owed --status overdue
  openloops list --sort newest --limit 10
  openloops list --person lee --json
  openloops list --fold maybe
  openloops list --kind promise --json
  openloops list --dismissed
  openloops list --format worklist > follow-ups.csv`,
		Args: cobra.NoArgs,
	}
	registerFilter(cmd, &f.query.Filter, kindUsage)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.statuses, "status", nil, "only this `status`: overdue, open, snoozed, looks_kept, recent, done, ignored or muted (repeatable)")
	flags.BoolVar(&f.news, "new", false, "only what has changed since the run before the last scan, update or check")
	flags.BoolVar(&f.query.Dismissed, "dismissed", false, "list the done, ignored and muted loops, and when they were hidden")
	ageFlag(cmd, &f.query.NewerThan, "newer-than", "only loops with a request or nudge within this time")
	choiceFlag(cmd, &f.query.Order, "sort", "rank: what presses first, and the default of a table; due: by status and due date, and the default of JSON; newest: the latest request or nudge first", desk.Orders...)
	flags.StringSliceVar(&f.folds, "fold", nil, "only this `fold`: first_contacts, looks_kept, snoozed, old, maybe, or none for the loops in plain view (repeatable)")
	flags.BoolVar(&f.query.OnlyLikely, "only-likely", false, onlyLikelyUsage)
	registerPage(cmd, &f.query.Page)
	choiceFlag(cmd, &f.format, "format", "worklist is the CSV that openloops worklist reads", "table", "json", "worklist")
	flags.BoolVar(&f.json, "json", false, "the same as --format json")
	return a.onDesk(cmd, &f.deskFlags, func(cmd *cobra.Command, d *desk.Desk, _ []string) error {
		if f.json && f.format != "json" && cmd.Flags().Changed("format") {
			return fault.New("--json and --format %s are at odds", f.format).Try("one of them")
		}
		if f.format == "table" && !f.json {
			f.query.Kind = cmp.Or(f.query.Kind, desk.AllKinds)
			if !cmd.Flags().Changed("sort") && !f.query.Dismissed {
				f.query.Order = desk.ByRank
			}
		}
		return a.list(d, f)
	})
}

const kindUsage = "the loops to show (default: all in a table, and else request)"

// registerFilter defines the flags that list and ignore --older-than share.
func registerFilter(cmd *cobra.Command, f *desk.Filter, kindUsage string) {
	choiceFlag(cmd, &f.Kind, "kind", kindUsage, desk.Kinds...)
	registerDirection(cmd, &f.Direction)
	cmd.Flags().StringVar(&f.Person, "person", "", "only loops with someone whose name or address holds this `text`")
	cmd.Flags().StringVar(&f.Account, "account", "", "only loops from or to this `address` of yours")
	cmd.Flags().StringVar(&f.Search, "search", "", "only loops with these `words` in the subject, the request or a name")
	ageFlag(cmd, &f.OlderThan, "older-than", "only loops with no request or nudge for this long")
}

// unfiltered reports whether no flag has narrowed the filter.
func unfiltered(f desk.Filter) bool {
	f.Kind = cmp.Or(f.Kind, desk.AllKinds)
	return reflect.DeepEqual(f, desk.Filter{Kind: desk.AllKinds, Direction: ledger.Both})
}

func registerDirection(cmd *cobra.Command, direction *ledger.Direction) {
	*direction = ledger.Both
	choiceFlag(cmd, direction, "direction", "awaited: you are waiting; owed: they are waiting on you", ledger.Awaited, ledger.Owed, ledger.Both)
}

func registerPage(cmd *cobra.Command, page *desk.Page) {
	cmd.Flags().IntVar(&page.Limit, "limit", 0, "show at most this `number` (default all)")
	cmd.Flags().IntVar(&page.Offset, "offset", 0, "skip this `number` first")
}

func (a *app) list(d *desk.Desk, f *listFlags) error {
	f.query.Statuses, f.query.Folds = desk.Words[ledger.Status](f.statuses), desk.Words[ledger.Fold](f.folds)
	var news *desk.News
	var list *desk.LoopList
	var err error
	if !f.news {
		list, err = d.Loops(f.query)
	} else if news, err = d.News(f.query); err == nil {
		list = &news.LoopList
	}
	if err != nil {
		return err
	}
	status, err := d.Status(desk.AllKinds)
	if err != nil {
		return err
	}
	defer a.warnIfStale(list.Freshness)
	defer a.listNotes(status, f)
	switch asJSON := f.json || f.format == "json"; {
	case asJSON && f.news:
		return a.printWithLoops(news, &news.Loops)
	case asJSON:
		return a.printWithLoops(list, &list.Loops)
	case f.format == "worklist":
		if list.LeftOut > 0 {
			a.notef("note: %s", english().Say("about.left_out", list.LeftOut))
		}
		return a.printWorklist(list.Loops, status.Identities)
	case f.news:
		return a.printNews(news, f)
	}
	if err := a.printList(list.Loops, f); err != nil {
		return err
	}
	a.listFooter(list, f)
	if unfiltered(f.query.Filter) && f.folds == nil {
		return a.listPointers(d, list, status, f)
	}
	return nil
}

// printList prints a table for each side and, in rank order, for each fold. A
// terminal gets only the heading of a fold, which would push what presses off
// the screen, unless the owner has narrowed the list.
func (a *app) printList(loops []ledger.Loop, f *listFlags) error {
	if f.query.Order != desk.ByRank {
		return a.printLoops(loops)
	}
	collapse := a.screenWidth() > 0 && unfiltered(f.query.Filter) && f.folds == nil && f.query.Page == desk.Page{}
	for i, section := range rank.Sections(pointers(loops)) {
		if section.Fold == "" || i == 0 || !collapse {
			if err := a.printSection(section, i); err != nil {
				return err
			}
		} else {
			a.printf("\n%s: %s\n", heading(section), f.command("list --fold", string(section.Fold)))
		}
	}
	return nil
}

// listNotes say why the list may be wrong or short.
func (a *app) listNotes(status *desk.Status, f *listFlags) {
	for _, note := range status.Notes {
		a.notef("note: %s", note)
	}
	if !status.Direction.Includes(f.query.Direction) {
		a.notef("note: the last scan looked only for %s loops", status.Direction)
	}
	if status.Freshness.Incomplete {
		a.notef("warning: the last scan could not read some mail, so a request or an answer may be missing")
	}
	for _, gap := range status.Freshness.Gaps {
		if gap.MayHide || gap.Kind == ledger.NoSentMail || gap.Kind == ledger.NoReceivedMail {
			a.notef("warning: %s", gap.Description)
		}
	}
}

func (a *app) listFooter(list *desk.LoopList, f *listFlags) {
	whole := unfiltered(f.query.Filter) && f.folds == nil
	switch shown := len(list.Loops); {
	case shown == 0 && whole && list.Total == 0 && list.LeftOut > 0:
		a.linef("No likely loops.")
	case shown == 0 && whole && list.Total == 0:
		a.linef("No open loops.")
	case shown == 0:
		a.linef("No loops match.")
	default:
		a.printf("\n")
		a.printPaging(list.Paging, shown)
	}
	if newest := list.Freshness.NewestMessageAt; newest != nil {
		a.linef("As of %s; the newest mail is from %s.", a.day(list.Freshness.AsOf), a.day(*newest))
	}
	if n := list.LeftOut; n > 0 {
		a.linef("%s left out by --only-likely: %s", english().Say("fold.maybe", n), f.command("list --fold maybe"))
	}
}

// listPointers end the whole list with what it does not show, and what to do next.
func (a *app) listPointers(d *desk.Desk, list *desk.LoopList, status *desk.Status, f *listFlags) error {
	var recent, dismissed int
	for _, side := range ledger.Sides {
		recent, dismissed = recent+status.Of(side).Recent, dismissed+status.Of(side).Dismissed
	}
	if recent > 0 {
		a.linef("%s too recent to list: %s", countLoops(recent), f.command("list --status recent"))
	}
	if dismissed > 0 {
		a.linef("%s dismissed: %s", countLoops(dismissed), f.command("list --dismissed"))
	}
	// The backlog is not the old fold: it takes in the old maybes, and no promise.
	backlog, err := d.Loops(desk.Query{
		Filter: desk.Filter{OlderThan: rank.OldAfter, Statuses: []ledger.Status{ledger.Overdue, ledger.Open}}, Page: desk.Page{Limit: 1},
		AllowStale: true,
	})
	if err != nil {
		return err
	}
	if backlog.Total > 0 && list.Folds[ledger.FoldOld]+list.Folds[ledger.FoldMaybe] > 0 {
		age := when.Age(rank.OldAfter)
		a.linef("%s silent for over %s: %s", countLoops(backlog.Total), age, f.command("ignore --older-than", age, "--dry-run"))
	}
	if len(list.Loops) > 0 {
		verbs := "show|done|ignore|snooze|mute"
		if list.Folds[ledger.FoldMaybe] > 0 {
			verbs += "|keep"
		}
		if list.Folds[ledger.FoldLooksKept] > 0 {
			verbs += "|reopen"
		}
		a.linef("Next: %s", f.command(verbs, "ID"))
	}
	return nil
}

func (a *app) printPaging(paging desk.Paging, shown int) {
	if shown < paging.Total {
		a.linef("Showing %d to %d of %d.", paging.Offset+1, paging.Offset+shown, paging.Total)
	}
}
