package main

import (
	"os"
	"path/filepath"
	"testing"

	"openloops/internal/ui/cli"
	"openloops/scripts/internal/mailgen"
)

// BenchmarkScan runs the whole command on light mail. `make profile` saves its
// profile as the one that guides the compiler.
func BenchmarkScan(b *testing.B) {
	dir := b.TempDir()
	mbox, err := os.Create(filepath.Join(dir, "light.mbox"))
	if err != nil {
		b.Fatal(err)
	}
	if _, err := mailgen.Mailbox(100_000, 0).WriteMbox(mbox); err != nil || mbox.Close() != nil {
		b.Fatalf("cannot write the mailbox: %v", err)
	}
	for b.Loop() {
		root := cli.Tree()
		root.SetArgs([]string{"scan", mbox.Name(), "--as-of", mailgen.AsOf, "--output", filepath.Join(dir, "report")})
		if err := root.Execute(); err != nil {
			b.Fatal(err)
		}
	}
}
