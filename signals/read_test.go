package signals

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"openloops/internal/model"
	"openloops/parser"
)

// letter is a message from Lee to Sam and Priya, sent on Monday 5 January 2026.
func letter(text string) *parser.Message {
	return &parser.Message{
		From: parser.Address{Name: "Lee Okafor", Email: "lee@example.org"},
		To: []parser.Address{
			{Name: "Sam Rivera 林森", Email: "sam@example.com"},
			{Name: "Priya Nair 何静", Email: "priya@example.com"},
		},
		Date: time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC),
		Text: strings.ReplaceAll(text, "\n", "\n\n"),
	}
}

// eachLabelled calls check with each text in a testdata file, and the label above it.
func eachLabelled(t testing.TB, file string, check func(label, text string)) {
	content, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	label := ""
	for line := range strings.Lines(string(content)) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			label = strings.Trim(line, "[]")
		default:
			check(label, strings.ReplaceAll(line, `\n`, "\n"))
		}
	}
}

func clearRequests(r Reading) []Request {
	return slices.DeleteFunc(slices.Clone(r.Requests), func(request Request) bool { return !request.isClear() })
}

// cuesIn lists what the wording finds in a text, to show why a case fails.
func cuesIn(text string) (found []string) {
	var s sentence
	for s.reset(text); s.next(); {
		for _, f := range s.finds {
			found = append(found, s.book.grammar.Labels[f.Label]+"<"+s.spanOf(&f).in(text)+">")
		}
	}
	return found
}

// wantRight holds a judgement to a share of each label's texts. No model gets them all,
// and which it misses changes with every training.
func wantRight(t *testing.T, file string, least map[string]float64, isRight func(label string, r Reading) bool) {
	all, wrong := map[string]int{}, map[string][]string{}
	eachLabelled(t, file, func(label, text string) {
		if all[label]++; !isRight(label, Read(letter(text))) {
			wrong[label] = append(wrong[label], fmt.Sprint(text, " ", cuesIn(text)))
		}
	})
	for label, floor := range least {
		share := 1 - float64(len(wrong[label]))/float64(all[label])
		if t.Logf("%s: %.3f of %d", label, share, all[label]); all[label] == 0 || share < floor {
			t.Errorf("%s: under %.2f are right. These are not:\n%s", label, floor, strings.Join(wrong[label], "\n"))
		}
	}
}

func TestRequestsAreToldFromOtherSentences(t *testing.T) {
	wantRight(t, "requests.txt", map[string]float64{"request": 0.94, "not a request": 0.94}, func(label string, r Reading) bool {
		return (len(clearRequests(r)) > 0) == (label == "request")
	})
}

