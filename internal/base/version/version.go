// Package version knows which release this is.
package version

// release is in the source, not set by the linker or read from git, so that
// every way of building gives the same number and so the same reports.
const release = "1.1.0"

// String is the release number, with no prefix or suffix.
func String() string { return release }
