package cli

import (
	"context"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"openloops/internal/mailbox"
	"openloops/internal/scan"
)

// read reads a job's inputs, with a progress bar if that takes a while and
// standard error is a terminal.
func (a *app) read(ctx context.Context, job *scan.Job) (*mailbox.Mailbox, error) {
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
				progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionSetWidth(20),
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