func TestAnOwnTaskWithADateIsNoOrder(t *testing.T) {
	if r := Read(letter("会议纪要由我整理，下周三前发给各位。")); len(clearRequests(r)) > 0 || len(r.Promises) != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestWhatStandsAroundASentence(t *testing.T) {
	if r := Read(letter("Please confirm the date. Each of you needs to reply.")); r.Requests[0].Kind&Each == 0 {
		t.Errorf("the next sentence asks each: %+v", r.Requests)
	}
	if r := Read(letter("I'll send it by December 28, 2026.")); r.Stance&Holding == 0 {
		t.Errorf("a year is no answer: %b", r.Stance)
	}
	typed := letter("Hi Sam,\nOn 2 Feb 2026, Sam Rivera wrote:\n> Can you send it? Posted this morning.\nLee")
	typed.InReplyTo = "<1@example.com>"
	if r := Read(typed); r.Quote == "" {
		t.Errorf("a greeting and a name say nothing, so the quote is read: %+v", r)
	}
}

func TestMayIAskIsNotReportedSpeech(t *testing.T) {
	for text, want := range map[string]bool{"请问我的押金退了没有？": true, "他昨天问我押金退了没有。": false} {
		if got := len(clearRequests(Read(letter(text)))) > 0; got != want {
			t.Errorf("%q asks: %t %v", text, got, cuesIn(text))
		}
	}
}

func TestStanceOfReplies(t *testing.T) {
	stances := map[string]struct{ among, want Stance }{
		"substantive": {Substantive | Holding, Substantive},
		"holding":     {Substantive | Holding, Holding},
		"withdrawing": {Withdrawing, Withdrawing},
		"still open":  {Withdrawing, 0},
		"nudging":     {Withdrawing, 0},
	}
	least := map[string]float64{"substantive": 0.97, "holding": 0.92, "withdrawing": 0.85, "still open": 0.95, "nudging": 0.6}
	wantRight(t, "replies.txt", least, func(label string, r Reading) bool {
		return r.Stance&stances[label].among == stances[label].want && (label != "nudging" || len(clearRequests(r)) > 0)
	})
}

func TestWhatSettlesDependsOnWhatWasAsked(t *testing.T) {
	for _, c := range []struct {
		request, reply string
		settles        bool
	}{
		{"OK to pay invoice 4411?", "OK", true},
		{"Can you make Tuesday?", "Sure", true},
		{"Can you make Tuesday?", "Sure, let me check my diary.", false},
		{"Are you bringing the cake?", "Yes, will do", true},
		{"Please approve my leave.", "ok", true},
		{"Can you send me the deck?", "Sure", false},
		{"Can you send me the deck?", "Yes, I'll send it tomorrow.", false},
		{"What does it cost?", "OK, thanks", false},
		{"Tuesday or Wednesday?", "OK", false},
		{"Did you get the parcel?", "Got it, thanks", true},
		{"Did you get the parcel? What's the total?", "Got it, thanks", false},
		{"When will the draft be ready?", "I'll send it on Friday.", true},
		{"When will the draft be ready?", "I'll check and let you know on Friday.", false},
		{"周三开会可以吗？", "好的", true},
		{"请把合同发我。", "好的", false},
		{"能把合同发我吗？", "好的，明天发你。", false},
		{"收到请回复。", "收到", true},
	} {
		var asked Kind
		for _, request := range clearRequests(Read(letter(c.request))) {
			asked |= request.Kind
		}
		if got := Settles(Read(letter(c.reply)).Stance, asked); got != c.settles {
			t.Errorf("%q after %q (kind %b): settles is %v", c.reply, c.request, asked, got)
		}
	}
}

func TestStanceOfRepliesWithLittleText(t *testing.T) {
	const forward = "---------- Forwarded message ---------\nFrom: Kim <kim@example.com>\nSubject: Keys\n\nWho has them?"
	for name, c := range map[string]struct {
		message parser.Message
		want    Stance
	}{
		"only the file":         {parser.Message{Attachments: 1}, Substantive},
		"thanks and the file":   {parser.Message{Text: "Thanks!", Attachments: 1}, Substantive},
		"a bare forward":        {parser.Message{Text: forward}, Holding},
		"encrypted":             {parser.Message{Body: parser.Encrypted}, Unreadable},
		"cut off at once":       {parser.Message{Body: parser.CutOff, Text: "Hi Sam, I thi"}, Unreadable},
		"cut off after the yes": {parser.Message{Body: parser.CutOff, Text: "Approved. The reas"}, Substantive},
	} {
		c.message.From.Email = "lee@example.org"
		if got := Read(&c.message).Stance; got != c.want {
			t.Errorf("%s: stance %b, want %b", name, got, c.want)
		}
	}
}

func TestAddresseesOfTheLastRequest(t *testing.T) {
	for text, want := range map[string]string{
		"Could you send it?":                                    "",
		"Priya, could you send it?":                             "Priya",
		"Priya - send me the list.":                             "Priya",
		"priya need a price on these":                           "priya",
		"Could you send it, Priya?":                             "Priya",
		"@Priya can you check?":                                 "Priya",
		"Can Priya send the list?":                              "Priya",
		"Hi Sam,\nCould you send it?":                           "Sam",
		"Dear Mr. Rivera,\nCould you send it?":                  "Mr. Rivera",
		"Hi Sam and Priya,\nCould you send it?":                 "Sam,Priya",
		"Hi all,\nPriya, the van is yours. Can you fuel it?":    "Priya",
		"Hi all,\nPriya, the van is yours.\nWho has the keys?":  "",
		"Hi Sam,\nPriya, thanks for that.\nCan you book it?":    "Sam",
		"Hi all,\nPriya:\nPlease send the rota.":                "Priya",
		"Priya, well done. Can anyone cover Friday?":            "",
		"Hi Sam,\nHowever, could you wait?":                     "Sam",
		"Hi Sam,\nI spoke to Priya, and can you call her back?": "Sam",
		"Thanks Priya. Sam, can you sign it?":                   "Sam",
		"年会定在12号 何静 你算一下总数":                                     "何静",
		"林总：\n请审批。":                                             "林总",
		"何静你把名单发我":                                              "何静",
		"各位好：\n请小何把名单发我。":                                       "小何",
		"@何静 麻烦看一下":                                             "何静",
	} {
		requests := clearRequests(Read(letter(text)))
		if len(requests) == 0 {
			t.Errorf("%q: no request", text)
		} else if got := strings.Join(requests[len(requests)-1].Addressees, ","); got != want {
			t.Errorf("%q: addressed to %q, want %q", text, got, want)
		}
	}
}

func TestSubjectAsksOnlyInAFreshMessage(t *testing.T) {
	for _, c := range []struct {
		subject, body string
		asks          bool
	}{
		{"OK to pay invoice 4411?", "Thanks, Lee", true},
		{"Approval needed: forklift lease", "It comes to 640 a month.", true},
		{"Send me the rota", "Thanks", true},
		{"[choir] [altos] Is the hall booked", "Thanks", true},
		{"[Action required] Parking permits", "They run out in May.", true},
		{"[choir] Really?", "They moved us again.", false},
		{"请审批：三月差旅费", "如题", true},
		{"Re: OK to pay invoice 4411?", "Yes", false},
		{"Fwd: Can you help?", "One for your collection.", false},
		{"Return the Favour", "A poem that I wrote last week.", false},
		{"How are you?", "We moved house.", false},
		{"Lunch?", "It was only a joke. No need to reply.", false},
	} {
		m := letter(c.body)
		m.Subject = c.subject
		if requests := clearRequests(Read(m)); (len(requests) == 1 && requests[0].InSubject) != c.asks {
			t.Errorf("%q over %q: %+v", c.subject, c.body, requests)
		}
	}
}

func TestDeadlineComesFromTheRequestOrItsNeighbour(t *testing.T) {
	for text, want := range map[string]int{
		"Please send the deck by Friday.":                  9,
		"Can you send the deck? I need it by Thursday.":    8,
		"The form is due by Wednesday. Could you sign it?": 7,
		"请把合同发我。最晚周五前要用。":                                  9,
		"Can you send the deck? We moved on Thursday.":     0,
	} {
		got, at := 0, clearRequests(Read(letter(text)))[0].Deadline.At
		if !at.IsZero() {
			got = at.Day()
		}
		if got != want {
			t.Errorf("%q: due on day %d, want %d", text, got, want)
		}
	}
}

func TestHoldingReplyGivesItsPromise(t *testing.T) {
	if got := Read(letter("Thanks. I'll get back to you by Friday.")).Promise; got.At.Day() != 9 {
		t.Errorf("promise %+v, want Friday the 9th", got)
	}
}

func TestExplainSaysWhyASentenceIsDismissed(t *testing.T) {
	m := letter("How are you? Let me know if you have any questions. Why so late? Because of snow.")
	var got []string
	for _, d := range Explain(m).Dismissed {
		got = append(got, d.Reasons[len(d.Reasons)-1].Code)
	}
	if want := []string{"pleasantry", "courtesy_offer", "self_answered"}; !slices.Equal(got, want) {
		t.Errorf("dismissed as %v, want %v", got, want)
	}
	if Read(m).Dismissed != nil {
		t.Error("Read keeps dismissed sentences")
	}
}

func TestExplainGivesEachSentenceOnce(t *testing.T) {
	eachLabelled(t, "requests.txt", func(_, text string) {
		r, seen := Explain(letter(text)), map[Span]bool{}
		for _, request := range slices.Concat(r.Requests, r.Dismissed) {
			if seen[request.Span] {
				t.Errorf("twice: %q", request.Span.in(r.Text))
			}
			seen[request.Span] = true
		}
	})
}

func TestExplainSaysWhyTheModelLoweredAScore(t *testing.T) {
	s := &sentence{model: model.Learned(), notes: new(model.Notes)}
	s.reset("Is it raining?")
	s.next()
	request := s.request(false)
	s.weigh(true, false)
	s.reweigh(&request, &model.Odds{model.Asks: oddsToKeep})
	if request.isClear() || !request.has(codeUnlike) {
		t.Errorf("%+v", request)
	}
}

func TestModelFindsNoRequestInAnEndlessSentence(t *testing.T) {
	if r := Read(letter(strings.Repeat("tea or coffee ", 50))); len(r.Requests) > 0 {
		t.Errorf("%+v", r.Requests)
	}
}

func TestMailToACrowdAsksOnlyForReplies(t *testing.T) {
	for text, asks := range map[string]bool{"Please water the ferns.": false, "Please send me your hours.": true} {
		m := letter(text)
		if len(clearRequests(Read(m))) == 0 {
			t.Errorf("%q asks nothing of two people", text)
		}
		if m.To = slices.Repeat(m.To, 10); (len(clearRequests(Read(m))) > 0) != asks {
			t.Errorf("%q to twenty people: want a request to be %v", text, asks)
		}
	}
}

func TestBestRequestSurvivesALongMessage(t *testing.T) {
	r := Read(letter(strings.Repeat("Check the oil. I had a look at it myself last week, Sam. ", 200) + "Could you approve it?"))
	if len(r.Requests) != maxRequests || len(clearRequests(r)) != 1 {
		t.Errorf("%d requests kept, and not the clear one alone among them", len(r.Requests))
	}
}

func TestOnlyPublishedReasonsEarnPoints(t *testing.T) {
	published := strings.Fields(`explicit_request question_mark question_form decision_or_review deadline_language
		follow_up_language imperative stated_need asks_for_reply subject_request`)
	for i, c := range rules().cues {
		if c.role.has(roleAsk|roleBoost) && (c.points <= 0 || !slices.Contains(published, c.code)) {
			t.Errorf("label %q", rules().grammar.Labels[i])
		}
	}
}

func TestLanguage(t *testing.T) {
	for text, want := range map[string]string{
		"": "en", "Could you send it?": "en", "请查收": "zh", "帮忙 double check 一下 deck": "zh",
		"Please ask 林森 about the invoice.": "en", "資料を送ってください": "en",
	} {
		if got := Language(text); got != want {
			t.Errorf("Language(%q) = %s", text, got)
		}
	}
}

// FuzzRead holds that scores add up, that spans cut the text between characters,
// and that Explain agrees with Read.
func FuzzRead(f *testing.F) {
	f.Add("Lunch?", "Hi Sam,\nＣｏｕｌｄ you send \"it\" by Friday? 何静 你來不來 (?) I’m @ $3.50 lmk…")
	f.Add("請審批", "Why? Because. No need to reply, I'll check & revert 👍")
	f.Fuzz(func(t *testing.T, subject, text string) {
		m := letter(strings.ToValidUTF8(text, ""))
		m.Subject = strings.ToValidUTF8(subject, "")
		r := Explain(m)
		for _, request := range slices.Concat(r.Requests, r.Dismissed) {
			in, sum := r.Text, 0
			if request.InSubject {
				in = m.Subject
			}
			for _, reason := range append(request.Reasons, Reason{Span: request.Span}) {
				if sum += reason.Points; reason.Span.in(in) == "" || !utf8.ValidString(reason.Span.in(in)) {
					t.Errorf("bad span in %+v", request)
				}
			}
			if sum != request.Score {
				t.Errorf("points do not add up: %+v", request)
			}
		}
		if r.Stance&Substantive != 0 && r.Stance&Holding != 0 {
			t.Error("both substantive and holding")
		}
		if r.Dismissed = nil; !reflect.DeepEqual(r, Read(m)) {
			t.Error("Explain and Read differ")
		}
	})
}

func BenchmarkRead(b *testing.B) {
	const news = "Hi,\n\nThe delivery came early and the crew was pleased with the timber.\n" +
		"Our costs for the month were a little below the plan.\n新的仓库已经启用，上个月的订单比往年多了一些。\n\n"
	for _, c := range [][2]string{
		{"request", news + "Could you send me the schedule?\n\nBest,\nlee\n"},
		{"answer", news + "Here is the schedule, signed.\n\nBest,\nlee\n"},
		{"endless sentence", strings.Repeat("if you have any 如果 有 问题 我 ", 1000)},
	} {
		m := letter("")
		m.Subject, m.InReplyTo, m.Text = "Re: The schedule", "<1@example.com>", c[1]
		b.Run(c[0], func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(len(m.Text)))
			for b.Loop() {
				Read(m)
			}
		})
	}
}

func BenchmarkCompileRules(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := compileRules(); err != nil {
			b.Fatal(err)
		}
	}
}
