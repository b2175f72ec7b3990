package compat

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"openloops/internal/ui/cli"
)

// The test binary is the program when this variable says how to run it.
const modeVariable = "OPENLOOPS_TEST_MODE"

// modes prepare the process before the program runs.
var modes = map[string]func() error{"plain": func() error { return nil }}

func TestMain(m *testing.M) {
	prepare, isProgram := modes[os.Getenv(modeVariable)]
	if !isProgram {
		os.Exit(m.Run())
	}
	if err := prepare(); err != nil {
		_, _ = os.Stderr.WriteString("cannot prepare: " + err.Error())
		os.Exit(1)
	}
	os.Exit(cli.Main())
}

// result is how a run ended; the code is -1 when a signal ended it.
type result struct {
	code           int
	stdout, stderr string
}

func program(t *testing.T, mode, dir string, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), modeVariable+"="+mode, "OPENLOOPS_IDENTITY=", "OPENLOOPS_STATE=", "OPENLOOPS_REPORT=", "OPENLOOPS_HOME="+filepath.Join(dir, "own-home"))
	return cmd
}

func runAs(t *testing.T, mode, dir string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := program(t, mode, dir, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			t.Fatal(err)
		}
	}
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// run runs the program, wants an exit code, and returns its standard output.
func run(t *testing.T, code int, dir string, args ...string) string {
	t.Helper()
	got := runAs(t, "plain", dir, args...)
	if got.code != code {
		t.Fatalf("openloops %s: exit %d, want %d\n%s%s", strings.Join(args, " "), got.code, code, got.stdout, got.stderr)
	}
	return got.stdout
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func wantAll(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("no %q in\n%s", part, output)
		}
	}
}
