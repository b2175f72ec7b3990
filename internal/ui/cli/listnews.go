package cli

import (
	"strings"

	"openloops/internal/desk"
)

// printNews prints the loops that are new, and then a line for each that has gone.
func (a *app) printNews(news *desk.News, f *listFlags) error {
	if news.Since == nil {
		a.linef("There was no earlier run, so every loop is new.")
	} else if len(news.Changes) == 0 {
		a.linef("Nothing new since the run of %s.", a.day(*news.Since))
	} else {
		a.linef("Since the run of %s:", a.day(*news.Since))
	}
	if len(news.Loops) > 0 {
		a.printf("\n")
		if err := a.printList(news.Loops, f); err != nil {
			return err
		}
		a.printPaging(news.Paging, len(news.Loops))
	}
	if gone := news.Changes[len(news.Loops):]; len(gone) > 0 {
		a.printf("\nNo longer listed: %d\n", len(gone))
		for _, c := range gone {
			a.linef("%s  %s  %s", c.LoopID, strings.ReplaceAll(string(c.Change), "_", " "), c.Subject)
		}
	}
	return nil
}
