package ledger

import "openloops/internal/ui/words"

// Remark is a reason to think that a loop is over, in plain words, with the
// message that suggests it, if there is one.
type Remark struct {
	Text    string
	Message *Evidence
}

// Remarks say why a promise looks kept, and why a loop is only a maybe. What the
// owner has overruled is not repeated. The texts quote mail.
func Remarks(l *Loop, book *words.Book) []Remark {
	var remarks []Remark
	if l.Status == LooksKept && l.KeptBy != nil {
		remarks = append(remarks, Remark{book.Say("loop.kept_by", Sender(&l.KeptBy.Event, book), book.Date(l.KeptBy.At)), l.KeptBy})
	}
	if l.Certainty == Maybe {
		for _, d := range l.Doubts {
			remarks = append(remarks, Remark{book.Say("loop.maybe", DoubtInWords(l, d, book)), d.Message})
		}
	}
	return remarks
}

// DoubtInWords words a doubt about a loop, with its evidence if it has what the wording needs.
func DoubtInWords(l *Loop, d Doubt, book *words.Book) string {
	if l.Review != nil {
		return book.Say("doubt.reviewed", l.Review.Model, book.Doubt(string(d.Code)), l.Review.Words)
	}
	var evidenced bool
	switch d.Code {
	case AnsweredElsewhere:
		evidenced = d.Message != nil && d.Words != ""
	case AnswerQuoted:
		evidenced = d.Message != nil
	case InTouchSince, Crowd, Stranger:
		evidenced = d.Count > 0
	case Errand, SmallTalk, Lapsed, Automated, SomeoneElse, WeakWording:
		evidenced = d.Words != ""
	}
	if !evidenced {
		return book.Doubt(string(d.Code))
	}
	var who, later string
	if m := d.Message; m != nil {
		who, later = Sender(&m.Event, book), book.Age(m.At.Sub(l.SentAt))
	}
	return book.Say("doubt."+string(d.Code)+".evidence", d.Count, who, d.Words, later)
}

// Sender is what to call the writer of a message.
func Sender(e *Event, book *words.Book) string {
	if e.Mine {
		return book.Say("loop.you")
	}
	return e.From.Label()
}
