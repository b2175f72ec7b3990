// Package slack reads the JSON of a Slack export, Slack's own or slackdump's.
package slack

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"time"

	"openloops/parser/internal/sniff"
)

// IsList reports whether a file's name is that of a list of people or of channels.
func IsList(name string) bool {
	switch name {
	case "users.json", "org_users.json", "channels.json", "groups.json", "mpims.json", "dms.json":
		return true
	}
	return false
}

// IsDay reports whether a file is named as one day of a channel.
func IsDay(name string) bool {
	date, isJSON := strings.CutSuffix(name, ".json")
	if !isJSON {
		return false
	}
	_, err := time.Parse(time.DateOnly, date)
	return err == nil
}

// IsEmpty reports a day with no messages.
func IsEmpty(data []byte) bool {
	rest, opened := bytes.CutPrefix(skipSpace(data), []byte("["))
	return opened && string(bytes.TrimSpace(rest)) == "]"
}

func skipSpace(data []byte) []byte { return bytes.TrimLeft(data, "\ufeff \t\r\n") }

var timestamp = regexp.MustCompile(`"ts"\s*:\s*"\d{9,10}\.\d{6}"`)

// HoldsMessages reports whether head starts a day, whatever its name.
func HoldsMessages(head []byte) bool {
	return bytes.HasPrefix(skipSpace(head), []byte("[")) && timestamp.Match(head[:min(len(head), sniff.HeadSize)])
}

var savedName = regexp.MustCompile(`^F[A-Z0-9]{8,}-`)

// IsUpload reports a file that someone posted and slackdump saved. It may be mail,
// and is not the owner's. isChannel knows the folders that hold days.
func IsUpload(file string, isChannel func(dir string) bool) bool {
	if strings.HasPrefix(file, "__uploads/") || strings.Contains(file, "/__uploads/") {
		return true
	}
	if !strings.Contains(file, "attachments/") {
		return false
	}
	dir := path.Dir(file)
	return path.Base(dir) == "attachments" && (isChannel(path.Dir(dir)) || savedName.MatchString(path.Base(file)))
}
