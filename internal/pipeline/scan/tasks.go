package scan

import (
	"slices"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
)

// noteAnswers lists the tasks whose requests a thread has settled. Only a scan can
// tell a loop that was answered from one that was left out, or whose mail has gone.
func (b *builder) noteAnswers(outcome loops.Outcome) {
	if !b.decisions.HasLinks() {
		return
	}
	open := map[int]bool{}
	for _, loop := range outcome.Loops {
		for _, at := range loop.Positions() {
			open[at] = true
		}
	}
	var noted []ledger.Task
	for at, step := range outcome.Steps {
		if open[at] || step.Role != ledger.RoleRequest && step.Role != ledger.RoleNudge {
			continue
		}
		m, side := step.Message, ledger.Side{Kind: ledger.Request, Direction: ledger.Owed}
		if m.From.Mine {
			side.Direction = ledger.Awaited
		}
		for _, link := range b.decisions.LinksOn(side, reference(b.box, m), m.At()) {
			// A counter-question is an answer too.
			later := outcome.Steps[at+1:]
			answer := slices.IndexFunc(later, func(s loops.Step) bool {
				return s.Role == ledger.RoleAnswer || s.Role == ledger.RoleWithdrawal || s.Role == ledger.RoleRequest && s.Message.From.Mine != m.From.Mine
			})
			if answer >= 0 && !slices.Contains(noted, link.Task) {
				evidence := ledger.Evidence{Event: b.event(later[answer]), Subject: later[answer].Message.Subject}
				noted = append(noted, link.Task)
				b.report.AnsweredTasks = append(b.report.AnsweredTasks, ledger.AnsweredTask{Task: link.Task, LoopID: link.LoopID, Answer: evidence})
			}
		}
	}
}
