package compat

import (
	"archive/zip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"openloops/internal/base/sample"
)

// TestReadmeCommandsWork runs, in order, each line of a README that starts with
// the program's name. In a console block, the lines below it are its output.
func TestReadmeCommandsWork(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(sh|console)\n(.*?)```")
	for _, name := range []string{"README.md", "docs/README.zh.md"} {
		dir, ran := t.TempDir(), 0
		writeTakeout(t, filepath.Join(dir, "takeout.zip"))
		for _, block := range blocks.FindAllStringSubmatch(readFile(t, "../../../"+name), -1) {
			output := ""
			for line := range strings.Lines(block[2]) {
				command, _, _ := strings.Cut(strings.TrimPrefix(line, "$ "), " #")
				switch args := strings.Fields(command); {
				case len(args) > 1 && args[0] == "openloops" && args[1] == "open": // all of it but the page, which does not end
					if len(args) > 2 {
						run(t, 0, dir, append([]string{"add"}, args[2:]...)...)
					}
					run(t, 0, dir, "update", "--as-of", sample.AsOf)
				case len(args) > 1 && args[0] == "openloops" && args[1] != "serve":
					output = run(t, 0, dir, args[1:]...)
					ran++
				case block[1] == "console" && !strings.Contains(filepath.ToSlash(output), strings.TrimSuffix(strings.TrimSpace(line), "…")):
					t.Errorf("%s shows %q, and the program printed\n%s", name, line, output)
				}
			}
		}
		if ran < 5 {
			t.Errorf("found only %d commands in %s", ran, name)
		}
	}
}

func writeTakeout(t *testing.T, path string) {
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	archive := zip.NewWriter(file)
	member, err := archive.Create("Takeout/Mail/All mail.mbox")
	if err == nil {
		_, err = member.Write(sample.Mailbox)
	}
	if err != nil || archive.Close() != nil || file.Close() != nil {
		t.Fatalf("cannot write %s: %v", path, err)
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../../docs/*.md")
	links := regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
	for _, page := range append(pages, "../../../README.md") {
		for _, link := range links.FindAllStringSubmatch(readFile(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s: %v", page, link[1], err)
			}
		}
	}
}
