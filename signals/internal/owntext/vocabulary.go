package owntext

import (
	"sync"

	"openloops/signals/internal/phrase"
)

// meaning is the set of wording sections that a phrase is in. The wording
// files say what each section holds.
type meaning uint32

const (
	fromField meaning = 1 << iota
	sentField
	dateField
	toField
	ccField
	subjectField
	otherField
	originalMarker
	forwardMarker
	endMarker
	noise
	attributionStart
	attributionVerb
	mobileFooter
	signOff
	postscript
	answerTag
	dangling
	surname
	nameParticle
	disclaimer
	legalWord
	banner
	apology
	seeBelow
	affiliation
	slogan
	favour
	notName
	ticketLine
	commentVerb
	reporting

	// classification is in the words, where no noise is.
	classification = noise

	anyField = fromField | sentField | dateField | toField | ccField | subjectField | otherField
)

type vocabulary struct {
	openings *phrase.Set[meaning] // looked for at the start of each line
	footers  *phrase.Set[meaning] // looked for in all own text, so none is short
	words    *phrase.Set[meaning] // looked for when a line's shape calls for it
	mobile   *phrase.Set[meaning] // looked for inside the line above a quote
	warnings *phrase.Set[meaning] // looked for in the lines close below a banner
}

var known = sync.OnceValue(func() *vocabulary {
	return &vocabulary{
		openings: phrase.Load(map[string]meaning{
			"own-text.field.from":        fromField,
			"own-text.field.sent":        sentField,
			"own-text.field.date":        dateField,
			"own-text.field.to":          toField,
			"own-text.field.cc":          ccField,
			"own-text.field.subject":     subjectField,
			"own-text.field.other":       otherField,
			"own-text.original":          originalMarker,
			"own-text.forward":           forwardMarker,
			"own-text.end":               endMarker,
			"own-text.noise":             noise,
			"own-text.ticket":            ticketLine,
			"own-text.attribution-start": attributionStart,
			"own-text.mobile":            mobileFooter,
			"own-text.sign-off":          signOff,
			"own-text.postscript":        postscript,
			"own-text.answer-tag":        answerTag,
		}),
		mobile:   phrase.Load(map[string]meaning{"own-text.mobile": mobileFooter}),
		warnings: phrase.Load(map[string]meaning{"own-text.banner-rest": banner}),
		footers: phrase.Load(map[string]meaning{
			"own-text.disclaimer": disclaimer,
			"own-text.legal":      legalWord,
			"own-text.banner":     banner,
			"own-text.see-below":  seeBelow,
		}),
		words: phrase.Load(map[string]meaning{
			"own-text.attribution-verb": attributionVerb,
			"own-text.comment-verb":     commentVerb,
			"own-text.reporting":        reporting,
			"own-text.classification":   classification,
			"own-text.dangling":         dangling,
			"own-text.surname":          surname,
			"own-text.name-particle":    nameParticle,
			"own-text.favour":           favour,
			"own-text.not-name":         notName,
			"own-text.apology":          apology,
			"own-text.affiliation":      affiliation,
			"own-text.slogan":           slogan,
		}),
	}
})
