package state

// Adopt adds the entries of another state file that this one lacks, and returns how
// many. Where both snooze the same thing by name, this one's date stays.
func (e *Edit) Adopt(other *State) (count int) {
	nameOf := func(of *entry) string {
		if of.key == keySnoozed {
			return of.key + of.name
		}
		return of.identity()
	}
	present := map[string]bool{}
	for _, old := range e.before.entries {
		present[nameOf(old)] = true
	}
	for _, theirs := range other.entries {
		if name := nameOf(theirs); !present[name] {
			present[name], e.added, count = true, append(e.added, theirs), count+1
		}
	}
	return count
}
