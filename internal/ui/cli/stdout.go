package cli

import (
	"fmt"
	"io"
	"sync/atomic"

	"openloops/internal/base/fault"
)

// output remembers the first write that failed, so that no command can succeed after one.
type output struct {
	to     io.Writer
	failed atomic.Pointer[error]
}

func (o *output) Write(p []byte) (int, error) {
	n, err := o.to.Write(p)
	if err != nil {
		o.failed.CompareAndSwap(nil, new(fmt.Errorf("cannot write to standard output: %w", fault.Bare(err))))
	}
	return n, err
}

func (o *output) err() error {
	if failure := o.failed.Load(); failure != nil {
		return *failure
	}
	return nil
}
