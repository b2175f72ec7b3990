package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/base/shell"
	"openloops/internal/data/home"
	"openloops/internal/data/state"
	"openloops/internal/data/store"
)

// homeFlags say which home a command works in.
type homeFlags struct {
	dir, server string
	// leavesServer is set when the remembered server is to be forgotten.
	leavesServer bool
}

func (f *homeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dir, "home", "", "the `folder` of your settings, store, decisions and report (default: $OPENLOOPS_HOME, else the system's place)")
	cmd.Flags().StringVar(&f.server, "store", "", "keep the mail in PostgreSQL, at this postgres:// `URL`, which is remembered without its password")
	_ = cmd.MarkFlagDirname("home")
}

// command is a command line to suggest, which works in the same home.
func (f *homeFlags) command(words ...string) string {
	if f.dir != "" {
		words = append(words, "--home", shell.Quote(f.dir))
	}
	return "openloops " + strings.Join(words, " ")
}

// open opens the home's store. A home is made only for mail that is being added, or that a server holds.
func (f *homeFlags) open(ctx context.Context, isAdding bool) (home.Home, *store.Store, error) {
	h, err := home.Find(f.dir)
	switch {
	case err != nil:
		return "", nil, err
	case f.server != "" && !store.IsServer(f.server):
		return "", nil, fault.New("--store is not a postgres:// URL").Try("--store postgres://USER@HOST/DATABASE, or leave it out for a file in the home")
	case !h.Exists() && !isAdding && f.server == "":
		return "", nil, f.empty(h)
	}
	if err := h.Make(); err != nil {
		return "", nil, err
	}
	target := f.server
	if f.leavesServer {
		target = cmp.Or(target, h.StorePath())
	}
	s, err := h.OpenStore(ctx, target)
	return h, s, err
}

func (f *homeFlags) empty(h home.Home) error {
	return fault.New("no mail has been added to the home %s", h).Try("%s", f.command("open", "takeout.zip"))
}

// needMail fails unless the store has a source.
func (f *homeFlags) needMail(ctx context.Context, h home.Home, s *store.Store) error {
	sources, err := s.Sources(ctx)
	switch {
	case err != nil || len(sources) > 0:
		return err
	case f.server != "":
		return fault.New("no mail has been added to the store %s", s).Try("%s", f.command("open", "takeout.zip", "--store", shell.Quote(s.String())))
	}
	return f.empty(h)
}

// updateFlags are scan's, with the home's memory behind them.
type updateFlags struct {
	scanFlags
	homeFlags
	forget    []string
	decisions string
	set       *pflag.FlagSet
	// remembered are the names of the flags that are settings.
	remembered []string
}

func (f *updateFlags) register(cmd *cobra.Command) {
	f.scanFlags.register(cmd)
	f.set = cmd.Flags()
	f.set.VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"as-of", "output", "state", "strict"}, flag.Name) && !strings.HasPrefix(flag.Name, "fail-on-") {
			f.remembered = append(f.remembered, flag.Name)
		}
	})
	f.homeFlags.register(cmd)
	f.set.Lookup("output").Usage = "the `folder` for the report (default: $OPENLOOPS_REPORT, else the home's)"
	f.set.Lookup("state").Usage = "the `file` of your decisions (default: $OPENLOOPS_STATE, else the home's)"
	f.set.StringSliceVar(&f.forget, "forget", nil, "put back the default of this remembered `flag`, such as max-age")
	f.set.StringVar(&f.decisions, "import-state", "", "bring in the decisions of this state `file`, which is only read")
}

// recall sets the flags that the home remembers and this command line leaves out,
// and returns the settings to remember from now on.
func (f *updateFlags) recall(h home.Home) (home.Settings, error) {
	settings, err := h.Settings()
	if err != nil {
		return settings, err
	}
	for _, name := range f.forget {
		if name == "store" {
			settings.Store = ""
		} else if !slices.Contains(f.remembered, name) {
			return settings, fault.New("--forget %s: no such setting", name).Try("one of %s, store", strings.Join(f.remembered, ", "))
		}
	}
	given, overridden := []string{}, slices.Clone(f.forget)
	f.set.Visit(func(flag *pflag.Flag) {
		if slices.Contains(f.remembered, flag.Name) {
			given, overridden = append(given, spell(flag)...), append(overridden, flag.Name)
		}
	})
	for _, old := range settings.Flags {
		name, value, _ := strings.Cut(strings.TrimPrefix(old, "--"), "=")
		switch {
		case slices.Contains(overridden, name):
			continue
		case !slices.Contains(f.remembered, name):
			return settings, h.BadSettings(fmt.Errorf("%q is no setting", old))
		case name != "identity" || os.Getenv("OPENLOOPS_IDENTITY") == "":
			if err := f.set.Set(name, value); err != nil {
				return settings, h.BadSettings(err)
			}
		}
		given = append(given, old)
	}
	slices.Sort(given)
	settings.Flags, settings.Store = given, cmp.Or(f.server, settings.Store)
	f.output, f.homeState = cmp.Or(f.output, os.Getenv("OPENLOOPS_REPORT"), h.ReportDir()), h.StatePath()
	return settings, nil
}

func spell(flag *pflag.Flag) (words []string) {
	values := []string{flag.Value.String()}
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		values = list.GetSlice()
	}
	for _, value := range values {
		words = append(words, "--"+flag.Name+"="+value)
	}
	return words
}

// inHome holds the store's lock, with the settings recalled and remembered, while do runs.
func (a *app) inHome(ctx context.Context, f *updateFlags, isAdding bool, do func(home.Home, *store.Store) error) error {
	f.forget = each.Of(f.forget, func(name string) string { return strings.TrimLeft(name, "-") })
	f.leavesServer = slices.Contains(f.forget, "store")
	h, s, err := f.open(ctx, isAdding)
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }() // all that matters has been committed
	unlock, err := s.Lock(ctx, func() { a.notef("Waiting for another update to finish.") })
	if err != nil {
		return err
	}
	defer unlock()
	settings, err := f.recall(h)
	if err != nil {
		return err
	}
	if _, err := a.job(nil, &f.mailFlags); err != nil { // a slip is not to be remembered
		return err
	}
	if f.server != "" && !isAdding { // nor is a server that would leave the home without its mail
		if err := f.needMail(ctx, h, s); err != nil {
			return err
		}
	}
	if err := h.Remember(settings); err != nil {
		return err
	}
	if err := a.importState(ctx, f); err != nil {
		return err
	}
	return do(h, s)
}

func (a *app) importState(ctx context.Context, f *updateFlags) error {
	if f.decisions == "" {
		if _, err := os.Stat(f.statePath()); err != nil && exists(defaultStateFile) {
			a.notef("note: %s holds decisions that the home lacks; bring them in with --import-state %[1]s", defaultStateFile)
		}
		return nil
	}
	other, err := state.Load(f.decisions)
	if err == nil && !other.Exists() {
		err = fault.New("there is no state file at %s", f.decisions).Try("--import-state with the %s of your earlier scans", defaultStateFile)
	}
	if err != nil {
		return err
	}
	count := 0
	_, _, err = new(state.State).Update(ctx, f.statePath(), a.now(), func(e *state.Edit) error {
		count = e.Adopt(other)
		return nil
	})
	if err == nil {
		a.notef("Decisions brought in from %s: %d.", f.decisions, count)
		f.decisions = "" // a later update by the same process must not undo a reopen
	}
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
