// Package shell spells the commands that the program suggests to its owner.
package shell

import (
	"regexp"
	"runtime"
	"strings"
)

var (
	plain = regexp.MustCompile(`^[\pL\pN_+=:./-][\pL\pN_@+=:./-]*$`)
	// A Windows path stays bare there, since cmd.exe would keep the quotes around it.
	plainOnWindows = regexp.MustCompile(`^[\pL\pN_@+=:,./\\-]+$`)
)

// Quote makes one word of any text.
func Quote(text string) string {
	if plain.MatchString(text) || runtime.GOOS == "windows" && plainOnWindows.MatchString(text) {
		return text
	}
	// Double quotes are the only ones that sh, PowerShell and cmd.exe share.
	if !strings.ContainsAny(text, "\"“”„$`!%\\\n") {
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Argument is Quote for a command's last word, which must not pass for a flag.
func Argument(text string) string {
	if strings.HasPrefix(text, "-") {
		return "-- " + Quote(text)
	}
	return Quote(text)
}
