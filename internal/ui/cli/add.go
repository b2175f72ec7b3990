package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/data/history"
	"openloops/internal/data/home"
	"openloops/internal/data/store"
	"openloops/report"
)

func (a *app) addCommand() *cobra.Command {
	var f updateFlags
	cmd := &cobra.Command{
		Use:   "add PATH...",
		Short: "Keep an export's mail in the home",
		Long: `Add stores the mail of each export, which is anything that scan reads from disk. The
export can then be deleted; if it stays and changes, update reads what is new. Adding
one again retries its files that had problems. Scan's flags are remembered for update.`,
		Example: `  openloops add takeout.zip
  openloops add ~/Maildir --identity sam@example.com --import-state openloops-state.json`,
		Args: needInputs,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := addable(args)
			if err != nil {
				return err
			}
			return a.inHome(cmd.Context(), &f, true, func(_ home.Home, s *store.Store) error {
				if err := a.add(cmd.Context(), s, paths); err != nil {
					return err
				}
				a.linef("Next: %s", f.command("update"))
				return nil
			})
		},
	}
	f.register(cmd)
	return cmd
}

// addable makes the paths absolute, and refuses what could not be read again.
func addable(args []string) (paths []string, err error) {
	for _, arg := range args {
		info, err := os.Stat(arg)
		if arg == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return nil, fault.New("cannot add %s: a source is a file or a folder", arg).Try("save it to a file, or read it once with `openloops scan`")
		}
		path, absErr := filepath.Abs(arg)
		if err = errors.Join(fault.Bare(err), absErr); err != nil {
			return nil, fault.New("cannot add %s: %w", arg, err).Try("check the path")
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func (a *app) add(ctx context.Context, s *store.Store, paths []string) error {
	var refused []error
	for _, path := range paths {
		source, err := s.Add(ctx, path)
		if err != nil {
			return err
		}
		read, err := a.refresh(ctx, s, source)
		switch info, statErr := os.Stat(path); {
		case err != nil:
			return err
		case source.Error == "":
			a.linef("Added %s. Messages read: %d.", path, read)
		case !source.ReadAt.IsZero() || statErr == nil && (info.IsDir() || info.Size() == 0): // mail may yet be delivered there
			a.notef("warning: added %s, but read no mail: %s", path, source.Error)
		default:
			if refused = append(refused, fault.New("%s", source.Error).Try("%s", source.Hint)); len(paths) > 1 {
				a.notef("warning: not added: %s", source.Error)
			}
			if err := s.Remove(ctx, source); err != nil {
				return err
			}
		}
	}
	if len(refused) == len(paths) && len(refused) > 0 { // some parts of a Takeout hold no mail
		return refused[0]
	}
	return nil
}

func (a *app) removeCommand() *cobra.Command {
	var f updateFlags
	cmd := &cobra.Command{
		Use:   "remove SOURCE...",
		Short: "Delete a source's mail from the home",
		Long: `Remove deletes all that the store holds of each source, which is named by its path
or its last part, and writes the report again without it. The export itself and
your decisions are left as they are.`,
		Example: "  openloops remove takeout.zip",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			return a.inHome(cmd.Context(), &f, false, func(h home.Home, s *store.Store) error { return a.remove(cmd.Context(), &f, h, s, names) })
		},
	}
	f.register(cmd)
	return cmd
}

func (a *app) remove(ctx context.Context, f *updateFlags, h home.Home, s *store.Store, names []string) error {
	sources, err := s.Sources(ctx)
	if err != nil {
		return err
	}
	unwanted := map[*store.Source]bool{}
	for _, name := range names {
		path, _ := filepath.Abs(name)
		named := slices.DeleteFunc(slices.Clone(sources), func(other *store.Source) bool { return other.Path != path })
		if len(named) == 0 {
			named = slices.DeleteFunc(slices.Clone(sources), func(other *store.Source) bool { return filepath.Base(other.Path) != name })
		}
		if len(named) != 1 {
			return fault.New("%s names %d of the home's sources", name, len(named)).Try("a path that `%s` lists", f.command("sources"))
		}
		unwanted[named[0]] = true
	}
	// The report quotes the mail, so it goes first.
	for _, dir := range []string{h.ReportDir(), f.outputDir()} {
		if err := deleteReport(dir, dir == h.ReportDir()); err != nil {
			return fault.New("cannot delete the report in %s: %w", dir, err).Try("close the programs that have it open")
		}
	}
	for _, source := range sources {
		if unwanted[source] {
			if err := s.Remove(ctx, source); err != nil {
				return err
			}
			a.linef("Removed %s.", source.Path)
		}
	}
	if err := s.Scrub(ctx); err != nil {
		a.notef("warning: the mail is deleted, but the store was not compacted, and its files may hold traces until the next remove: %v", err)
	}
	if len(unwanted) < len(sources) {
		if err := a.update(ctx, f, h, s); err != nil {
			a.notef("warning: there is no report until `%s` works: %v", f.command("update"), err)
		}
	}
	return nil
}

// deleteReport leaves, of a folder that is not the home's own, all that is not a bundle's.
func deleteReport(dir string, isOwn bool) (err error) {
	if isOwn {
		err = os.RemoveAll(dir)
	} else if _, notOne := report.Load(dir); notOne == nil {
		for _, name := range []string{report.HTMLFile, report.CSVFile, report.ICSFile, report.JSONFile, report.ManifestFile} {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name)))
		}
	}
	return errors.Join(err, (*history.Baseline)(nil).Save(dir))
}
