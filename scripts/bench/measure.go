package main

import (
	"os"
	"slices"
	"time"
)

// sample is what one run cost. A peak of 0 is unknown.
type sample struct {
	wall time.Duration
	peak int64
	cpu  time.Duration
}

// figures are the median times of a row, and the job's highest peak.
type figures struct {
	sample
	// baseline is 0 when its program is not installed.
	baseline time.Duration
}

// measure runs the baseline and the job in turn, so that a busy moment slows both.
func (b *bench) measure(r row) (f figures, _ error) {
	var jobTimes, baselineTimes []time.Duration
	for round := 0; round <= b.runs; round++ {
		if r.baseline.missing() == "" {
			s, err := b.runOnce(r.baseline)
			if err != nil {
				return f, err
			}
			baselineTimes = append(baselineTimes, s.wall)
		}
		if !r.job.once || round == b.runs {
			s, err := b.runOnce(r.job)
			if err != nil {
				return f, err
			}
			jobTimes, f.peak = append(jobTimes, s.wall), max(f.peak, s.peak)
		}
	}
	f.wall, f.baseline = warmMedian(jobTimes), warmMedian(baselineTimes)
	return f, nil
}

func (b *bench) runOnce(j job) (sample, error) {
	planted, err := j.input.prepare()
	if err != nil {
		return sample{}, err
	}
	dir, err := os.MkdirTemp(b.scratch, "run-")
	if err != nil {
		return sample{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	return j.run(dir, planted)
}

// warmMedian leaves out the first of several times, which filled the page cache.
func warmMedian(times []time.Duration) time.Duration {
	if len(times) == 0 {
		return 0
	}
	warm := slices.Sorted(slices.Values(times[min(1, len(times)-1):]))
	return (warm[(len(warm)-1)/2] + warm[len(warm)/2]) / 2
}
