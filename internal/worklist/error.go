package worklist

import "fmt"

// Code says what kind of failure an Error is. Scripts depend on these names.
type Code string

// The codes. Only InternalError is not the caller's to mend.
const (
	InvalidArguments Code = "invalid_arguments"
	InvalidDate      Code = "invalid_date"
	InvalidFormat    Code = "invalid_format"
	MissingInput     Code = "missing_input"
	InputTooLarge    Code = "input_too_large"
	InvalidEncoding  Code = "invalid_encoding"
	InvalidCSV       Code = "invalid_csv"
	InternalError    Code = "internal_error"
)

// Error is a failure that is safe to log: it never holds a cell or a path.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Line and Record count from 1, and are 0 where they do not apply.
	Line   int `json:"line,omitempty"`
	Record int `json:"record,omitempty"`
}

// Errorf returns an Error whose message gives the cause, then what to try.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// at names the place of the failure. A record of 0 is none.
func (e *Error) at(line, record int) *Error {
	e.Line, e.Record = line, record
	if record > 0 {
		e.Message = fmt.Sprintf("record %d, line %d: %s", record, line, e.Message)
	} else {
		e.Message = fmt.Sprintf("line %d: %s", line, e.Message)
	}
	return e
}
