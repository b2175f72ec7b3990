package signals

import (
	"strings"
	"testing"

	"openloops/parser"
)

// mailing is a message in brief. A subject that starts with "^" has reply links.
type mailing struct {
	from, subject, text string
	marks               parser.Marks
}

func (c mailing) message() *parser.Message {
	m := &parser.Message{From: parser.Address{Email: c.from}, Text: c.text, Marks: c.marks}
	var linked bool
	if m.Subject, linked = strings.CutPrefix(c.subject, "^"); linked {
		m.InReplyTo = "<1@example.com>"
	}
	return m
}

func wantAutomation(t *testing.T, want Automation, mailings []mailing) {
	t.Helper()
	for _, c := range mailings {
		if got, evidence := automation(asWritten(c.message())); got != want || (evidence == "") != (want == Human) {
			t.Errorf("%q, %q: got kind %d by %q, want %d", c.subject, c.text, got, evidence, want)
		}
	}
}

func TestOnlyPermanentFailuresAreBounces(t *testing.T) {
	wantAutomation(t, Bounce, []mailing{
		{"a@example.com", "Report", "", parser.DeliveryReport | parser.DeliveryFailed},
		{"mailer-daemon@example.com", "failure notice", "I wasn't able to deliver it. I've given up.", 0},
		{"mailer-daemon@example.com", "Returned mail", "User unknown", parser.Bulk},
		{"a@example.com", "Undeliverable: Keys", "", parser.DeliveryReport},
		{"postmaster@example.com", "系统退信", "该账号不存在", parser.AutoReplied},
		{"mx1@example.com", "Undeliverable: Keys", "Your message did not reach the following people.", 0},
	})
	wantAutomation(t, DeliveryNotice, []mailing{
		{"a@example.com", "Report", "", parser.DeliveryReport},
		{"mailer-daemon@example.com", "Keys", "It could not be delivered yet. We will keep trying.", 0},
	})
}

func TestAutoRepliesNeedNoHeader(t *testing.T) {
	wantAutomation(t, AutoReply, []mailing{
		{"ann@example.com", "^Re: Keys", "Gone fishing", parser.AutoReplied},
		{"ann@example.com", "Automatic reply: Keys", "Could you ring the desk?", 0},
		{"postmaster@example.com", "Automatic reply: Delivery failure", "Away.", parser.NullSender},
		{"ann@example.com", "^Out of Office: Keys", "Back on Monday.", 0},
		{"ann@example.com", "Re: Keys", "Hello,\n\nI am out of the office until 9 March with limited access to email.", 0},
		{"ann@example.com", "自动回复：钥匙", "收到", 0},
		{"ann@example.com", "回复：钥匙", "这是来自QQ邮箱的假期自动回复邮件。", 0},
		{"ann@example.com", "回复：钥匙", "您好，我正在休假，如有急事请联系前台。", 0},
		{"help@example.com", "[#12] Keys", "We have received your request. A member of our team will reply soon.", 0},
		{"help@example.com", "Re: 钥匙", "您的问题已收到，工单编号 12。", 0},
	})
}

func TestReceiptsAndCalendarResponses(t *testing.T) {
	wantAutomation(t, Acknowledgement, []mailing{
		{"ann@example.com", "Keys", "", parser.ReadReceipt},
		{"ann@example.com", "Read: Keys", "Your message\n\n  To: Ann\n  Subject: Keys\n  Sent: Monday\n\nwas read on Monday.", 0},
		{"ann@example.com", "已读：钥匙", "您的邮件已被阅读", 0},
	})
	wantAutomation(t, Invitation, []mailing{
		{"ann@example.com", "Lunch", "Coming?", parser.Calendar},
		{"ann@example.com", "Accepted: Lunch", "", 0},
		{"ann@example.com", "已接受: 午餐", "李安 已接受此会议。", 0},
	})
}

func TestNotificationsNeedNoHeader(t *testing.T) {
	wantAutomation(t, Notification, []mailing{
		{"ann@example.com", "Re: your order", "", parser.Bulk},
		{"no-reply@example.com", "Delivery failed", "Your parcel could not be delivered.", 0},
		{"no-reply@example.com", "Hello", "How did we do?", 0},
		{"notifications@example.com", "^Re: Bug 4", "Can you review?", parser.List},
		{"ann@example.com", "March news", strings.Repeat("Ready for spring? ", 200) + "\n\nPrivacy | Unsubscribe", 0},
		{"ann@example.com", "三月特惠", "想省钱吗？\n如不想再收到此类邮件，请点此退订", 0},
		{"hr@example.com", "Timesheet", "Please submit it.\n-- \nThis is an automated message.", 0},
		{"orders@example.com", "Your order 12", "Thanks for your order. Please rate it.", 0},
		{"id@example.com", "登录验证码", "您的验证码是 123456，5分钟内有效。", 0},
		{"sign@example.com", "Signature requested on Lease", "Ann Lee sent you a document to review and sign.", 0},
	})
}

