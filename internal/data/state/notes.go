package state

import "fmt"

// maxNotes keeps an old file, whose loops have long been answered, from filling the screen.
const maxNotes = 10

// notes name what in the state file had no effect.
func (s *State) notes(used map[*entry]bool) []string {
	var notes []string
	for _, m := range s.unknown {
		notes = append(notes, fmt.Sprintf("state file: unknown key %.80q is kept and has no effect", m.name))
	}
	for _, e := range s.entries {
		switch {
		case e.action == "":
			notes = append(notes, fmt.Sprintf("state file: an entry in %q is not understood, and is kept: %.80s", e.key, e.raw))
		case e.typed() && !used[e]:
			notes = append(notes, fmt.Sprintf("state file: %.200q in %q matches no open loop, and is kept", e.id, e.key))
		}
	}
	if more := len(notes) - maxNotes; more > 1 {
		notes = append(notes[:maxNotes], fmt.Sprintf("state file: %d more entries have no effect, and are kept", more))
	}
	return notes
}
