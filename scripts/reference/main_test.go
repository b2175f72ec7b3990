package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/spf13/cobra"
)

func TestSectionShowsUsageFlagsAndExamples(t *testing.T) {
	cmd := &cobra.Command{Use: "greet NAME", Long: "Greets <NAME>.\n\n  0  done", Example: "  greet Sam"}
	cmd.Flags().StringP("tone", "t", "warm", "speak `warm|cold`")
	want := "## greet\n\n`greet NAME`\n\nGreets \\<NAME>.\n\n```\n  0  done\n```\n\n" +
		"| flag | does |\n|---|---|\n| `-t, --tone warm\\|cold` | speak warm\\|cold (default `warm`) |\n\n```sh\ngreet Sam\n```\n"
	if got := section(cmd); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestCheckFailsOnAChangedPageButNotAChangedEnvironment(t *testing.T) {
	path := filepath.Join(t.TempDir(), "commands.md")
	if err := run(path, false); err != nil {
		t.Fatal(err)
	}
	t.Setenv("OPENLOOPS_REPORT", "elsewhere")
	if err := run(path, true); err != nil {
		t.Error(err)
	}
	if err := os.WriteFile(path, []byte("# Commands\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if run(path, true) == nil {
		t.Error("an old page passed")
	}
}
