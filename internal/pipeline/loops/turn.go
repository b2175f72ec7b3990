package loops

import (
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// reply applies rules 12 to 14 and 17 to a message from the side that was asked,
// and reports whether it settles the strand.
func (d *decider) reply(s *strand, m *mailbox.Message, asksAnother bool) bool {
	stance := m.Said.Stance
	if stance == 0 && !d.rules.AnyReplySettles {
		d.note(ledger.RoleRemark, saysNothing)
		return false
	}
	if asksAnother && int(m.Said.AsksThroughout) >= d.rules.RequestThreshold {
		// "Kim, please send Sam the deck" hands a request on, which at most consents to it.
		stance = stance&^signals.Substantive | signals.Holding | signals.Assenting
	}
	switch {
	case stance&signals.Unreadable != 0:
		d.note(ledger.RoleUnreadable, isUnreadable)
		s.record(d.at, ledger.RoleUnreadable, nil)
	case d.rules.AnyReplySettles || signals.Settles(stance, s.kind):
		d.note(ledger.RoleAnswer, settles)
		return true
	default:
		d.note(ledger.RoleHolding, holds)
		s.record(d.at, ledger.RoleHolding, nil)
	}
	return false
}

// ask applies rule 15 to the sender's own strand, if there is one, or else starts
// one for a request. With no request, hindrance says why there is none.
func (d *decider) ask(open *strands, own *strand, request *record.Request, hindrance Findings) {
	m := d.thread[d.at]
	if own != nil && m.Said.Stance&signals.Withdrawing != 0 && (own.roll == nil || own.roll.excuse(m)) {
		own.ended, own = true, nil
		d.note(ledger.RoleWithdrawal, withdraws)
	}
	role, found := ledger.RoleRequest, keepsOpen
	switch {
	case own == nil && request == nil:
		d.note(ledger.RoleRemark, hindrance)
		return
	case own == nil:
		if open.latest() == nil {
			found = opens
		}
		own = open.start()
		own.roll = d.rollOf(m, request)
	case m.Said.Stance&signals.Nudging != 0:
		role = ledger.RoleNudge
	case request == nil:
		role = ledger.RoleRemark
	}
	d.note(ledger.RoleRemark, found)
	d.enter(open, own, role, request)
	d.assent(own, m)
}

// assent applies rule 29 to the reactions to a message of the asker's.
func (d *decider) assent(s *strand, m *mailbox.Message) {
	for _, p := range m.Assents() {
		if p.Mine == m.From.Mine || !p.Mine && !s.asked.has(p) {
			continue
		}
		s.entries[len(s.entries)-1].assented = true
		d.note(ledger.RoleRemark, assented)
		if (d.rules.AnyReplySettles || signals.Settles(signals.Holding|signals.Assenting, s.kind)) && (s.roll == nil || s.roll.tick(p)) {
			s.ended = true
			d.note(ledger.RoleRemark, settles)
		}
	}
}

// enter puts the message at hand on its sender's strand.
func (d *decider) enter(open *strands, own *strand, role ledger.Role, request *record.Request) {
	m := d.thread[d.at]
	d.note(role, 0)
	d.Steps[d.at].Request = request
	own.record(d.at, role, request)
	own.widen(m, request)
	if !m.From.Mine {
		open.file(own, m.From)
		open.file(own, m.ReplyTo()...)
	} else if request != nil {
		open.file(own, m.Recipients()...)
	}
}
