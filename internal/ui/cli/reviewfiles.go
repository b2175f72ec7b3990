package cli

import (
	"bytes"
	"context"
	"io"
	"os"

	"openloops/internal/base/atomicfile"
	"openloops/internal/base/fault"
	"openloops/internal/outside/review"
)

func (a *app) exportPrompts(ctx context.Context, f *reviewFlags) error {
	if f.export != "-" && !isReplaceable(f.export) {
		return fault.New("%s is there already, and holds no prompts of an earlier --export", f.export).Try("another name")
	}
	return a.withQuestions(ctx, &f.updateFlags, f.limits, func(d *review.Docket, questions []*review.Question, left int) error {
		lines, err := review.Lines(questions)
		if err == nil {
			err = d.HandOut(ctx, questions)
		}
		if err != nil {
			return err
		}
		if f.export == "-" {
			a.printf("%s", lines)
		} else if err := atomicfile.Write(f.export, lines); err != nil {
			return fault.New("cannot write %s: %w", f.export, fault.Bare(err)).Try("a file in a folder that you can write to")
		}
		a.printCount("Wrote the prompts for", questions, left)
		a.notef(`Next: have a model answer each prompt, save lines of {"loop_id": ..., "answer": ...}, and run %s`, f.command("review", "--import", "FILE"))
		return nil
	})
}

// isReplaceable keeps a slip from replacing an export, or the answers.
func isReplaceable(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()
	head, err := io.ReadAll(io.LimitReader(file, 100))
	return err == nil && (len(head) == 0 || bytes.HasPrefix(head, []byte(`{"loop_id":`)) && bytes.Contains(head, []byte(`","prompt":`)))
}

func (a *app) importAnswers(ctx context.Context, f *reviewFlags) error {
	from := a.stdin
	if f.answers != "-" {
		file, err := os.Open(f.answers)
		if err != nil {
			return fault.New("cannot read %s: %w", f.answers, fault.Bare(err)).Try("check the path")
		}
		defer func() { _ = file.Close() }()
		from = file
	}
	const form = `one line a loop, as {"loop_id": "loop-...", "answer": "the model's reply"}`
	answers, bad, err := review.ReadAnswers(from)
	switch {
	case err != nil:
		return fault.New("cannot read %s: %w", f.answers, fault.Bare(err)).Try(form)
	case len(answers) == 0:
		return fault.New("%s holds no answer", f.answers).Try(form)
	case len(bad) > 0:
		a.notef("warning: lines of %s that are not JSON with loop_id and answer: %d, the first being line %d", f.answers, len(bad), bad[0])
	}
	err = a.withDocket(ctx, &f.updateFlags, func(d *review.Docket) error {
		dropped, err := d.Import(ctx, f.modelName(), answers)
		if a.noteDropped(dropped); err == nil {
			a.printf("Verdicts kept: %d. Dropped: %d.\n", len(answers)-len(dropped), len(dropped))
		}
		return err
	})
	return a.showVerdicts(ctx, f, err)
}