func TestPeopleWhoSoundLikeMachinesArePeople(t *testing.T) {
	wantAutomation(t, Human, []mailing{
		{"ann@example.com", "Receipt", "Could you resend the receipt?", 0},
		{"billing@example.com", "Your invoice", "Thanks for your payment. Could you confirm the order number?", 0},
		{"ann@example.com", "^Re: Keys", "I'm out of office until Monday, can you send it again?", 0},
		{"ann@example.com", "^Re: Keys", "Approved. I am out of the office with limited access to email.", 0},
		{"ann@example.com", "^Re: Keys", "The blue one. I'm away, so for anything urgent call Bo.", 0},
		{"ann@example.com", "^Re: Keys", "Thanks for your email. The price is 40. I'm away next week.", 0},
		{"ann@example.com", "^回复：钥匙", "我在出差，能否下周再发我？", 0},
		{"ann@example.com", "Out of office: Friday", "Bo has the keys, so ask him for them.", 0},
		{"ann@example.com", "Out of office", "I will be out of the office on Friday. Please water the plants.", 0},
		{"ann@example.com", "Delivery failure", "The parcel could not be delivered. Can you call them?", 0},
		{"ann@example.com", "Accepted: your paper", "Well done! Send the final copy.", 0},
		{"ann@example.com", "Read: this", "Tell me what you think.", 0},
		{"ann@example.com", "Fwd: Undeliverable: Keys", "Why?\n\n---- Forwarded message ----\nThis is an automated message.", 0},
		{"ann@example.com", "Look", "Shall we go?\n\n> View in browser\n> Unsubscribe", 0},
		{"ann@example.com", "Help", "How do I unsubscribe? It says \"this is an automated message\".", 0},
		{"support@example.com", "^Re: Keys", "I have posted a new set.", parser.AutoGenerated},
		{"support@example.com", "^Re: Keys", "We received your request and refunded you. Your ticket number is 12.", 0},
	})
}

func TestAnswerThroughAListOrHelpDeskIsAPerson(t *testing.T) {
	for _, marks := range []parser.Marks{parser.List, parser.Bulk, parser.List | parser.Bulk} {
		c := mailing{"group@example.com", "^Re: Keys", "Under the mat.\n\nTo unsubscribe, write to us.", marks}
		wantAutomation(t, Human, []mailing{c})
		if !viaList(c.message()) {
			t.Errorf("marks %b are not a list", marks)
		}
	}
}

func TestReadpstSentItemIsNoBounce(t *testing.T) {
	m := &parser.Message{From: parser.Address{Name: "Ann Lee", Email: "mailer-daemon"}, Subject: "Keys", Text: "The box could not be delivered."}
	if kind, evidence := automation(m); kind != Human {
		t.Errorf("got kind %d by %q", kind, evidence)
	}
}

func TestNoReply(t *testing.T) {
	for address, want := range map[string]bool{
		"noreply@example.com": true, "shop.do-not-reply@example.com": true, "bank-alerts@example.com": true,
		"notifications+12@example.com": true, "12@noreply.example.com": true, "mailer-daemon@example.com": true,
		"weather@alerts.example.com": true, "ann@digest.example": false,
		"support@example.com": false, "billing@example.com": false, "bruno.reply@example.com": false,
		"ann+newsletter@example.com": false, "alerts.team@example.com": false, "": false,
	} {
		if got := NoReply(parser.Address{Email: address}); got != want {
			t.Errorf("NoReply(%q) = %v", address, got)
		}
	}
}

func BenchmarkAutomation(b *testing.B) {
	text := "Hi,\n\n" + strings.Repeat("The site visit went well and the team was happy with the layout.\n", 4)
	for name, c := range map[string]mailing{
		"bulk":  {"news@example.com", "Offers", "", parser.Bulk},
		"fresh": {"ann.lee@example.com", "The agenda", text, 0},
		"reply": {"ann.lee@example.com", "^Re: The agenda", text, 0},
	} {
		m := c.message()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				automation(m)
			}
		})
	}
}
