// Package proton reads the export of Proton Mail, which is one flat folder:
// ID.eml, and beside it ID.metadata.json with the labels.
package proton

import (
	"encoding/json"
	"io"
	"regexp"
	"strings"
)

const sidecarSuffix = ".metadata.json"

// Sidecar returns the name that a message's metadata would have, or "".
func Sidecar(message string) string {
	if id, ok := strings.CutSuffix(message, ".eml"); ok {
		return id + sidecarSuffix
	}
	return ""
}

// Message returns the name of the message that a sidecar describes, or "".
func Message(sidecar string) string {
	if id, ok := strings.CutSuffix(sidecar, sidecarSuffix); ok {
		return id + ".eml"
	}
	return ""
}

// exported matches a message named by its ID in base64, or in the export's own folder.
var exported = regexp.MustCompile(`(=|mail_\d{8}_\d{6}/[^/]+)\.eml$`)

// NamedAsExport reports whether a message's path promises a sidecar.
func NamedAsExport(message string) bool {
	return strings.HasSuffix(message, ".eml") && exported.MatchString(message)
}

// folders names the system labels, whose IDs are the same in every account.
var folders = map[string]string{
	"0": "Inbox", "1": "Drafts", "8": "Drafts", "2": "Sent", "7": "Sent", "3": "Trash", "4": "Spam", "9": "Outbox", "12": "Scheduled",
}

// Folders returns the system folders that a sidecar puts its message in.
func Folders(sidecar io.Reader) (names []string, err error) {
	const largest = 4 << 20 // it repeats the headers
	var metadata struct {
		Payload struct{ LabelIDs []string }
	}
	if err := json.NewDecoder(io.LimitReader(sidecar, largest)).Decode(&metadata); err != nil {
		return nil, err
	}
	for _, label := range metadata.Payload.LabelIDs {
		if name := folders[label]; name != "" {
			names = append(names, name)
		}
	}
	return names, nil
}
