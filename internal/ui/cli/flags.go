package cli

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/base/when"
)

const defaultStateFile = "openloops-state.json"

func defaultReportDir() string { return cmp.Or(os.Getenv("OPENLOOPS_REPORT"), "openloops-report") }

// statePath is the state file named by --state, or else the home's if that is in use.
func statePath(flag, homes string) string {
	return cmp.Or(flag, os.Getenv("OPENLOOPS_STATE"), homes, defaultStateFile)
}

// isNamed reports whether the owner chose the state file's path, and so may have mistyped it.
func isNamed(stateFlag string) bool { return cmp.Or(stateFlag, os.Getenv("OPENLOOPS_STATE")) != "" }

func (a *app) warnOfNoState(flag string) {
	a.notef("warning: the state file %s does not exist, so none of your decisions apply: check the path, unless you have made none yet", statePath(flag, ""))
}

// parsedFlag is a flag whose text is parsed as it is set.
type parsedFlag[T any] struct {
	target     *T
	text, kind string
	parse      func(string) (T, error)
}

func (f *parsedFlag[T]) String() string { return f.text }
func (f *parsedFlag[T]) Type() string   { return f.kind }

func (f *parsedFlag[T]) Set(text string) (err error) {
	f.text = text
	*f.target, err = f.parse(text)
	return err
}

// durationFlag defines a duration flag; an initial value of "" leaves target zero.
func durationFlag(cmd *cobra.Command, target *time.Duration, name, initial, usage string) {
	*target, _ = when.ParseDuration(initial)
	cmd.Flags().Var(&parsedFlag[time.Duration]{target, initial, "duration", when.ParseDuration}, name, usage)
}

// ageFlag defines a flag for an age past which loops are put away.
func ageFlag(cmd *cobra.Command, target *time.Duration, name, usage string) {
	cmd.Flags().Var(&parsedFlag[time.Duration]{target, "", "duration", when.ParseAge}, name, usage)
}

func timeFlag(cmd *cobra.Command, target *time.Time, name, usage string) {
	cmd.Flags().Var(&parsedFlag[time.Time]{target, "", "time", when.ParseTime}, name, usage)
}

// textFlag defines a flag whose text is checked, and kept in its usual spelling.
func textFlag(cmd *cobra.Command, target *string, name, kind, usage string, parse func(string) (string, error)) {
	cmd.Flags().Var(&parsedFlag[string]{target, "", kind, parse}, name, usage)
}

// choiceFlag defines a flag that takes one of a few words; its default is target's value.
func choiceFlag[T ~string](cmd *cobra.Command, target *T, name, usage string, choices ...T) {
	words := each.Of(choices, func(choice T) string { return string(choice) })
	parse := func(text string) (T, error) {
		if word := strings.ToLower(strings.TrimSpace(text)); slices.Contains(words, word) {
			return T(word), nil
		}
		return "", fault.New("not a choice").Try("--%s %s", name, strings.Join(words, "|"))
	}
	cmd.Flags().Var(&parsedFlag[T]{target, string(*target), strings.Join(words, "|"), parse}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}
