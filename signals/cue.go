package signals

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"openloops/internal/model"
	"openloops/signals/internal/grammar"
	"openloops/signals/internal/wording"
)

// A cue is what the patterns under one label mean. The top of en.txt describes the labels.
type cue struct {
	role role
	// cancels is the roles that an exception cancels.
	cancels role
	// code is the reason that an ask, a boost or an exception gives.
	code   string
	points int
	kind   Kind
	// feature is the cue as the model knows it.
	feature fact
}

// A role is one bit, so that the roles in a sentence or a message are one value.
type role uint32

const (
	roleAsk role = 1 << iota
	roleInstruction
	roleNotice
	roleBoost
	roleKind
	roleExcept
	roleWaiver
	roleSelfAnswer
	roleWhy
	roleBecause
	roleDue
	roleName
	roleRecipient
	roleEveryone
	roleAnswer
	roleYes
	roleAssent
	roleSocial
	roleDefer
	rolePromise
	roleWithdraw
	roleSignOff
	roleHint
	roleStatement
	// roleNudge has no label: it goes with every follow-up that scores.
	roleNudge
)

// The dependent roles only qualify others, and are looked for where one of those is found.
const (
	rolesDependent = roleExcept | roleBoost | roleKind | roleWhy | roleStatement
	rolesQualified = roleAsk | roleAnswer | roleDefer | rolePromise | roleWithdraw
)

// has reports whether any of the other roles is among r.
func (r role) has(other role) bool { return r&other != 0 }

var roleNames = map[string]role{
	"ask": roleAsk, "instruction": roleAsk | roleInstruction, "notice": roleNotice,
	"boost": roleBoost, "kind": roleKind, "except": roleExcept, "waiver": roleWaiver,
	"self-answer": roleSelfAnswer, "why": roleWhy, "because": roleBecause, "due": roleDue,
	"name": roleName, "recipient": roleRecipient,
	"everyone": roleEveryone, "answer": roleAnswer, "yes": roleYes, "assent": roleAssent, "social": roleSocial,
	"defer": roleDefer, "promise": rolePromise, "withdraw": roleWithdraw, "sign-off": roleSignOff, "hint": roleHint,
	"statement": roleStatement,
}

var kindNames = map[string]Kind{"consent": Consent, "delivery": Delivery, "timing": Timing, "receipt": Receipt}

// The reason codes that the code itself gives or looks for.
const (
	codeQuestionMark = "question_mark"
	codeQuestionForm = "question_form"
	codeImperative   = "imperative"
	codeDeadline     = "deadline_language"
	codeDecision     = "decision_or_review"
	codeFollowUp     = "follow_up_language"
	codeSubject      = "subject_request"
	codeLearned      = "learned_wording"
	codeUnlike       = "unlike_a_request"
	codeInSignature  = "in_signature"
	codeWaived       = "no_reply_needed"
	codeNotice       = "instruction_in_notice"
	codeSelfAnswered = "self_answered"
)

type rulebook struct {
	grammar *grammar.Grammar
	// cues has an entry for each of the grammar's labels.
	cues []cue
}

var rules = sync.OnceValue(func() *rulebook {
	book, err := compileRules()
	if err != nil {
		panic(err) // the wording is embedded, so any test finds a fault in it
	}
	return book
})

func compileRules() (*rulebook, error) {
	g, err := grammar.Compile(grammar.Source{
		Spellings: wording.Section("spellings"),
		Variants:  wording.Section("character variants"),
		Classes:   wording.Section("classes"),
		Secondary: func(label string) bool { return parseCue(label).role.has(rolesDependent) },
		Rules:     wording.Section("rules"),
	})
	if err != nil {
		return nil, err
	}
	book := &rulebook{grammar: g, cues: make([]cue, len(g.Labels))}
	for i, label := range g.Labels {
		if book.cues[i] = parseCue(label); book.cues[i].role == 0 {
			return nil, fmt.Errorf("label %q: no such role", label)
		}
	}
	return book, nil
}

// parseCue reads a label: a role, then in any order a code, points, a kind and
// the roles that it cancels.
func parseCue(label string) cue {
	name, rest, _ := strings.Cut(label, " ")
	c := cue{role: roleNames[name], feature: factOf(model.CuePrefix + strings.ReplaceAll(label, " ", "_"))}
	for field := range strings.FieldsSeq(rest) {
		switch points, err := strconv.Atoi(field); {
		case err == nil:
			c.points = points
		case kindNames[field] != 0:
			c.kind = kindNames[field]
		case roleNames[field] != 0:
			c.cancels |= roleNames[field]
		default:
			c.code = field
		}
	}
	return c
}
