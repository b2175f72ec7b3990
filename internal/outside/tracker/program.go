package tracker

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/safetext"
)

// patience is how long one command may take.
const patience = time.Minute

// program is a tracker's command.
type program struct{ name, path string }

func lookUp(name, remedy string) (program, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return program{}, fault.New("cannot find the program %s", name).Try("%s, or adding its folder to the PATH", remedy)
	}
	// Windows hands these to cmd.exe, which would read a subject as commands.
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".bat" || extension == ".cmd" {
		return program{}, fault.New("%s is a batch file, which needs a shell", path).Try("putting %s.exe before it on the PATH", name)
	}
	return program{name, path}, nil
}

// run returns standard output, or on failure standard error.
func (p program) run(ctx context.Context, input string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, p.path, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	cmd.WaitDelay = time.Second // a daemon that it starts may keep the pipes open
	if err := cmd.Run(); err != nil && (cmd.ProcessState == nil || !cmd.ProcessState.Success()) {
		return stderr.Bytes(), p.failed(cmp.Or(ctx.Err(), err), stderr.String())
	}
	return stdout.Bytes(), nil
}

func (p program) failed(err error, said string) error {
	if said = cut(safetext.Line(said), 500); said != "" {
		said = ": " + said
	}
	return fault.New("%s failed (%w)%s", p.name, err, said).Try("again once %s works by itself; nothing is filed twice", p.name)
}

func (p program) decode(output []byte, into any) error {
	if json.Unmarshal(output, into) != nil {
		return p.strange()
	}
	return nil
}

// strange is an answer that cannot be trusted to mean "no such task".
func (p program) strange() error {
	return fault.New("cannot understand the answer of %s", p.path).Try("Kata 0.14 or Taskwarrior 2.6, or a later one")
}

func badRef(ref string) error {
	return fault.New("%q is not the ID of a task in this tracker", ref)
}
