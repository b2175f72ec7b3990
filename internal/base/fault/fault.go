// Package fault describes errors that the user can mend.
package fault

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Error is bad usage or input, as opposed to a failure of the program.
type Error struct {
	Cause error
	// Hint is the next thing to try, or "".
	Hint string
}

// New formats the cause as fmt.Errorf does.
func New(format string, args ...any) *Error {
	return &Error{Cause: fmt.Errorf(format, args...)}
}

// Try sets the hint.
func (e *Error) Try(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string { return e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Hint returns the hint in err's chain, or "".
func Hint(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Hint
	}
	return ""
}

// Bare strips the system call and paths from a file error, for a message that
// names the file itself.
func Bare(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
