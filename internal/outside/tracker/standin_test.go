package tracker_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// TestMain is Kata's stand-in when the test binary is run by that name.
func TestMain(m *testing.M) {
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") != "kata" {
		os.Exit(m.Run())
	}
	s := loadStandIn()
	answer, exit := s.run()
	s.save()
	if exit != 0 {
		fmt.Fprintf(os.Stderr, "starting the daemon\n"+`{"error":{"kind":"error","code":%q,"message":"it went wrong","exit_code":%d}}`, answer, exit)
		os.Exit(exit)
	}
	fmt.Printf(`{"kata_api_version":1,%s}`, answer)
}

// standIn follows Kata's documented commands, JSON and exit codes.
type standIn struct {
	Issues []*standInIssue
	// Trouble is how it misbehaves.
	Trouble string
}

type standInIssue struct {
	UID      string            `json:"uid"`
	ShortID  string            `json:"short_id"`
	Title    string            `json:"title"`
	Body     string            `json:"body"`
	Status   string            `json:"status"`
	Metadata map[string]string `json:"metadata"`

	Key, Project string
	Deleted      bool
	Comments     []map[string]string
}

func loadStandIn() *standIn {
	s := new(standIn)
	data, _ := os.ReadFile(os.Getenv("KATA_STAND_IN"))
	_ = json.Unmarshal(data, s)
	return s
}

func (s *standIn) save() { _ = os.WriteFile(os.Getenv("KATA_STAND_IN"), []byte(encoded(s)), 0o600) }

func editStandIn(edit func(*standIn)) {
	s := loadStandIn()
	edit(s)
	s.save()
}

func encoded(value any) string { return string(must(json.Marshal(value))) }

// run returns the members of its answer, or an error's code.
func (s *standIn) run() (answer string, exit int) {
	flags := pflag.NewFlagSet("kata", pflag.ContinueOnError)
	asJSON, fromStdin, forceNew := flags.Bool("json", false, ""), flags.Bool("body-stdin", false, ""), flags.Bool("force-new", false, "")
	key, status, project := flags.String("idempotency-key", "", ""), flags.String("status", "open", ""), flags.String("project", "", "")
	meta := flags.StringToString("meta", nil, "")
	flags.StringArray("label", nil, "")
	switch {
	case flags.Parse(os.Args[1:]) != nil || !*asJSON || flags.NArg() > 2, s.Trouble == "old" && flags.Arg(0) == "comment" && *key != "":
		return "usage", 2
	case s.Trouble == "no daemon":
		return "daemon_unavailable", 7
	case s.Trouble == "no project":
		return "project_not_initialized", 4
	case s.Trouble == "other JSON":
		return `"rows":[]`, 0
	}
	var body []byte
	if *fromStdin {
		body = must(io.ReadAll(os.Stdin))
	}
	live := slices.DeleteFunc(slices.Clone(s.Issues), func(i *standInIssue) bool { return i.Deleted })
	switch flags.Arg(0) {
	case "create":
		return s.create(&standInIssue{Title: flags.Arg(1), Body: string(body), Metadata: *meta, Key: *key, Project: *project}, *forceNew)
	case "list":
		return `"issues":` + encoded(slices.DeleteFunc(live, func(i *standInIssue) bool {
			for name, value := range *meta {
				if i.Metadata[name] != value {
					return true
				}
			}
			return *status != "all" && *status != i.Status
		})), 0
	}
	at := slices.IndexFunc(live, func(i *standInIssue) bool { return i.UID == flags.Arg(1) })
	if at < 0 {
		return "issue_not_found", 4
	}
	if flags.Arg(0) == "comment" {
		live[at].Comments = append(live[at].Comments, map[string]string{"body": string(body)})
	}
	return `"issue":` + encoded(live[at]) + `,"comments":` + encoded(live[at].Comments), 0
}

func (s *standIn) create(issue *standInIssue, forceNew bool) (answer string, exit int) {
	for _, old := range s.Issues {
		switch repeat := old.Key != "" && old.Key == issue.Key; {
		case repeat && old.Deleted:
			return "idempotency_deleted", 5
		case repeat && old.Title+old.Body != issue.Title+issue.Body:
			return "idempotency_mismatch", 5
		case repeat:
			return `"reused":true,"issue":` + encoded(old), 0
		case old.Title == issue.Title && !forceNew:
			return "duplicate_candidates", 5
		}
	}
	issue.UID, issue.ShortID, issue.Status = fmt.Sprintf("01K%023d", len(s.Issues)), fmt.Sprint("abc", len(s.Issues)), "open"
	switch s.Issues = append(s.Issues, issue); s.Trouble {
	case "lost reply":
		return "create_outcome_unknown", 1
	case "killed":
		s.save()
		os.Exit(137)
	}
	return `"issue":` + encoded(issue), 0
}
