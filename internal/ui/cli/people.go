package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"openloops/internal/base/when"
	"openloops/internal/desk"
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
most overdue loops first. A loop that asks several people counts for each. A
stale export is refused with exit 6.`,
		Example: `  openloops people --limit 10
  openloops people --direction owed --json`,
		Args: cobra.NoArgs,
	}
	registerDirection(cmd, &query.Direction)
	registerPage(cmd, &query.Page)
	cmd.Flags().StringVar(&query.Search, "search", "", "only people whose name or address holds this `text`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return a.onDesk(cmd, &f, func(_ *cobra.Command, d *desk.Desk, _ []string) error {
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

func (a *app) printPeople(list *desk.PeopleList, f *deskFlags) error {
	columns := []table.Column{
		{Heading: "NAME", Max: 28}, {Heading: "ADDRESS"}, {Heading: "AWAITED"}, {Heading: "OWED"}, {Heading: "OVERDUE"}, {Heading: "OLDEST"},
	}
	rows := make([][]string, len(list.People))
	for i, p := range list.People {
		rows[i] = []string{
			p.Name, p.Address, strconv.Itoa(p.Awaited), strconv.Itoa(p.Owed), strconv.Itoa(p.Overdue), when.Age(seconds(p.OldestAgeSeconds)),
		}
	}
	if err := table.Write(a.stdout, columns, rows); err != nil {
		return err
	}
	a.printf("\n")
	a.printPaging(list.Paging, len(rows))
	a.linef("Next: %s", f.command("list --person ADDRESS"))
	return nil
}
