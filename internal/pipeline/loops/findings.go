package loops

// Findings are the rules that applied to a message.
type Findings uint32

const (
	isAutomated Findings = 1 << iota
	settles
	othersOwe
	answeredByAnother
	holds
	saysNothing
	onlyEchoes
	isUnreadable
	thirdParty
	notToAsker
	withdraws
	opens
	keepsOpen
	asksNothing
	isJunk
	isListMail
	notInTo
	namesAnother
	nobodyToAnswer
	listedAsOutbound
	promoted
	assented
	reminded
	endOfFindings

	// hindrances are the reasons why a message opens no loop.
	hindrances = isAutomated | onlyEchoes | asksNothing | isJunk | isListMail | notInTo | namesAnother | nobodyToAnswer
)

var sentences = map[Findings]string{
	isAutomated:       "rule 4: automated mail neither opens nor settles a loop",
	settles:           "rule 12: an answer from the side that was asked settles the loop",
	othersOwe:         "rule 12: each person asked has to answer, and some have not",
	answeredByAnother: "rule 16: someone else who was asked has answered, which settles the owed loop",
	holds:             "rule 14: a holding reply does not settle the loop",
	saysNothing:       "rule 12: a reply that is empty, or about something else, does not settle the loop",
	onlyEchoes:        "rule 11: the request is the other side's own, quoted back",
	isUnreadable:      "rule 17: a reply that cannot be read does not settle the loop",
	thirdParty:        "rule 12: the sender is not on the side that you asked, so your request stays open",
	notToAsker:        "rule 16: it does not go to the person who asked, so their request stays open",
	withdraws:         "rule 15: the asker withdraws the request",
	opens:             "rules 8 and 9: a request opens a loop, and is its anchor",
	keepsOpen:         "rule 15: a further message keeps the loop open and its anchor in place",
	asksNothing:       "rules 10 and 11: no sentence reaches the request threshold, so it opens no loop",
	isJunk:            "rule 3: mail that is only in Spam or Trash opens no loop",
	isListMail:        "rule 5: mailing-list mail that is not meant for you opens no loop",
	notInTo:           "rule 9: you are not in To, so it opens no loop",
	namesAnother:      "rule 9: the request names somebody else",
	nobodyToAnswer:    "rule 8: there is nobody on the other side who could answer",
	listedAsOutbound:  "--include-all-outbound: the last word is yours",
	promoted:          "rule 26: it mentions someone, or is met with a holding reply, which adds a point to its score",
	assented:          "rule 29: a check mark or thumbs-up from the person asked counts as their OK",
	reminded:          "remind: you asked for a loop on this message",
}

// Sentences puts each finding in words, with its rule.
func (f Findings) Sentences() []string {
	var found []string
	for finding := Findings(1); finding < endOfFindings; finding <<= 1 {
		if f&finding != 0 {
			found = append(found, sentences[finding])
		}
	}
	return found
}

// Holds reports whether the message holds a request open (rule 14).
func (f Findings) Holds() bool { return f&holds != 0 }
