// Package own recognises the files of openloops itself. People keep them beside
// their mail, and a scan must give the same report before and after it has
// written there.
package own

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// calendar is the one name in a report that other programs do not use too.
const calendar = "follow-ups.ics"

var reportFiles = []string{calendar, "index.html", "report.json", "report.csv", "manifest.json", "comparison.json"}

// WithoutOutput deletes the reports and locks from a folder's files, whose paths
// have forward slashes.
func WithoutOutput(files []string) []string {
	reports := map[string]bool{}
	for _, file := range files {
		if dir, name := path.Split(file); name == calendar {
			reports[dir] = true
		}
	}
	return slices.DeleteFunc(files, func(file string) bool {
		dir, name := path.Split(file)
		return reports[dir] && slices.Contains(reportFiles, name) || isLock(name)
	})
}

func isLock(name string) bool {
	return name == ".openloops.lock" || strings.HasPrefix(name, ".") && strings.HasSuffix(name, ".json.lock")
}

var stateStart = regexp.MustCompile(`^\x{feff}?\s*\{\s*("version"\s*:\s*1\s*(\}|,\s*` + stateKey + `)|` + stateKey + `)`)

const stateKey = `"(ignored|resolved|snoozed_until|decisions|muted)"`

// IsState reports whether head starts a state file, which can have any name.
func IsState(head []byte) bool { return stateStart.Match(head) }
