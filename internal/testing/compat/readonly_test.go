package compat

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"testing"

	"openloops/internal/base/sample"
	"openloops/internal/testing/mailtest"
)

var readingCommands = []struct {
	code int
	args []string
}{
	{0, []string{"doctor", "export"}},
	{0, []string{"scan", "export", "--as-of", sample.AsOf}},
	{1, []string{"check", "export", "--as-of", sample.AsOf}},
	{0, []string{"verify", "openloops-report"}},
	{0, []string{"explain", "export", "--subject", "invoice"}},
	{0, []string{"list"}},
	{0, []string{"add", "export", "--home", "home"}},
	{0, []string{"update", "--home", "home", "--as-of", sample.AsOf}},
	{0, []string{"review", "--home", "home", "--export", "prompts.jsonl"}},
}

// exportFolder returns a working folder that holds an mbox and a Maildir under export/.
func exportFolder(t *testing.T) string {
	dir := t.TempDir()
	mailtest.WriteFile(t, dir, "export/sample.mbox", string(sample.Mailbox))
	unread := mailtest.Story(mailtest.Says(mailtest.Lee, mailtest.Me, `<img src="http://tracker.example/1.gif"> Is it final?`))[0]
	mailtest.WriteFile(t, dir, "export/Maildir/new/1.host", unread.EML())
	return dir
}

func TestExportsAreOnlyRead(t *testing.T) {
	dir := exportFolder(t)
	before := snapshot(t, filepath.Join(dir, "export"))
	for _, c := range readingCommands {
		run(t, c.code, dir, c.args...)
		if !maps.Equal(before, snapshot(t, filepath.Join(dir, "export"))) {
			t.Fatalf("%v changed the export", c.args)
		}
	}
}

// snapshot maps each file and folder to its mode, time and content.
func snapshot(t *testing.T, root string) map[string]string {
	files := map[string]string{}
	err := filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		if files[path] = fmt.Sprint(info.Mode(), info.ModTime()); !info.IsDir() {
			files[path] += readFile(t, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
