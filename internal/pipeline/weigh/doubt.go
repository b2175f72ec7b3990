package weigh

import (
	"slices"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
)

// Doubt is a reason to think that a loop is not really open. Package ledger says
// which evidence each code has.
type Doubt struct {
	Code    ledger.DoubtCode
	Words   string
	Count   int
	Message *mailbox.Message
}

// doubts names what counts most against a loop, at least one thing and at most two.
func (v *Verdict) doubts(open float64) (doubts []Doubt) {
	const fairlySure = 0.6
	unreal, settled := v.unreal(), v.matter.settled()
	if v.Real < fairlySure || v.Real < open || settled == nil {
		doubts = append(doubts, unreal)
	}
	if settled != nil && (open < fairlySure || doubts == nil) {
		doubts = append(doubts, *settled)
	}
	if open < v.Real {
		slices.Reverse(doubts)
	}
	return doubts
}

// unreal is the kind of sign that takes the most off the chance that somebody is waiting.
func (v *Verdict) unreal() Doubt {
	const telling = -0.5 // log-odds
	t, against := v.matter, map[ledger.DoubtCode]float64{}
	for i, term := range v.Terms(Real) {
		against[realSigns[i].doubt] += term.Value * term.Weight
	}
	doubt, most := Doubt{Code: ledger.WeakWording, Words: t.sentence.Sentence}, telling
	for _, code := range ledger.DoubtCodes {
		if against[code] < most && t.shows(code) {
			doubt.Code, most = code, against[code]
		}
	}
	switch doubt.Code {
	case ledger.Crowd:
		doubt.Count = max(len(t.message.Recipients()), t.alike()+1)
	case ledger.Stranger:
		doubt.Count = t.with.from
	}
	return doubt
}

// shows keeps a doubt from being named where its plain meaning is false.
func (t *matter) shows(code ledger.DoubtCode) bool {
	switch code {
	case ledger.WeakWording:
		return false // it is what is left
	case ledger.Stranger:
		return !t.mine() && t.with.to == 0
	case ledger.Automated:
		return !t.mine()
	case ledger.SomeoneElse:
		return !t.mine() && len(t.message.Recipients()) > 1
	case ledger.Lapsed:
		return t.days > shortLife
	case ledger.Errand:
		return t.loop.Kind == ledger.Request
	}
	return true
}

// settled is the doubt that the later mail raises, if there is any.
func (t *matter) settled() *Doubt {
	l := t.best
	switch {
	case l == nil:
		return nil
	case l.quotesLost:
		return &Doubt{Code: ledger.AnswerQuoted, Message: l.Message}
	case l.quoteDepth > 0 || l.step != nil || l.shared > 0.5 || t.firstContact == nil:
		return &Doubt{Code: ledger.AnsweredElsewhere, Words: l.sharedWords(), Message: l.Message}
	}
	return &Doubt{Code: ledger.InTouchSince, Count: t.fromDebtor + t.fromCreditor, Message: t.firstContact}
}
