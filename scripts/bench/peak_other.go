//go:build !unix

package main

import "os"

// peakBytes is unknown here: the system keeps no figure once a process has ended.
func peakBytes(*os.ProcessState) int64 { return 0 }
