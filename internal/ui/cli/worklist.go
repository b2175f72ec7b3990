package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"openloops/internal/base/fault"
	"openloops/internal/worklist"
)

// worklistFlags are plain strings, checked later, so that each fault gets its own error code.
type worklistFlags struct {
	date, settings, saveSettings string
	columns, statuses            []string
	inspect, failOnFlags         bool
	typed                        worklist.Settings
}

func (a *app) worklistCommand() *cobra.Command {
	var f worklistFlags
	cmd := &cobra.Command{
		Use:   "worklist [FILE]",
		Short: "Put a follow-up spreadsheet in review order",
		Long: `Reads a CSV list with the columns reference, received_at, status, owner,
next_action and due_date, from FILE or standard input. Flags the records that are
malformed, late or incomplete, and prints the queue with the most pressing first.
The list is never changed.

Exits 0 after a review, 2 for bad arguments or input, 1 when reading or writing
fails, and 4 with --fail-on-flags. A failure is one JSON error on standard error.`,
		Example: `  openloops worklist --date 2026-03-02 --format table follow-ups.csv
  openloops worklist --inspect tickets.csv
  openloops worklist --date 2026-03-02 --map reference=Ticket --status-map Open=active \
      --save-settings tickets.json tickets.csv
  openloops worklist --date 2026-03-09 --settings tickets.json tickets.csv
  openloops list --format worklist | openloops worklist --date 2026-03-02`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.worklist(cmd, f, args) },
	}
	f.define(cmd)
	return cmd
}

func (f *worklistFlags) define(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.date, "date", "", "the day of the review, as `YYYY-MM-DD` (required, except with --inspect)")
	flags.StringVar((*string)(&f.typed.Format), "format", "", "print as `json|csv|excel|table`; excel is CSV that Excel opens in any language (default json)")
	flags.StringVar(&f.typed.Separator, "separator", "", "the `character` between cells, or comma, semicolon, tab or pipe (default: detected)")
	flags.StringVar(&f.typed.Encoding, "encoding", "", "the `name` of the encoding, such as gbk or windows-1252 (default: UTF-8 or UTF-16)")
	flags.StringVar(&f.typed.DateOrder, "date-order", "", "read 3/4/2026 as `dmy|mdy` (default: flag it as ambiguous)")
	flags.BoolVar(&f.typed.Strict, "strict", false, "accept only UTF-8, commas, exact headers on the first row and YYYY-MM-DD")
	flags.StringArrayVar(&f.columns, "map", nil, "read a field from another column, as `FIELD=COLUMN` (repeatable)")
	flags.StringArrayVar(&f.statuses, "status-map", nil, "read a value as new, active, waiting or closed, as `VALUE=STATUS` (repeatable)")
	flags.BoolVar(&f.inspect, "inspect", false, "show the separator, columns and mapping instead of a review")
	flags.StringVar(&f.settings, "settings", "", "take the mapping and format from this `file`; other flags override it")
	flags.StringVar(&f.saveSettings, "save-settings", "", "store the mapping and format in this `file`")
	flags.BoolVar(&f.failOnFlags, "fail-on-flags", false, "exit 4 after the review when any record is flagged")
	for name, words := range map[string][]string{
		"format":     {"json", "csv", "excel", "table"},
		"separator":  {"comma", "semicolon", "tab", "pipe"},
		"encoding":   {"utf-8", "utf-16", "gbk", "windows-1252"},
		"date-order": {"dmy", "mdy"},
	} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
	}
}

// resolve lays the flags over the settings file.
func (f *worklistFlags) resolve(cmd *cobra.Command) (saved worklist.Settings, err error) {
	if f.settings != "" {
		if saved, err = worklist.LoadSettings(f.settings); err != nil {
			return saved, err
		}
	}
	if cmd.Flags().Changed("strict") {
		saved.Strict = f.typed.Strict
	}
	if f.typed.Columns, err = worklist.Pairs("--map", f.columns); err != nil {
		return saved, err
	}
	if f.typed.Statuses, err = worklist.Pairs("--status-map", f.statuses); err != nil {
		return saved, err
	}
	return saved.With(f.typed)
}

func (a *app) worklist(cmd *cobra.Command, f worklistFlags, args []string) error {
	if !worklist.IsDate(f.date) && (f.date != "" || !f.inspect) {
		return worklist.Errorf(worklist.InvalidDate, "--date is required and must be a real day as YYYY-MM-DD, such as --date 2026-03-02")
	}
	settings, err := f.resolve(cmd)
	if err != nil {
		return err
	}
	data, err := a.awaitWorklist(cmd.Context(), args)
	if err != nil {
		return err
	}
	output, flagged, err := f.examine(data, settings)
	if err != nil {
		return err
	}
	// Saving comes first, because a failure must leave standard output empty.
	if f.saveSettings != "" {
		if err := settings.Save(f.saveSettings); err != nil {
			return err
		}
	}
	if err := output(a.stdout, settings.Format); err != nil {
		return worklist.Errorf(worklist.InternalError, "cannot write the output: %v", fault.Bare(err))
	}
	if flagged && f.failOnFlags {
		return &exitError{code: exitFlagged}
	}
	return nil
}

// examine inspects or reviews the list, and returns the way to print the outcome.
func (f *worklistFlags) examine(data []byte, s worklist.Settings) (output func(io.Writer, worklist.Format) error, flagged bool, err error) {
	if f.inspect {
		inspection, err := worklist.Inspect(data, s)
		return inspection.Write, false, err
	}
	result, err := worklist.Review(data, f.date, s)
	return result.Write, err == nil && result.Summary.FlaggedRecords > 0, err
}

// awaitWorklist reads the list, and gives up on a silent pipe when interrupted.
func (a *app) awaitWorklist(ctx context.Context, args []string) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = a.readWorklist(args)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, &exitError{code: exitInterrupted}
	}
}

func (a *app) readWorklist(args []string) ([]byte, error) {
	if len(args) == 0 || args[0] == "-" {
		if file, ok := a.stdin.(*os.File); ok && len(args) == 0 && term.IsTerminal(int(file.Fd())) {
			return nil, worklist.Errorf(worklist.MissingInput, "there is no input; name a CSV file, or pipe one in")
		}
		return worklist.ReadAll(a.stdin)
	}
	file, err := os.Open(args[0])
	if errors.Is(err, fs.ErrNotExist) {
		return nil, worklist.Errorf(worklist.MissingInput, "the input file does not exist; check its name")
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return worklist.ReadAll(file)
}

// worklistFailed reports any failure as one JSON error that holds no path.
func (a *app) worklistFailed(err error) int {
	failure := worklistError(err)
	_ = failure.Write(a.stderr)
	if failure.Code == worklist.InternalError {
		return exitInternal
	}
	return exitUsage
}

func worklistError(err error) *worklist.Error {
	if failure, ok := errors.AsType[*worklist.Error](err); ok {
		return failure
	}
	if _, usage := errors.AsType[*fault.Error](err); !usage {
		return worklist.Errorf(worklist.InternalError, "cannot read the input: %v", fault.Bare(err))
	}
	cause := err.Error()
	if strings.ContainsAny(cause, `/\.`) { // the flag parser quotes what was typed
		cause = "an argument is not understood"
	}
	return worklist.Errorf(worklist.InvalidArguments, "%s; see openloops worklist --help", cause)
}
