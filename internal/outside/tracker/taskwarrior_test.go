package tracker_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"openloops/internal/outside/tracker"
)

// withTaskwarrior gives the real program a list of its own, and settings that would hide a new task.
func withTaskwarrior(t *testing.T) bench {
	if version, _ := exec.Command("task", "--version").Output(); len(version) == 0 || !strings.ContainsAny(string(version[:1]), "23") {
		t.Skip("Taskwarrior is not installed")
	}
	dir := t.TempDir()
	t.Setenv("TASKRC", filepath.Join(dir, "taskrc"))
	t.Setenv("TASKDATA", dir)
	const settings = "context.work.read=+work\ncontext.work.write=+work\ncontext=work\njson.array=off\nuda.openloopskeys.type=string\n"
	if err := os.WriteFile(os.Getenv("TASKRC"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	return newBench(t, tracker.Taskwarrior)
}

func task(args ...string) []byte {
	return must(exec.Command("task", append([]string{"rc.confirmation=off", "rc.context=", "rc.json.array=on"}, args...)...).Output())
}

type exported struct {
	Description, Project, Due, Priority string
	Tags                                []string
	Annotations                         []struct{ Description string }
}

func export() (tasks []exported) {
	if err := json.Unmarshal(task("export"), &tasks); err != nil {
		panic(err)
	}
	return tasks
}

type taskOwner struct{}

func (taskOwner) texts() (all [][]string) {
	for _, task := range export() {
		texts := []string{task.Description}
		for _, annotation := range task.Annotations {
			texts = append(texts, annotation.Description)
		}
		all = append(all, texts)
	}
	return all
}

func (taskOwner) retitleAndClose(ref, title string) {
	task(ref, "modify", title)
	task(ref, "done")
	task("count") // moves it among the completed tasks
}

func (taskOwner) remove(ref string) { task(ref, "delete") }

func TestTaskwarriorKeepsEveryFieldThatTheOwnerChanged(t *testing.T) {
	b := withTaskwarrior(t)
	due := lease
	due.Due = time.Date(2026, 2, 4, 8, 0, 0, 0, time.FixedZone("", 8*3600))
	item := b.file(due, true)
	if got := export()[0]; got.Project != "mail" || got.Due != "20260204T000000Z" {
		t.Errorf("%+v", got)
	}
	must(b.Comment(t.Context(), item.Ref, "nudged", "Lee nudged"))
	task(item.Short, "denotate", "Lee nudged")
	task(item.Short, "modify", "project:home", "priority:H", "due:", "-openloops", "+mine", "openloopskeys:", "wait:2037-01-01")
	if again := b.file(due, false); again != item || must(b.Comment(t.Context(), item.Ref, "nudged", "Lee nudged")) {
		t.Errorf("%+v", again)
	}
	must(b.Comment(t.Context(), item.Ref, "answered", "project:other"))
	if got := export()[0]; got.Project != "home" || got.Priority != "H" || got.Due != "" || !slices.Equal(got.Tags, []string{"mine"}) || len(got.Annotations) != 2 {
		t.Errorf("%+v", got)
	}
}
