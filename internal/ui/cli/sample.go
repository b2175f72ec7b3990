package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"openloops/internal/base/atomicfile"
	"openloops/internal/base/fault"
	"openloops/internal/base/sample"
	"openloops/internal/base/shell"
)

func (a *app) sampleCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "sample [PATH]",
		Short: "Write a fictional mailbox to try",
		Long:  "Sample writes a small English and Chinese mailbox to PATH (default sample.mbox),\nor to standard output for -.",
		Example: `  openloops sample
  openloops scan sample.mbox --as-of ` + sample.AsOf,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			path := "sample.mbox"
			if len(args) == 1 {
				path = args[0]
			}
			if path == "-" {
				_, err := a.stdout.Write(sample.Mailbox)
				return err
			}
			if err := writeSample(path, force); err != nil {
				return err
			}
			a.linef("Wrote %s. Next: openloops scan %s --as-of %s", path, shell.Quote(path), sample.AsOf)
			return nil
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "overwrite PATH if it exists")
	return cmd
}

func writeSample(path string, force bool) error {
	switch info, err := os.Lstat(path); {
	case err != nil:
	case !info.Mode().IsRegular():
		return fault.New("%s is not an ordinary file", path).Try("a file name, such as sample.mbox")
	case !force:
		return fault.New("%s already exists", path).Try("--force to overwrite it, or another path")
	}
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = atomicfile.Write(path, sample.Mailbox)
	}
	if err != nil {
		return fault.New("cannot write %s: %w", path, fault.Bare(err)).Try("a path in a folder that you can write to")
	}
	return nil
}
