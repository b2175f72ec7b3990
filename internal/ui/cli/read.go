package cli

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"openloops/internal/pipeline/scan"
)

// prepare reads all that deciding needs, and says what it took that to be.
func (a *app) prepare(ctx context.Context, inputs []string, f *mailFlags) (*scan.Scan, error) {
	job, err := a.job(inputs, f)
	if err != nil {
		return nil, err
	}
	done := a.showProgress(job)
	s, err := job.Prepare(ctx, f.statePath())
	done()
	if err != nil {
		return nil, err
	}
	if s.Decisions.Exists() {
		a.notef("Using the state file %s.", f.statePath())
	} else if a.notef("Found no state file at %s, so no loop is dismissed.", f.statePath()); isNamed(f.state) {
		a.warnOfNoState(f.state)
	}
	if s.Box.Owner.Inferred {
		a.notef("Inferred from sent mail that you are %s.", strings.Join(s.Box.Owner.Identities, ", "))
	}
	return s, nil
}

// showProgress gives a job a progress bar, which shows if reading takes a while
// and standard error is a terminal, until done is called.
func (a *app) showProgress(job *scan.Job) (done func()) {
	if file, ok := a.stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func() {}
	}
	var bar *progressbar.ProgressBar
	start := time.Now()
	job.Reading.Progress = func(read, total int64) {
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
			_ = bar.Set64(read) // a bar that cannot be drawn is no reason to stop
		}
	}
	return func() {
		if job.Reading.Progress = nil; bar != nil {
			_ = bar.Finish()
		}
	}
}
