package main

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
)

const rowFormat = "| %-9s | %-36s | %7s | %8s | %-24s | %6s | %8s | %-27s |\n"

// printTable prints each row as soon as it is measured. A row that fails does not stop the others.
func (b *bench) printTable(rows []row) error {
	fmt.Printf("%s/%s, %d cores, %s. Times are medians of %d after a warm-up; memory is the highest peak RSS.\n\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.runs)
	fmt.Printf(rowFormat, "row", "input", "size", "time", "against", "ratio", "memory", "target")
	fmt.Println("|---|---|--:|--:|---|--:|--:|---|")
	var failures error
	var indexers bool
	for _, r := range rows {
		if program := r.job.missing(); program != "" {
			printNote(r, program+" not installed")
			continue
		}
		f, err := b.measure(r)
		switch {
		case b.ctx.Err() != nil:
			return errors.New("interrupted")
		case err != nil:
			printNote(r, "FAILED")
			failures = errors.Join(failures, fmt.Errorf("%s: %w", r.name, err))
		default:
			printFigures(r, f)
			indexers = indexers || r.job.once
		}
	}
	if indexers {
		fmt.Println("\nmu and notmuch do other work: they build a full-text index for later searches. Each is run once.")
	}
	if b.scale != 1 {
		fmt.Printf("\nSizes are scaled by %g. The targets are meant for full size.\n", b.scale)
	}
	return failures
}

func printNote(r row, note string) { fmt.Printf(rowFormat, r.name, r.what, "", "", note, "", "", "") }

func printFigures(r row, f figures) {
	against, ratio, memory := r.baseline.missing()+" not installed", "", ""
	if f.baseline > 0 {
		against, ratio = fmt.Sprintf("%s, %.3f s", r.baseline.name, f.baseline.Seconds()), fmt.Sprintf("%.2f×", f.ratio())
	}
	if f.peak > 0 {
		memory = fmt.Sprintf("%d MiB", f.peak>>20)
	}
	size := fmt.Sprintf("%.0f MB", float64(r.job.input.size())/1e6)
	fmt.Printf(rowFormat, r.name, r.what, size, fmt.Sprintf("%.3f s", f.wall.Seconds()), against, ratio, memory, r.target.verdict(f))
}

func (f figures) ratio() float64 { return float64(f.wall) / float64(f.baseline) }

// verdict gives each limit, and whether it was met.
func (t target) verdict(f figures) string {
	var limits []string
	judge := func(limit string, known, met bool) {
		switch {
		case known && met:
			limit += " met"
		case known:
			limit += " MISSED"
		}
		limits = append(limits, limit)
	}
	if t.ratio > 0 {
		judge(fmt.Sprintf("%g×", t.ratio), f.baseline > 0, f.ratio() <= t.ratio)
	}
	if t.wall > 0 {
		judge(t.wall.String(), true, f.wall <= t.wall)
	}
	if t.mib > 0 {
		judge(fmt.Sprintf("%d MiB", t.mib), f.peak > 0, f.peak <= t.mib<<20)
	}
	return strings.Join(limits, ", ")
}
