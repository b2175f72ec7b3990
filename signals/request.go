package signals

import (
	"slices"
	"time"

	"openloops/signals/internal/deadline"
)

// maxRequests is how many scored sentences of one message are kept.
const maxRequests = 24

// request scores the sentence. Each code counts once, with its best find.
func (s *sentence) request(inSubject bool) Request {
	r := Request{Span: s.span(), InSubject: inSubject}
	for i := range s.finds {
		if f := &s.finds[i]; f.is(roleAsk) && (inSubject || f.code != codeSubject) {
			r.credit(Reason{f.code, f.points, s.spanOf(f)})
			r.Kind |= f.kind
			r.wantsReply = r.wantsReply || !f.role.has(roleInstruction)
		}
	}
	if r.Score == 0 {
		return r
	}
	for i := range s.finds {
		if f := &s.finds[i]; f.is(roleBoost) {
			r.credit(Reason{f.code, f.points, s.spanOf(f)})
		}
	}
	r.Kind = s.kind(r.Kind)
	return r
}

// kind picks one of the kinds that the asks give. "Can you send it?" has the
// form of a yes-or-no question, and yet wants the thing.
func (s *sentence) kind(given Kind) Kind {
	if f := s.first(roleKind); f != nil {
		return f.kind
	}
	if given&Delivery != 0 {
		return Delivery
	}
	return Consent
}

// dismissal explains a sentence whose asks were all cancelled.
func (s *sentence) dismissal() (Request, bool) {
	r := Request{Span: s.span()}
	var exception *find
	for i := range s.finds {
		if f := &s.finds[i]; f.role.has(roleAsk) && f.cancelledBy != nil && f.code != codeSubject {
			r.credit(Reason{f.code, f.points, s.spanOf(f)})
			exception = f.cancelledBy
		}
	}
	if exception == nil {
		return r, false
	}
	return r.dismissed(exception.code, s.spanOf(exception)), true
}

// credit adds a reason, unless one with its code is worth as much.
func (r *Request) credit(reason Reason) {
	switch i := r.reason(reason.Code); {
	case i < 0:
		if r.Reasons == nil {
			r.Reasons = make([]Reason, 0, 4)
		}
		r.Reasons = append(r.Reasons, reason)
		r.Score += reason.Points
	case r.Reasons[i].Points < reason.Points:
		r.Score += reason.Points - r.Reasons[i].Points
		r.Reasons[i] = reason
	}
}

// reason returns the index of the reason with a code, or -1.
func (r *Request) reason(code string) int {
	return slices.IndexFunc(r.Reasons, func(reason Reason) bool { return reason.Code == code })
}

func (r *Request) has(code string) bool { return r.reason(code) >= 0 }

// only reports whether every reason has one of the codes.
func (r *Request) only(codes ...string) bool {
	return !slices.ContainsFunc(r.Reasons, func(reason Reason) bool { return !slices.Contains(codes, reason.Code) })
}

func (r *Request) isClear() bool { return r.Score >= DefaultThreshold }

func (r Request) dismissed(code string, because Span) Request {
	r.Reasons = append(r.Reasons, Reason{code, -r.Score, because})
	r.Score = 0
	return r
}

// findDeadline gives a request that has none the deadline stated in a span of text.
func (r *Request) findDeadline(text string, in Span, sent time.Time) {
	if !r.Deadline.At.IsZero() || sent.IsZero() {
		return
	}
	if m, ok := deadline.Find(in.in(text), sent); ok {
		words := Span{in.Start + m.Start, in.Start + m.End}
		r.Deadline = Deadline{m.At, words.in(text)}
		if r.isClear() { // a date makes a request urgent, and does not make one
			r.credit(Reason{codeDeadline, 1, words})
		}
	}
}

// keep appends a request, and past the limit drops the latest of the weakest.
func keep(requests []Request, r Request) []Request {
	if requests = append(requests, r); len(requests) <= maxRequests {
		return requests
	}
	weakest := 0
	for i := range requests {
		if requests[i].Score <= requests[weakest].Score {
			weakest = i
		}
	}
	return slices.Delete(requests, weakest, weakest+1)
}
