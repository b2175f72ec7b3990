package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"openloops/internal/base/each"
	"openloops/internal/base/when"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/ui/table"
)

func (a *app) peopleCommand() *cobra.Command {
	var f deskFlags
	var query desk.PeopleQuery
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "people",
		Short: "Count the loops with each person, in both directions",
		Long: `People ranks everyone you are waiting on or who is waiting on you, those with the
most overdue loops first. A loop that asks several people counts for each. The
table counts maybes apart, and JSON holds promises only if --kind asks for them.
A stale export is refused with exit 6.`,
		Example: `  openloops people --limit 10
  openloops people --direction owed --json`,
		Args: cobra.NoArgs,
	}
	choiceFlag(cmd, &query.Kind, "kind", kindUsage, desk.Kinds...)
	registerDirection(cmd, &query.Direction)
	registerPage(cmd, &query.Page)
	cmd.Flags().StringVar(&query.Search, "search", "", "only people whose name or address holds this `text`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return a.onDesk(cmd, &f, func(_ *cobra.Command, d *desk.Desk, _ []string) error {
		if !asJSON {
			query.Kind = cmp.Or(query.Kind, desk.AllKinds)
		}
		list, err := d.People(query)
		if err != nil {
			return err
		}
		defer a.warnIfStale(list.Freshness)
		switch {
		case asJSON:
			return a.printResult(list)
		case len(list.People) == 0:
			a.linef("Nobody to list.")
			return nil
		}
		return a.printPeople(list, &f)
	})
}

// countColumn is a count of each person's. An optional one is left out when it is zero for all.
type countColumn struct {
	heading  string
	optional bool
	count    func(desk.PersonSummary) int
}

func countColumns() (columns []countColumn) {
	for _, side := range ledger.Sides {
		heading := strings.ToUpper(side.String())
		if side.Kind == ledger.Promise {
			heading = strings.ToUpper(english().Say("side." + side.String()))
		}
		columns = append(columns, countColumn{heading, side.Kind == ledger.Promise, func(p desk.PersonSummary) int { return p.Likely[side.String()] }})
	}
	return append(columns,
		countColumn{"OVERDUE", false, func(p desk.PersonSummary) int { return p.LikelyOverdue }},
		countColumn{"MAYBE", true, func(p desk.PersonSummary) int { return p.Maybe }})
}

func (a *app) printPeople(list *desk.PeopleList, f *deskFlags) error {
	counts := slices.DeleteFunc(countColumns(), func(c countColumn) bool {
		return c.optional && !slices.ContainsFunc(list.People, func(p desk.PersonSummary) bool { return c.count(p) > 0 })
	})
	columns := slices.Concat([]table.Column{{Heading: "NAME", Max: 28}, {Heading: "ADDRESS"}},
		each.Of(counts, func(c countColumn) table.Column { return table.Column{Heading: c.heading} }), []table.Column{{Heading: "OLDEST"}})
	rows := each.Of(list.People, func(p desk.PersonSummary) []string {
		numbers := each.Of(counts, func(c countColumn) string { return strconv.Itoa(c.count(p)) })
		return slices.Concat([]string{p.Name, p.Address}, numbers, []string{when.Age(seconds(p.OldestAgeSeconds))})
	})
	if err := table.Write(a.stdout, columns, rows); err != nil {
		return err
	}
	a.printf("\n")
	a.printPaging(list.Paging, len(rows))
	a.linef("Next: %s", f.command("agenda ADDRESS"))
	return nil
}
