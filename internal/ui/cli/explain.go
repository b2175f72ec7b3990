package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
	"openloops/signals"
)

func (a *app) explainCommand() *cobra.Command {
	var (
		flags    mailFlags
		selector scan.Selector
	)
	cmd := &cobra.Command{
		Use:   "explain INPUT... (--message ID | --subject TEXT)",
		Short: "Show why a thread is listed, or why it is not",
		Long: `Explain prints a thread as scan sees it: each message's own text and role, the
scored sentences, the rule that decided, and how each loop was weighed. It reads
the inputs twice and writes nothing. Give it the settings that you give scan.`,
		Example: `  openloops explain sample.mbox --subject "invoice 2041" --as-of 2026-02-01
  openloops explain takeout.zip --message "<quote-1@example.com>"`,
		Args: needInputs,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			return a.explain(cmd.Context(), inputs, &flags, selector)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&selector.MessageID, "message", "", "a loop's `ID`, or the Message-ID of any message in the thread")
	cmd.Flags().StringVar(&selector.Subject, "subject", "", "`text` in the subject, in any letter case")
	return cmd
}

func (a *app) explain(ctx context.Context, inputs []string, flags *mailFlags, selector scan.Selector) error {
	if (selector.MessageID == "") == (selector.Subject == "") {
		return fault.New("give one of --message and --subject").Try(`--subject "a few words of it"`)
	}
	if slices.ContainsFunc(inputs, isPipe) {
		return fault.New("explain reads its input twice, which a pipe does not allow").Try("save the export to a file first")
	}
	s, err := a.prepare(ctx, inputs, flags)
	if err != nil {
		return err
	}
	e, err := s.Explain(ctx, selector)
	if err != nil {
		return err
	}
	if len(e.Threads)+len(e.Uncounted) == 0 {
		return fault.New("no message matches %q", selector.MessageID+selector.Subject).
			Try("--subject with fewer words, or `openloops doctor` to see whether that mail is in the export")
	}
	for _, thread := range e.Threads {
		a.printThread(thread)
	}
	for _, m := range e.Uncounted {
		a.linef("Not counted (rule 2): %s %q is %s. It is in %s.", m.ID, m.Subject, m.Why, m.Place)
	}
	if e.Omitted > 0 {
		a.linef("%d earlier threads match too; use more of the subject, or --message.", e.Omitted)
	}
	return nil
}

func isPipe(input string) bool {
	info, err := os.Stat(input)
	return input == "-" || (err == nil && info.Mode()&os.ModeNamedPipe != 0)
}

func (a *app) printThread(thread scan.ExplainedThread) {
	a.zone = ledger.Zone(thread.Report.Configuration.Timezone)
	a.linef("Thread: %s", thread.Messages[0].Message.Subject)
	for _, verdict := range a.verdicts(thread.Report) {
		a.linef("  %s", verdict)
	}
	for i, explained := range thread.Messages {
		m := explained.Message
		a.printf("\n")
		a.linef("%d. %s  %s to %s  [%s]", i+1, m.At().In(a.zone).Format("2006-01-02 15:04 MST"), names(m.From), names(m.Recipients()...), explained.Role)
		a.linef("   %s in %s", m.ID, explained.Place)
		a.printReading(m.Subject, &explained.Reading, thread.Report.Configuration.RequestThreshold)
		for _, finding := range explained.Findings.Sentences() {
			a.linef("   => %s", finding)
		}
		for _, verdict := range explained.Verdicts {
			a.printWeighing(verdict)
		}
	}
	a.printf("\n")
}

func (a *app) printReading(subject string, r *signals.Reading, threshold int) {
	if r.Automation != signals.Human {
		a.linef("   automated: %s", r.Evidence)
		return
	}
	a.linef("   own text:")
	for line := range strings.Lines(r.Text) {
		a.linef("   | %s", strings.TrimSpace(line))
	}
	for _, sentence := range slices.Concat(r.Requests, r.Dismissed) {
		text, verdict := r.Text, "not a request"
		if sentence.InSubject {
			text = subject
		}
		if sentence.Score >= threshold {
			verdict = "a request"
		}
		a.linef("   score %d, %s: %s", sentence.Score, verdict, text[sentence.Span.Start:sentence.Span.End])
		for _, reason := range sentence.Reasons {
			a.linef("     %+d %s %q", reason.Points, reason.Code, text[reason.Span.Start:reason.Span.End])
		}
		if len(sentence.Addressees) > 0 {
			a.linef("     addressed to %s", strings.Join(sentence.Addressees, ", "))
		}
		if deadline := sentence.Deadline; !deadline.At.IsZero() {
			a.linef("     deadline %s, from %q (rule 18)", deadline.At.Format(time.RFC3339), deadline.Words)
		}
	}
	for _, promise := range r.Promises {
		a.linef("   may promise: %s", r.Text[promise.Span.Start:promise.Span.End])
	}
	if !r.Promise.At.IsZero() {
		a.linef("   promises %s, from %q (rule 18)", r.Promise.At.Format(time.RFC3339), r.Promise.Words)
	}
}

// verdicts say what a scan does with the one thread of r.
func (a *app) verdicts(r *ledger.Report) []string {
	var lines []string
	for loop := range ledger.All(r) {
		switch side := ledger.SideOf(loop); {
		case loop.Status == ledger.Recent:
			lines = append(lines, fmt.Sprintf("Not listed yet: %s, but too recent until %s (%s).", side, loop.ListedFrom.Format(time.RFC3339), loop.LoopID))
		case ledger.LeftOut(r, loop):
			lines = append(lines, fmt.Sprintf("Not listed: %s, but only a maybe, which --only-likely leaves out (%s).", side, loop.LoopID))
		case loop.Status == ledger.LooksKept:
			lines = append(lines, fmt.Sprintf("Waiting for you to confirm: %s, and looks kept (%s).", side, loop.LoopID))
		case ledger.Dismissed(loop.Status):
			lines = append(lines, fmt.Sprintf("Not listed: %s, but %s in the state file (%s).", side, loop.Status, loop.LoopID))
		default:
			lines = append(lines, fmt.Sprintf("Listed: %s, %s, due %s (%s); %s.", side, loop.Status, a.dueDay(loop), loop.LoopID, loop.Certainty))
		}
		for _, remark := range a.remarks(loop) {
			lines = append(lines, "  "+remark.Text)
		}
	}
	switch s := r.Summary; {
	case s.Promises.Kept > 0:
		lines = append(lines, "Not listed: a promise was kept.")
	case s.TooOldCount+s.OwedTooOldCount+s.Promises.TooOld > 0:
		lines = append(lines, "Not listed: a loop is open, but older than --max-age.")
	case lines == nil && r.Configuration.Direction != ledger.Both:
		lines = append(lines, fmt.Sprintf("Not listed: nothing is open in --direction %s.", r.Configuration.Direction))
	case lines == nil:
		lines = append(lines, "Not listed: nothing is open.")
	}
	return lines
}

func names(people ...*mailbox.Person) string {
	const most = 4
	var list []string
	for _, who := range people[:min(len(people), most)] {
		if who.Mine {
			list = append(list, "you")
		} else {
			list = append(list, who.Handle)
		}
	}
	if len(people) > most {
		list = append(list, fmt.Sprintf("%d more", len(people)-most))
	}
	if len(list) == 0 {
		return "nobody"
	}
	return strings.Join(list, ", ")
}
