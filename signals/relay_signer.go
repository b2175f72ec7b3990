package signals

import (
	"strings"
	"unicode"

	"openloops/parser"
)

var signerWords = relayWords(map[string]relayCue{"robot.team": teamCue, "closing": closingCue})

// isSignedByPerson reports a text with a name below "Regards" or after a dash, which is not that of
// the desk that sent it. Agents write from "Lumen Support", and its robot signs as the team.
func isSignedByPerson(text string, from parser.Address) bool {
	sender := strings.ToLower(from.Name + " " + from.Email)
	above, said := "", 0
	for line := range strings.Lines(text[:min(len(text), 2*longestNotice)]) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		name := strings.TrimLeft(line, "-–—~ ")
		closes := said > 0 && name != line || said > 1 && (isGreeting(above) || signerWords().Exact(strings.TrimRight(above, ".!")) == closingCue)
		if closes && name != "" && isName(name) && senderRoles().In(name) == 0 && signerWords().In(name) == 0 {
			first, _, _ := strings.Cut(name, " ")
			return !strings.Contains(sender, strings.ToLower(first))
		}
		above, said = line, said+1
	}
	return false
}

// isName is true of one or two words with capitals, as in "Marta" and "Marta E."
func isName(line string) bool {
	words := strings.Fields(line)
	for _, word := range words {
		letters := []rune(strings.TrimSuffix(word, "."))
		if len(letters) == 0 || !unicode.IsUpper(letters[0]) || !unicode.IsLetter(letters[len(letters)-1]) {
			return false
		}
	}
	return len(words) <= 2
}
