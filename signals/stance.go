package signals

import (
	"slices"

	"openloops/internal/model"
	"openloops/parser"
	"openloops/signals/internal/deadline"
	"openloops/signals/internal/grammar"
	"openloops/signals/internal/owntext"
)

// Answers cannot be listed, but the ways of not answering can. So a reply is
// weighed by its content: the words that no thanks, excuse or promise accounts
// for. These are in half words, and a Chinese character is one.
const (
	wordWeight = 2
	// maxHolding is the most content in any holding reply.
	maxHolding = 45 * wordWeight
	// minTelling is the content from which a cut-off reply can be judged.
	minTelling = 12 * wordWeight
)

// rolesAccounted are the cues whose words are not content.
const rolesAccounted = roleSocial | roleAssent | roleYes | roleDefer | rolePromise | roleEveryone | roleSignOff

// A reply gathers what a message does to an earlier request (rules 12 to 17).
type reply struct {
	roles role
	// content is all of it, and excuse the part before the first promise or deferral.
	content, excuse int
	// A long excuse is an answer. How long is too long depends on how plainly the
	// reply stalls, and on whether it apologises.
	stalling, apology int
	// asks is set by any request, and asksBack by one that does more than chase.
	asks, asksBack bool
	// withdrawsAll is set by "Never mind." and not by "Never mind the first file",
	// and replaces when the first request comes after that.
	withdrawsAll, replaces bool
	// promises are the first sentences that put something off.
	promises [3]Span
	promised int
	// odds are the model's, from the sentences above the sign-off.
	odds model.Odds
}

func (r *reply) listen(s *sentence, request *Request, odds model.Odds, m *parser.Message) {
	roles := s.roles
	followUp := request.reason(codeFollowUp)
	if followUp >= 0 {
		roles |= roleNudge
	}
	switch {
	case request.isClear():
		roles &^= roleSignOff
		r.replaces = r.replaces || !r.asks && r.withdrawsAll && r.odds[model.Withdraws] > oddsToReplace
		r.asks = true
		r.asksBack = r.asksBack || followUp < 0 || request.Reasons[followUp].Points < DefaultThreshold
	case !r.roles.has(roleSignOff):
		r.weigh(s, m)
		if f := s.first(roleWithdraw); f != nil && (f.To == len(s.Tokens) || s.Tokens[f.To].IsMark() || s.Tokens[f.To-1].IsMark()) {
			r.withdrawsAll = true
		}
	}
	if !r.roles.has(roleSignOff) {
		r.odds.Add(&odds)
		s.noteReply()
	}
	if roles.has(roleDefer|rolePromise) && r.promised < len(r.promises) {
		r.promises[r.promised] = s.span()
		r.promised++
	}
	if r.roles&^(roleName|roleRecipient|roleEveryone) == 0 && r.content == 0 {
		roles &^= roleSignOff // "Cheers" can open a message too
	}
	r.roles |= roles
}

// weigh adds a sentence that asks nothing.
func (r *reply) weigh(s *sentence, m *parser.Message) {
	if r.content > maxHolding {
		return
	}
	if len(s.Tokens) <= 4 && r.content == 0 && isSignature(s, m) {
		return
	}
	for i := range s.finds {
		if f := &s.finds[i]; f.is(roleDefer | rolePromise) {
			r.stalling = max(r.stalling, f.points*wordWeight)
		} else if f.is(roleSocial) {
			r.apology = max(r.apology, f.points*wordWeight)
		}
	}
	r.count(s)
}

func (r *reply) count(s *sentence) {
	putsOff := s.first(roleDefer | rolePromise)
	isAllContent := !s.roles.has(rolesAccounted) && len(s.recipients) == 0
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if t.IsMark() || t.IsLeadIn() || !isAllContent && s.accountsFor(i) {
			continue
		}
		weight := wordWeight
		if t.IsHan() {
			weight = 1
		}
		r.content += weight
		if r.promised == 0 && (putsOff == nil || i < putsOff.From) {
			r.excuse += weight
		}
	}
}

// isSignature reports whether the sentence is only the name of the sender or a recipient.
func isSignature(s *sentence, m *parser.Message) bool {
	if s.roles.has(rolesAccounted) {
		return false
	}
	name := s.span().in(s.text)
	return Refers(name, m.From) || s.isRecipient(name, m)
}

