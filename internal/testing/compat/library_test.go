package compat

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"openloops/internal/base/sample"
	"openloops/internal/testing/mailtest"
)

// TestThePublicPackagesWorkFromOutside builds examples/waiting in a module of
// its own, where the internal packages are out of reach.
func TestThePublicPackagesWorkFromOutside(t *testing.T) {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := exportFolder(t)
	run(t, 0, dir, "scan", "export", "--as-of", sample.AsOf)

	// The same requirements as ours, so that nothing new is downloaded.
	module := strings.Replace(readFile(t, "../../../go.mod"), "module openloops", "module example.com/waiting", 1)
	mailtest.WriteFile(t, dir, "go.mod", module+"\nrequire openloops v0.0.0\nreplace openloops => \""+filepath.ToSlash(root)+"\"\n")
	mailtest.WriteFile(t, dir, "go.sum", readFile(t, "../../../go.sum"))
	mailtest.WriteFile(t, dir, "main.go", readFile(t, "../../../examples/waiting/main.go"))
	example := exec.CommandContext(t.Context(), "go", "run", ".", "export", "openloops-report")
	example.Dir, example.Stderr = dir, os.Stderr
	output, err := example.Output()
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, string(output), `"priya@nairlegal.example" asks "I still need your signature`, `owed, overdue: "Studio lease renewal"`)
}
