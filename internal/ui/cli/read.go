package cli

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"openloops/internal/data/state"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
)

// prepare reads all that deciding needs. The state file comes first, so that a
// slip in it is reported before a long read.
func (a *app) prepare(ctx context.Context, inputs []string, f *mailFlags) (job *scan.Job, box *mailbox.Mailbox, decisions *state.State, err error) {
	if job, err = a.job(inputs, f); err != nil {
		return nil, nil, nil, err
	}
	if decisions, err = a.loadState(f.state); err != nil {
		return nil, nil, nil, err
	}
	if box, err = a.read(ctx, job); err != nil {
		return nil, nil, nil, err
	}
	if box.Owner.Inferred && len(box.Owner.Identities) > 0 {
		a.notef("Inferred from sent mail that you are %s.", strings.Join(box.Owner.Identities, ", "))
	}
	return job, box, decisions, scan.Obstacle(box)
}

// loadState reads the state file and says which one it is.
func (a *app) loadState(flag string) (*state.State, error) {
	path := statePath(flag)
	decisions, err := state.Load(path)
	switch {
	case err != nil:
		return nil, err
	case decisions.Exists():
		a.notef("Using the state file %s.", path)
	default:
		a.notef("Found no state file at %s, so no loop is dismissed.", path)
	}
	return decisions, nil
}

// read reads a job's inputs, with a progress bar if that takes a while and
// standard error is a terminal.
func (a *app) read(ctx context.Context, job *scan.Job) (*mailbox.Mailbox, error) {
	paceCollector()
	if file, ok := a.stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return job.Read(ctx)
	}
	var bar *progressbar.ProgressBar
	start := time.Now()
	watched := *job
	watched.Reading.Progress = func(done, total int64) {
		if bar == nil && time.Since(start) > 500*time.Millisecond {
			if total == 0 {
				total = -1 // a spinner
			}
			bar = progressbar.NewOptions64(total,
				progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription("Reading"),
				progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(20),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		if bar != nil {
			_ = bar.Set64(done) // a bar that cannot be drawn is no reason to stop
		}
	}
	box, err := watched.Read(ctx)
	if bar != nil {
		_ = bar.Finish()
	}
	return box, err
}
