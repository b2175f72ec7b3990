// Package shell spells the commands that the program suggests to its owner.
package shell

import (
	"regexp"
	"strings"
)

// plain takes in the backslash, since cmd.exe would keep the quotes around a Windows path.
var plain = regexp.MustCompile(`^[\pL\pN_@+=:,./\\-]+$`)

// Quote makes one word of any text.
func Quote(text string) string {
	if plain.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