func (s *sentence) accountsFor(token int) bool {
	here := grammar.Hit{From: token, To: token + 1}
	for i := range s.finds {
		if f := &s.finds[i]; f.is(rolesAccounted) && f.Overlaps(here) {
			return true
		}
	}
	return slices.ContainsFunc(s.recipients, here.Overlaps)
}

// isEmpty reports whether the text holds nothing but courtesies.
func (r *reply) isEmpty() bool { return r.content == 0 && !r.roles.has(roleAnswer) }

func (r *reply) stance(s *sentence, m *parser.Message, own owntext.Result) (stance Stance, promise Deadline) {
	holds, withdraws := r.verdict(s, m, own)
	switch {
	case m.Body == parser.Encrypted, m.Body == parser.CutOff && !r.isTelling(own):
		return Unreadable, promise
	case holds:
		promise = r.promise(own.Text, m)
		stance = Holding | r.commitment(promise)
	default:
		stance = Substantive
	}
	if r.roles.has(roleNudge) {
		stance |= Nudging
	}
	if withdraws && !r.asks || r.replaces && stance&Nudging == 0 {
		stance |= Withdrawing
	}
	return stance, promise
}

// verdict leaves the plain cases to the grammar: nothing but courtesies, a long
// letter, a file, an answer that puts nothing off. For the rest, what the grammar says is one thing that the model weighs.
func (r *reply) verdict(s *sentence, m *parser.Message, own owntext.Result) (holds, withdraws bool) {
	holds, withdraws = r.holds(m, own), r.roles.has(roleWithdraw)
	features := r.facts(s, holds)
	if r.content == 0 && !r.asks || r.content > maxHolding {
		return holds, withdraws
	}
	r.odds.Add(new(s.model.Sum(features...)))
	plainlyAnswers := (r.roles.has(roleAnswer) || r.asksBack && r.content == 0 && !r.roles.has(roleNudge)) && !r.roles.has(roleDefer|rolePromise)
	if m.Attachments == 0 && !plainlyAnswers {
		holds = r.odds[model.Holds] > 0
	}
	return holds, r.odds[model.Withdraws] > 0
}

// isTelling reports whether enough of a cut-off message is left to judge it.
func (r *reply) isTelling(own owntext.Result) bool {
	return r.roles.has(roleAnswer|roleYes|roleWithdraw) || r.content >= minTelling || own.Quoted && own.Text != ""
}

// holds reports whether the message leaves a request unanswered (rule 14).
func (r *reply) holds(m *parser.Message, own owntext.Result) bool {
	switch {
	case r.roles.has(roleAnswer), r.content > maxHolding:
		return false
	case r.roles.has(roleDefer):
		return r.excuse <= r.stalling+r.apology
	case own.Forward && r.content == 0 && !r.asksBack && m.Attachments == 0:
		return true
	case m.Attachments > 0:
		return false
	case r.roles.has(rolePromise):
		return r.excuse <= r.stalling+r.apology
	}
	return r.content == 0 && !r.asksBack && !r.roles.has(roleYes|roleWithdraw) && r.roles.has(roleSocial|roleAssent|roleNudge)
}

// commitment is what a holding reply agrees to. "OK, I'll check" agrees to nothing yet.
func (r *reply) commitment(promise Deadline) (stance Stance) {
	defers := r.roles.has(roleDefer)
	if r.roles.has(roleYes) || !defers && r.roles.has(roleAssent|rolePromise) {
		stance |= Assenting
	}
	if !defers && !promise.At.IsZero() {
		stance |= Scheduling
	}
	return stance
}

// promise returns the latest date that the reply gives.
func (r *reply) promise(text string, m *parser.Message) (latest Deadline) {
	if m.Date.IsZero() {
		return latest
	}
	for _, span := range r.promises[:r.promised] {
		sentence := span.in(text)
		if found, ok := deadline.FindPromise(sentence, m.Date); ok && found.At.After(latest.At) {
			latest = Deadline{found.At, sentence[found.Start:found.End]}
		}
	}
	return latest
}
