package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/base/shell"
	"openloops/internal/data/home"
	"openloops/internal/data/store"
	"openloops/internal/outside/review"
)

type reviewFlags struct {
	updateFlags
	url, model, consent string
	export, answers     string
	limits              review.Limits
	timeout             time.Duration
	dryRun, forgetAll   bool
}

func (a *app) reviewCommand() *cobra.Command {
	var f reviewFlags
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Let a model of your choosing say which of the home's loops are really open",
		Long: `Review shows a model each loop with a few later messages, in rank order. A verdict moves
a loop between likely and maybe until new mail bears on it. It never closes one, and
your own decisions win. No other command calls a model. A key is taken from
$` + review.KeyVariable + `. With no server, use --export and --import.`,
		Example: `  openloops review --dry-run --max-loops 3
  openloops review --url http://localhost:11434/v1 --model qwen3
  openloops review --export prompts.jsonl
  openloops review --import answers.jsonl --model my-assistant`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.review(cmd.Context(), &f) },
	}
	f.adopt(cmd, "home", "store", "state", "output", "as-of")
	flags := cmd.Flags()
	flags.Lookup("as-of").Usage = "read the mail as of this date or time (default: the last update's --as-of, else now)"
	flags.StringVar(&f.url, "url", "", "the `address` of an OpenAI-compatible chat API")
	flags.StringVar(&f.model, "model", "", "the `name` of the model, which is shown with its verdicts")
	flags.StringVar(&f.consent, "consent", "", "agree, for good, to send mail to this `host`, which is not this machine")
	flags.IntVar(&f.limits.Loops, "max-loops", 500, "ask about at most this `number` of loops")
	flags.IntVar(&f.limits.Characters, "max-chars", 1_500_000, "send at most this `number` of characters")
	flags.DurationVar(&f.timeout, "timeout", 2*time.Minute, "how long to wait for one answer")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print the prompts, and send nothing")
	flags.StringVar(&f.export, "export", "", "write the prompts to this `file` as JSON lines, or to - for standard output")
	flags.StringVar(&f.answers, "import", "", "read answers from this `file` of JSON lines with loop_id and answer, or from -")
	flags.BoolVar(&f.forgetAll, "forget", false, "drop every verdict")
	cmd.MarkFlagsMutuallyExclusive("url", "export", "import", "forget")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "export", "import", "forget")
	return cmd
}

// adopt gives a command only the named flags of an update. The others are as the home remembers them.
func (f *updateFlags) adopt(cmd *cobra.Command, names ...string) {
	f.register(new(cobra.Command))
	for _, name := range names {
		cmd.Flags().AddFlag(f.set.Lookup(name))
	}
}

func (a *app) review(ctx context.Context, f *reviewFlags) error {
	switch {
	case f.limits.Loops < 1 || f.limits.Characters < 1 || f.timeout <= 0:
		return fault.New("--max-loops, --max-chars and --timeout must be above zero").Try("leaving them out")
	case f.forgetAll:
		err := a.withStore(ctx, &f.updateFlags, func(_ home.Home, s *store.Store) error { return review.Forget(ctx, s) })
		return a.showVerdicts(ctx, f, err)
	case f.answers != "":
		return a.importAnswers(ctx, f)
	case f.export != "":
		return a.exportPrompts(ctx, f)
	case f.dryRun:
		return a.printPrompts(ctx, f)
	case f.url == "":
		return fault.New("no model was named, and there is no default").Try("--url ADDRESS --model NAME, or --export FILE for an assistant; --dry-run shows what they would get")
	}
	return a.askServer(ctx, f)
}

func (a *app) printPrompts(ctx context.Context, f *reviewFlags) error {
	return a.withQuestions(ctx, &f.updateFlags, f.limits, func(_ *review.Docket, questions []*review.Question, left int) error {
		for _, q := range questions {
			a.printf("--- %s\n%s\n\n", q.LoopID, q.Prompt) // its mail has been made safe, and quoted
		}
		a.printCount("Nothing was sent. Would ask about", questions, left)
		return nil
	})
}

func (a *app) printCount(did string, questions []*review.Question, left int) {
	loops := fmt.Sprintf("%d loops", len(questions))
	if len(questions) == 1 {
		loops = "1 loop"
	}
	a.notef("%s %s, in %d characters. Left for another run: %d.", did, loops, review.Size(questions...), left)
}

func (a *app) askServer(ctx context.Context, f *reviewFlags) error {
	server, err := review.NewServer(f.url)
	if err != nil {
		return err
	}
	if server.Model, server.Key, server.Timeout = f.model, strings.TrimSpace(os.Getenv(review.KeyVariable)), f.timeout; f.model == "" {
		return fault.New("no --model given").Try("the name that the server knows it by")
	}
	if err := f.needConsent(server); err != nil {
		return err
	}
	answered, kept := 0, 0
	err = a.withQuestions(ctx, &f.updateFlags, f.limits, func(d *review.Docket, questions []*review.Question, left int) error {
		a.printCount("Asking "+f.model+" at "+server.Host()+" about", questions, left)
		return d.Ask(ctx, server, questions, func(dropped ...review.Dropped) {
			a.noteDropped(dropped)
			kept += 1 - len(dropped)
			if answered++; answered%10 == 0 || answered == len(questions) {
				a.notef("Asked about %d of %d.", answered, len(questions))
			}
		})
	})
	if kept == 0 && err != nil {
		return err
	}
	return errors.Join(err, a.showVerdicts(context.WithoutCancel(ctx), f, nil))
}

// needConsent fails unless the server is this machine, or the owner has agreed to it.
func (f *reviewFlags) needConsent(server *review.Server) error {
	h, err := home.Find(f.dir)
	switch {
	case err != nil || server.IsLocal() || h.HasConsent(server.Host()):
		return err
	case !h.Exists():
		return f.empty(h)
	case strings.EqualFold(f.consent, server.Host()):
		return h.Consent(server.Host())
	}
	return fault.New("%s is not this machine, and review would send it parts of your mail; nothing was sent", server.Host()).
		Try("--dry-run to read all that it would get, and then --consent %s to agree, once", shell.Quote(server.Host()))
}

func (a *app) noteDropped(dropped []review.Dropped) {
	for _, d := range dropped {
		a.notef("note: no verdict on %.80s: %s", d.LoopID, d.Why)
	}
}

// showVerdicts writes the report again, unless there has been an error.
func (a *app) showVerdicts(ctx context.Context, f *reviewFlags, err error) error {
	if err != nil {
		return err
	}
	r, err := a.republish(ctx, &f.updateFlags)
	if err == nil {
		a.printSummary(r, f.outputDir())
	}
	return err
}

func (f *reviewFlags) modelName() string { return cmp.Or(f.model, review.Unnamed) }
