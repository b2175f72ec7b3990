package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
)

// Exit codes. Only check has its own.
const (
	exitInternal    = 1
	exitUsage       = 2
	exitIncomplete  = 3
	exitFlagged     = 4
	exitUnverified  = 5
	exitStale       = 6
	exitInterrupted = 130
)

// exitError ends the program with a code. A nil cause has been reported already.
type exitError struct {
	code  int
	cause error
}

func (e *exitError) Error() string {
	if e.cause == nil {
		return fmt.Sprintf("exit %d", e.code)
	}
	return e.cause.Error()
}

func (e *exitError) Unwrap() error { return e.cause }

// finish reports err and returns the exit code.
func (a *app) finish(cmd *cobra.Command, err error) int {
	// Whatever the command found, nobody has heard of it.
	if failure := a.stdout.err(); failure != nil {
		err = &exitError{exitInternal, failure}
	}
	if err == nil {
		return 0
	}
	exit, ran := errors.AsType[*exitError](err)
	if !ran {
		exit = &exitError{exitUsage, usageError(cmd, err)}
	}
	if exit.cause == nil {
		return exit.code
	}
	// The contracts of these two give failures, bad usage included, a form of their own.
	switch cmd.Name() {
	case "check":
		asJSON, _ := cmd.Flags().GetBool("json")
		return a.checkFailed(exit.cause, asJSON)
	case "worklist":
		return a.worklistFailed(exit.cause)
	}
	a.notef("openloops: %v", exit.cause)
	if hint := fault.Hint(exit.cause); hint != "" {
		a.notef("try: %s", hint)
	}
	return exit.code
}

func usageError(cmd *cobra.Command, err error) error {
	if fault.Hint(err) != "" {
		return err
	}
	return fault.New("%w", err).Try("%s --help", cmd.CommandPath())
}

// markRunErrors gives every error from a running command its exit code, so that
// an error without one is known to be cobra's, about the command line.
func markRunErrors(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error { return withCode(run(cmd, args)) }
	}
}

func withCode(err error) error {
	if _, coded := errors.AsType[*exitError](err); coded || err == nil {
		return err
	}
	if errors.Is(err, context.Canceled) {
		return &exitError{exitInterrupted, errors.New("interrupted")}
	}
	if _, mendable := errors.AsType[*fault.Error](err); mendable {
		return &exitError{exitUsage, err}
	}
	return &exitError{exitInternal, err}
}
