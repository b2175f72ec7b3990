package signals

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"openloops/internal/base/subject"
	"openloops/internal/model"
	"openloops/parser"
)

// Read says what a message is and what it says. It is safe for concurrent use.
func Read(m *parser.Message) Reading { return read(m, false, model.Learned(), new(model.Notes)) }

// Explain is Read, and also gives the sentences that were dismissed.
func Explain(m *parser.Message) Reading { return read(m, true, model.Learned(), new(model.Notes)) }

// Study is Read for this module's own packages: it reads with a given model, and
// fills in that model's notes.
func Study(m *parser.Message, with *model.Model, notes *model.Notes) Reading {
	return read(m, false, with, notes)
}

// sentences recycles the buffers that reading a message needs.
var sentences = sync.Pool{New: func() any { return new(sentence) }}

func read(m *parser.Message, explain bool, with *model.Model, notes *model.Notes) Reading {
	notes.Sentences, notes.Reply = notes.Sentences[:0], notes.Reply[:0]
	sent := m
	m = asWritten(sent)
	if kind, evidence := automation(m); kind != Human {
		return Reading{Automation: kind, Evidence: evidence}
	}
	own := ownTextOf(m)
	if isReaction(own.Text) {
		return Reading{Automation: Acknowledgement, Evidence: "emoji reaction"}
	}
	s := sentences.Get().(*sentence)
	defer sentences.Put(s)

	r := reader{Reading: Reading{List: viaList(m), Text: own.Text}, message: m, explain: explain}
	if m.From.Email != sent.From.Email {
		r.Author = m.From
	}
	s.model, s.notes = with, notes
	s.readers.Reset()
	for s.reset(own.Text); !notes.IsPlainlyMachine(with) && s.next(); {
		r.readSentence(s)
	}
	r.dropInstructions()
	r.readSubject(s)
	r.Greeted = r.audience.greeted
	r.Stance, r.Promise = r.reply.stance(s, m, own)
	r.readSilence(own)
	notes.Conclude(with)
	return r.Reading
}

// A reader gathers the Reading of one message, a sentence at a time.
type reader struct {
	Reading
	message   *parser.Message
	explain   bool
	audience  audience
	reply     reply
	signature signature

	// previous is the sentence before, and due the last one that stated a need by a date.
	previous, due Span
	previousRoles role
	// waiver is where the sender says that no reply is needed, and notice where
	// the message shows itself to be an announcement.
	waiver, notice Span
}

func (r *reader) readSentence(s *sentence) {
	r.audience.listen(s, r.message)
	r.signature.listen(s, r.message)
	r.reconsider(s)
	var request Request
	if s.roles.has(roleAsk) {
		request = s.request(false)
	}
	odds := s.weigh(request.isClear(), false)
	s.reweigh(&request, &odds)
	if request.Score > 0 {
		r.add(&request)
	} else if r.explain {
		if dismissed, ok := s.dismissal(); ok {
			r.Dismissed = append(r.Dismissed, dismissed)
		}
	}
	if odds[model.Promises] > oddsToPromise {
		r.addPromise(s)
	}
	r.reply.listen(s, &request, odds, r.message)
	// Of an endless text, only what asks is noted, and not all of that.
	const mostNoted = 2000
	if n := len(s.notes.Sentences); n > mostNoted && (request.Score == 0 || n > 2*mostNoted) {
		s.notes.Sentences = s.notes.Sentences[:n-1]
	}
	if r.previous, r.previousRoles = s.span(), s.roles; s.roles.has(roleDue) {
		r.due = r.previous
	}
}

func (r *reader) add(request *Request) {
	request.Addressees = r.audience.current
	if r.asksEach(request) {
		request.Kind |= Each
	}
	request.findDeadline(r.Text, request.Span, r.message.Date)
	if r.due == r.previous {
		request.findDeadline(r.Text, r.due, r.message.Date)
	}
	isWeak := request.Score <= DefaultThreshold || request.has(codeLearned)
	switch isQuestion := request.has(codeQuestionMark); {
	case !isQuestion && isWeak && r.waiver != (Span{}):
		r.dismiss(*request, codeWaived, r.waiver)
	case !isQuestion && r.signature.isBlock():
		r.dismiss(*request, codeInSignature, r.signature.name)
	default:
		r.Requests = keep(r.Requests, *request)
		return
	}
	*request = Request{}
}

