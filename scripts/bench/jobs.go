package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"openloops/report"
	"openloops/scripts/internal/mailgen"
)

// job is something to time.
type job struct {
	name  string
	input input
	// needs are the programs that must be installed.
	needs []string
	// once is for a job too slow to repeat.
	once bool
	// run may write to dir, which is new and empty.
	run func(dir string, planted mailgen.Counts) (sample, error)
}

func (j job) called(name string) job {
	j.name = name
	return j
}

// missing is the first program that the job needs and cannot find, or "".
func (j job) missing() string {
	for _, program := range j.needs {
		if _, err := exec.LookPath(program); err != nil {
			return program
		}
	}
	return ""
}

func (b *bench) scan(in input) job {
	return job{name: "the scan", input: in, run: func(dir string, planted mailgen.Counts) (sample, error) {
		// The empty state file keeps the user's own decisions out.
		state := filepath.Join(dir, "state.json")
		if err := os.WriteFile(state, []byte(`{"version": 1}`), 0o600); err != nil {
			return sample{}, err
		}
		bundle := filepath.Join(dir, "report")
		command := []string{b.binary, "scan", in.path, "--output", bundle, "--state", state}
		if in.generate == nil {
			return b.time(nil, append(command, "--identity", b.identity)...)
		}
		s, err := b.time(nil, append(command, "--identity", mailgen.Owner, "--as-of", mailgen.AsOf)...)
		if err != nil {
			return s, err
		}
		return s, checkCounts(filepath.Join(bundle, "report.json"), planted)
	}}
}

// checkCounts reads the report only as far as its summary, to keep this process small.
func checkCounts(path string, planted mailgen.Counts) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	decoder := json.NewDecoder(file)
	for token := json.Token(nil); token != "summary"; {
		if token, err = decoder.Token(); err != nil {
			return fmt.Errorf("the report has no summary: %w", err)
		}
	}
	var s report.Summary
	if err := decoder.Decode(&s); err != nil {
		return err
	}
	found := mailgen.Counts{Messages: s.MessagesFound, Awaited: s.OverdueCount + s.OpenCount, Owed: s.OwedOverdueCount + s.OwedOpenCount}
	if found != planted {
		return fmt.Errorf("the scan found %+v, and the mail holds %+v", found, planted)
	}
	return nil
}

// tool runs a command with the input as its last argument.
func (b *bench) tool(in input, command ...string) job {
	return job{name: strings.Join(command, " "), input: in, needs: command[:1], run: func(string, mailgen.Counts) (sample, error) {
		return b.time(nil, append(slices.Clone(command), in.path)...)
	}}
}

func (b *bench) sha256(in input) job {
	return b.tool(in, "openssl", "dgst", "-sha256").called("SHA-256")
}

func (b *bench) cat(in input) job {
	return job{name: "cat", input: in, needs: []string{"find", "cat"}, run: func(string, mailgen.Counts) (sample, error) {
		return b.time(nil, "find", in.path, "-type", "f", "-exec", "cat", "{}", "+")
	}}
}

func (b *bench) mu(in input) job {
	return job{name: "mu", input: in, needs: []string{"mu"}, once: true, run: func(dir string, _ mailgen.Counts) (sample, error) {
		if _, err := b.time(privateHome(dir), "mu", "init", "--muhome", dir, "--maildir", in.path); err != nil {
			return sample{}, err
		}
		return b.time(privateHome(dir), "mu", "index", "--quiet", "--muhome", dir)
	}}
}

func (b *bench) notmuch(in input) job {
	return job{name: "notmuch", input: in, needs: []string{"notmuch"}, once: true, run: func(dir string, _ mailgen.Counts) (sample, error) {
		config := filepath.Join(dir, "config")
		text := fmt.Sprintf("[database]\npath=%s\nmail_root=%s\n[maildir]\nsynchronize_flags=false\n", dir, in.path)
		if err := os.WriteFile(config, []byte(text), 0o600); err != nil {
			return sample{}, err
		}
		return b.time(append(privateHome(dir), "NOTMUCH_CONFIG="+config, "NOTMUCH_DATABASE="+dir), "notmuch", "new", "--quiet", "--no-hooks")
	}}
}

// privateHome keeps an indexer away from the user's own configuration and database.
func privateHome(dir string) []string {
	return []string{"HOME=" + dir, "XDG_CONFIG_HOME=" + dir, "XDG_CACHE_HOME=" + dir, "XDG_DATA_HOME=" + dir}
}

// time runs a command with more environment variables, and discards its output.
func (b *bench) time(env []string, command ...string) (sample, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(b.ctx, command[0], command[1:]...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return sample{}, fmt.Errorf("%s: %w\n%s", filepath.Base(command[0]), err, &stderr)
	}
	return sample{time.Since(start), peakBytes(cmd.ProcessState), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, nil
}
