// Package version knows which build this is.
package version

// String is the version of the program.
func String() string { return "1.0.0" }