// reconsider applies a sentence to the requests before it.
func (r *reader) reconsider(s *sentence) {
	if s.roles.has(roleWaiver) {
		r.waive(s.spanOf(s.first(roleWaiver)))
	}
	if s.roles.has(roleNotice) {
		r.notice = s.spanOf(s.first(roleNotice))
	}
	if len(r.Requests) == 0 {
		return
	}
	last := &r.Requests[len(r.Requests)-1]
	if last.Span == r.previous && len(r.message.To) > 1 && shareWords().In(s.span().in(r.Text)) == eachCue {
		last.Kind |= Each
	}
	answers := s.roles.has(roleSelfAnswer) || s.roles.has(roleBecause) && r.previousRoles.has(roleWhy)
	switch {
	case answers && !s.NewLine && last.Span == r.previous && last.only(codeQuestionMark, codeQuestionForm, codeUnlike):
		r.dismiss(*last, codeSelfAnswered, s.span())
		r.Requests = r.Requests[:len(r.Requests)-1]
	case s.roles.has(roleDue) && !r.signature.isBlock():
		last.findDeadline(r.Text, s.span(), r.message.Date)
	}
}

// waive drops the requests so far. A direct question with a mark outweighs "no
// action needed", which is then about something else, unless it comes right before.
func (r *reader) waive(waiver Span) {
	r.waiver = waiver
	r.drop(codeWaived, waiver, func(request *Request) bool {
		return request.Span == r.previous || !request.has(codeQuestionMark)
	})
}

// dropInstructions drops "Please fill a kettle" from a notice that the water will be off,
// and from mail to so many that it can only be a notice.
func (r *reader) dropInstructions() {
	const crowd = 20
	if r.notice != (Span{}) || len(r.message.To) >= crowd {
		r.drop(codeNotice, r.notice, func(request *Request) bool { return !request.wantsReply })
	}
}

func (r *reader) drop(code string, because Span, unwanted func(*Request) bool) {
	r.Requests = slices.DeleteFunc(r.Requests, func(request Request) bool {
		if !unwanted(&request) {
			return false
		}
		r.dismiss(request, code, because)
		return true
	})
}

func (r *reader) dismiss(request Request, code string, because Span) {
	if r.explain {
		r.Dismissed = append(r.Dismissed, request.dismissed(code, cmp.Or(because, request.Span)))
	}
}

// readSubject puts a request in the subject (rule 10) before the others. The
// subject of a reply or a forward is someone else's wording.
func (r *reader) readSubject(s *sentence) {
	title := r.message.Subject
	if _, kind := subject.Split(title); kind != subject.Fresh {
		return
	}
	var best Request
	for s.reset(setTagsApart(blankAddedTags(title))); s.next(); {
		request := s.request(true)
		if s.weigh(request.isClear(), true); request.Score > best.Score {
			best = request
		}
	}
	// Over a body that says something, "Review notes" is a title and not an order.
	isTitle := !best.wantsReply || best.only(codeImperative, codeDeadline, codeDecision)
	if !best.isClear() || r.waiver != (Span{}) || isTitle && !r.reply.isEmpty() {
		return
	}
	best.credit(Reason{codeSubject, 1, best.Span})
	best.findDeadline(title, best.Span, r.message.Date)
	best.Addressees = r.audience.greeted
	r.Requests = slices.Insert(r.Requests, 0, best)
}

// blankAddedTags takes out a gateway's "{Spam?}", and moves no word.
func blankAddedTags(title string) string {
	own := subject.Untagged(title)
	return strings.Repeat(" ", strings.Index(title, own)) + own
}

// setTagsApart makes a line of each tag in "[parents] [urgent] Can you drive?",
// and moves no word.
func setTagsApart(title string) string {
	tags := 0
	for strings.HasPrefix(strings.TrimLeft(title[tags:], " "), "[") {
		end := strings.IndexByte(title[tags:], ']')
		if end < 0 {
			break
		}
		tags += end + 1
	}
	return brackets.Replace(title[:tags]) + title[tags:]
}

var brackets = strings.NewReplacer("[", " ", "]", "\n")
