// Command bench times scans of generated mail against the least that reading it
// could cost, and prints a Markdown table. It fails when a scan finds other loops
// than were planted; a missed target is only marked. Run it from the top of the repository.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"

	"openloops/scripts/internal/mailgen"
)

type options struct {
	rows, inputs, binary, ownMbox, identity string
	scale                                   float64
	runs                                    int
}

// bench is one run of the table.
type bench struct {
	options
	ctx     context.Context
	scratch string
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var o options
	flag.StringVar(&o.rows, "rows", "", "run only the rows with these `names`, joined by commas (default: all)")
	flag.Float64Var(&o.scale, "scale", 1, "multiply every size by this; full size needs 10 GB of disk")
	flag.IntVar(&o.runs, "runs", 3, "timed runs for each figure, after one to warm up")
	flag.StringVar(&o.inputs, "inputs", "", "keep the generated mail in this `folder`, and reuse what is there")
	flag.StringVar(&o.binary, "binary", "", "time this `program` (default: build ./cmd/openloops)")
	flag.StringVar(&o.ownMbox, "mbox", "", "add a row, named own, for this mbox `file`")
	flag.StringVar(&o.identity, "identity", mailgen.Owner, "the owner's `address` in -mbox")
	flag.Parse()
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) error {
	if o.scale <= 0 || o.runs < 1 {
		return errors.New("-scale and -runs must be above 0")
	}
	// An interrupt must still remove the gigabytes of generated mail.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	scratch, err := os.MkdirTemp("", "openloops-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b := &bench{options: o, ctx: ctx, scratch: scratch}
	if b.inputs, err = filepath.Abs(cmp.Or(o.inputs, scratch)); err != nil {
		return err
	}
	rows, err := pick(b.allRows(), o.rows)
	if err != nil {
		return err
	}
	if err := b.build(); err != nil {
		return err
	}
	return b.printTable(rows)
}

func (b *bench) build() error {
	if b.binary != "" {
		return nil
	}
	b.binary = filepath.Join(b.scratch, "openloops.exe") // Windows needs the suffix, and others ignore it
	build := exec.CommandContext(b.ctx, "go", "build", "-o", b.binary, "./cmd/openloops")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	return nil
}
