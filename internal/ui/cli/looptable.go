package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/when"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
	"openloops/internal/ui/table"
	"openloops/internal/ui/words"
)

// shortIDLength is enough hex digits to tell a mailbox's loops apart.
const shortIDLength = 8

func english() *words.Book { return words.For("en") }

// printLoops prints a table for each side that has loops. Only what may not be
// open at all is folded, and comes last.
func (a *app) printLoops(loops []ledger.Loop) error {
	for i := range loops {
		if fold := loops[i].Fold; fold != ledger.FoldMaybe && fold != ledger.FoldLooksKept {
			loops[i].Fold = ""
		}
	}
	sections := rank.Sections(pointers(loops))
	slices.SortStableFunc(sections, func(a, b rank.Section) int {
		return slices.Index(ledger.Folds, a.Fold) - slices.Index(ledger.Folds, b.Fold)
	})
	for i, section := range sections {
		if err := a.printSection(section, i); err != nil {
			return err
		}
	}
	return nil
}

func pointers(loops []ledger.Loop) []*ledger.Loop {
	return each.Of(loops, func(l ledger.Loop) *ledger.Loop { return &l })
}

func heading(s rank.Section) string {
	if s.Fold == "" {
		return english().Say("side."+s.Side.String()) + ": " + tally(s.Loops)
	}
	key := "fold." + string(s.Fold)
	return fmt.Sprintf("%s (%s)", english().Say(key, len(s.Loops)), english().Say(key+".note"))
}

// printSection prints the nth table. It fits a terminal, with short IDs; a pipe
// gets whole IDs and more text.
func (a *app) printSection(s rank.Section, n int) error {
	a.printf("%s%s\n", strings.Repeat("\n", min(n, 1)), heading(s))
	columns := []table.Column{{Heading: "ID"}, {Heading: "STATUS"}, {Heading: "AGE"}, {Heading: "WHO", Max: 28}, {Heading: "WHAT", Max: 160}}
	width, statusWidth := a.screenWidth(), 0
	rows := make([][]string, len(s.Loops))
	for i, loop := range s.Loops {
		id, status, party := loop.LoopID, a.standing(loop), who(loop)
		if s.Fold != "" { // a fold mixes the sides
			party = english().Say("loop.who."+ledger.SideOf(loop).String(), party)
		}
		if width > 0 {
			id = fmt.Sprintf("%.*s", shortIDLength, strings.TrimPrefix(id, desk.IDPrefix))
		}
		statusWidth = max(statusWidth, len(status))
		rows[i] = []string{id, status, when.Age(seconds(loop.AgeSeconds)), party, what(loop)}
	}
	if width > 0 {
		const ageAndGaps = len("365d") + 4*len("  ")
		room := max(width-shortIDLength-statusWidth-ageAndGaps, 30)
		columns[3].Max = min(room/3, columns[3].Max)
		columns[4].Max = room - columns[3].Max
	}
	var text strings.Builder
	if err := table.Write(&text, columns, rows); err != nil {
		return err
	}
	for i, line := range slices.Collect(strings.Lines(text.String())) {
		a.printf("%s", line)
		if i > 0 { // the first holds the headings
			a.printUnder(s.Loops[i-1])
		}
	}
	return nil
}

// printUnder follows a loop's row with what a column would cut off.
func (a *app) printUnder(loop *ledger.Loop) {
	for _, request := range ledger.FurtherRequests(loop) {
		a.linef(`    Also: "%s"`, request)
	}
	if remarks := a.remarks(loop); len(remarks) > 0 {
		a.printRemark("    ", remarks[0])
	}
	a.printAsides("    ", loop)
}

func (a *app) printAsides(indent string, loop *ledger.Loop) {
	for _, aside := range ledger.Asides(loop, english()) {
		a.linef("%s%s", indent, aside)
	}
}

func (a *app) printRemark(indent string, remark ledger.Remark) {
	a.linef("%s%s", indent, remark.Text)
	if m := remark.Message; m != nil {
		a.linef(`%s  %s  %s: %s "%s"`, indent, a.day(m.At), ledger.Sender(&m.Event, english()), m.Subject, m.Excerpt)
	}
}

func tally(loops []*ledger.Loop) string {
	counts := map[ledger.Status]int{}
	for _, loop := range loops {
		counts[loop.Status]++
	}
	var parts []string
	for _, status := range ledger.Statuses {
		if n := counts[status]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, status))
		}
	}
	return strings.Join(parts, ", ")
}

// standing is a loop's status, with the day of a dismissal or of a snooze's end.
func (a *app) standing(loop *ledger.Loop) string {
	switch {
	case loop.DismissedAt != nil:
		return fmt.Sprintf("%s %s", loop.Status, a.day(*loop.DismissedAt))
	case loop.SnoozedUntil != nil:
		return "snoozed until " + day(ledger.WakesOn(*loop.SnoozedUntil, a.zone))
	}
	return strings.ReplaceAll(string(loop.Status), "_", " ")
}

// qualified is a loop's standing where no heading says that it is a promise or a maybe.
func (a *app) qualified(loop *ledger.Loop) string {
	text := a.standing(loop)
	if loop.Kind == ledger.Promise {
		text = "promise, " + text
	}
	if len(loop.Doubts) > 0 && !ledger.Dismissed(loop.Status) {
		text += ", " + string(loop.Certainty)
	}
	return text
}

func who(loop *ledger.Loop) string {
	if len(loop.Parties) == 0 {
		return english().Say("loop.nobody")
	}
	return firstOf(loop.Parties[0], len(loop.Parties))
}

func firstOf(first ledger.Person, count int) string {
	if count == 1 {
		return first.Label()
	}
	return fmt.Sprintf("%s +%d", first.Label(), count-1)
}

func title(loop *ledger.Loop) string {
	return cmp.Or(strings.TrimSpace(loop.Subject), english().Say("loop.no_subject"))
}

// nextStep says what to do next, about a subject.
func nextStep(loop *ledger.Loop, subject string) string {
	return english().Say("calendar."+ledger.SideOf(loop).String(), who(loop), subject)
}

// what puts the flags first, where a narrow terminal does not cut them off.
func what(loop *ledger.Loop) string {
	var tags []string
	if loop.Kind == ledger.Promise && loop.Fold != "" {
		tags = append(tags, english().Say("loop.promise"))
	}
	for _, flag := range loop.Flags {
		tags = append(tags, strings.ReplaceAll(string(flag), "_", " "))
	}
	if loop.Nudges > 0 {
		tags = append(tags, english().Say("loop.nudges", loop.Nudges))
	}
	text := title(loop)
	if len(tags) > 0 {
		text = "[" + strings.Join(tags, ", ") + "] " + text
	}
	if !strings.Contains(loop.Subject, loop.Request) {
		text += ` "` + loop.Request + `"`
	}
	return text
}

func seconds(n int64) time.Duration { return time.Duration(n) * time.Second }

func countLoops(n int) string {
	if n == 1 {
		return "1 loop"
	}
	return fmt.Sprintf("%d loops", n)
}
