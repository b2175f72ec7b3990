package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

// recipe returns what the pattern's group matches in the manual.
func recipe(t *testing.T, pattern string) string {
	t.Helper()
	manual, err := os.ReadFile("../../../docs/schedule.md")
	match := regexp.MustCompile(pattern).FindSubmatch(manual)
	if match == nil {
		t.Fatalf("no %s in the manual: %v", pattern, err)
	}
	return string(match[1])
}

func TestScheduledRecipesSpeakUpOnceWhenSomethingIsOverdue(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the recipes need sh")
	}
	for _, pattern := range []string{`\* 1-5 +(.*)`, `ExecStart=/bin/sh -c '(.*)'`, `<string>(sh .*)</string>`} {
		trySchedule(t, strings.ReplaceAll(recipe(t, pattern), "$$", "$"))
	}
}

func trySchedule(t *testing.T, command string) {
	w := &workplace{t, t.TempDir()}
	write := func(name, text string) {
		path := filepath.Join(w.dir, name)
		w.must(os.MkdirAll(filepath.Dir(path), 0o700))
		w.must(os.WriteFile(path, []byte(text), 0o700))
	}
	send := func(daysAgo int, text string) {
		write(fmt.Sprintf("Maildir/cur/%d.eml", daysAgo), fmt.Sprintf("From: sam@example.com\nTo: lee@example.net\nSubject: Lease %d\nDate: %s\n\n%s\n",
			daysAgo, time.Now().AddDate(0, 0, -daysAgo).Format(time.RFC1123Z), text))
	}
	program, err := exec.LookPath("openloops")
	w.must(err)
	write("loops/check.sh", recipe(t, "(?s)```sh\n(.*?)```"))
	write("bin/notify-send", "#!/bin/sh\necho \"$2\"\n")
	write("bin/open", "#!/bin/sh\ncat \"$2\"\n")
	w.must(os.Symlink(program, filepath.Join(w.dir, "bin", "openloops")))
	check := func(want string) {
		job := exec.Command("sh", "-c", command)
		job.Dir, job.Env = filepath.Join(w.dir, "loops"), []string{"HOME=" + w.dir, "PATH=" + filepath.Join(w.dir, "bin") + ":" + os.Getenv("PATH")}
		out, err := job.CombinedOutput()
		if first, _, _ := strings.Cut(string(out), "\n"); err != nil || first != want || want == "" && len(out) > 0 {
			t.Errorf("%s: %v: %s", job, err, out)
		}
	}
	send(1, "Here is the floor plan.")
	check("")
	send(20, "Could you please send me the signed copy?")
	check("VERDICT: OVERDUE")
	check("")
}

func TestTheWindowsTaskRunsOnBattery(t *testing.T) {
	settings := recipe(t, `(?s)\$settings = (.*?)\n.*-Settings \$settings`)
	if !strings.Contains(settings, "-AllowStartIfOnBatteries") || !strings.Contains(settings, "-DontStopIfGoingOnBatteries") {
		t.Error(settings)
	}
}
