package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

func (a *app) agendaCommand() *cobra.Command {
	var f deskFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "agenda PERSON",
		Short: "Print what you and one person owe each other, for a meeting",
		Long: `Agenda prints the requests and promises between you and one person, with their
dates and words, those too recent to list included. PERSON is an address, a name,
or a part of one that fits nobody else. A stale export is refused with exit 6.`,
		Example: `  openloops agenda lee
  openloops agenda lee@example.net --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return fault.New("no person given").Try("openloops agenda PERSON, with a name or address from openloops people")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return a.onDesk(cmd, &f, func(_ *cobra.Command, d *desk.Desk, args []string) error {
		agenda, err := d.Agenda(strings.Join(args, " "), false)
		if err != nil {
			return err
		}
		defer a.warnIfStale(agenda.Freshness)
		if asJSON {
			return a.printResult(agenda)
		}
		a.printAgenda(agenda)
		return nil
	})
}

func (a *app) printAgenda(agenda *desk.Agenda) {
	name := agenda.Person.Label()
	a.linef("Agenda with %s, as of %s", nameAndAddress(agenda.Person.Person), a.day(agenda.Freshness.AsOf))
	if len(slices.Concat(agenda.Owed, agenda.Awaited, agenda.LooksKept, agenda.Maybe)) == 0 {
		a.printf("\nNothing is open between you.\n")
	}
	for _, part := range []struct {
		heading string
		loops   []ledger.Loop
	}{
		{"You owe " + name, agenda.Owed}, {name + " owes you", agenda.Awaited}, {"Looks kept", agenda.LooksKept}, {"Maybe", agenda.Maybe},
	} {
		for i := range part.loops {
			if i == 0 {
				a.printf("\n")
				a.linef("%s", part.heading)
			}
			a.printAgendaItem(&part.loops[i], name)
		}
	}
}

func (a *app) printAgendaItem(loop *ledger.Loop, name string) {
	speaker, verb := name, "asked"
	if loop.Kind == ledger.Promise {
		verb = "promised"
	}
	if (loop.Kind == ledger.Promise) == (loop.Direction == ledger.Owed) {
		speaker = "You"
	}
	a.linef("- %s  (%s, %s)", title(loop), a.standing(loop), loop.LoopID)
	a.linef("    %s %s on %s. Due %s%s.", speaker, verb, a.day(loop.SentAt), a.dueDay(loop), deadlineWords(loop.Deadline))
	for _, request := range loop.Requests {
		a.linef(`    "%s"`, request)
	}
	if loop.Nudges > 0 {
		a.linef("    Since: %s, last on %s.", english().Say("loop.nudges", loop.Nudges), a.day(loop.LastAskedAt))
	}
	if len(loop.Flags) > 0 {
		a.linef("    Note: %s.", joinEach(loop.Flags, func(flag ledger.Flag) string { return english().Flag(string(flag)) }))
	}
	for _, remark := range a.remarks(loop) {
		a.printRemark("    ", remark)
	}
	a.printAsides("    ", loop)
}
