package owntext

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

type example struct{ name, body, want string }

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := Extract(e.body).Text; got != e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.name, got, e.want)
		}
	}
}

func TestQuotesAreNotOwnText(t *testing.T) {
	for name, heading := range map[string]string{
		"marked":            "> Hello\n> ",
		"attribution":       "On Mon, 2 Mar 2026 at 09:15, Ann Lee <ann@example.com> wrote:\n> ",
		"unmarked":          "On Mon, 2 Mar 2026 at 09:15, Ann Lee wrote:\n",
		"wrapped":           "On Mon, 2 Mar 2026 at 09:15, Ann Lee <\nann@example.com> wrote:\n\n> ",
		"wrapped verb":      "On Mon, 2 Mar 2026 at 09:15, Ann Lee <ann@example.com>\nwrote:\n",
		"wrapped bracket":   "On Mon, 2 Mar 2026 at 09:15, Ann Lee <ann@example.com\n> wrote:\n\n> ",
		"name only":         "Ann Lee writes:\n> ",
		"German":            "Am 02.03.2026 um 09:15 schrieb Ann Lee:\n",
		"unknown words":     "2026 m. kovo 2 d. 09:15 Ann Lee <ann@example.com> rašė:\n",
		"NetEase":           "在 2026-03-02 09:15:00，\"李安\" <ann@example.com> 写道：\n",
		"original":          " -----Original Message-----\n",
		"Outlook":           "________________________________\nFrom: Ann Lee\nSent: Monday 09:15\nTo: Bo\nSubject: Keys\n\n",
		"bold Outlook":      "*From:* Ann Lee <ann@example.com>\n*Date:* Monday\n\n",
		"French":            "De : Ann Lee\nEnvoyé : lundi\nÀ : Bo\nObjet : Clés\n\n",
		"Foxmail":           "发件人： 李安\n发送时间： 2026-03-02 09:15\n收件人： 小波\n主题： 钥匙\n",
		"QQ":                "------------------&nbsp;原始邮件&nbsp;------------------\n",
		"NetEase table":     "---- 回复的原邮件 ----\n| 发件人 | 李安 |\n",
		"unknown labels":    "Nuo: Ann Lee <ann@example.com>\nIšsiųsta: 2026-03-02 09:15\nKam: Bo\nTema: Raktai\n\n",
		"Notes":             "Ann Lee\n03/02/2026 09:15 AM\nTo: Bo Chan/HQ@Acme\ncc:  \nSubject: Keys\n\n",
		"Notes on":          "ann@example.com on 03/02/2026 09:15:02 AM\nPlease respond to ann@example.com\nTo: Bo\ncc:\nSubject: Keys\n\n",
		"Notes indented":    "\tAnn Lee\n\t03/02/2026 09:15 AM\n\t\t\n\t\t To: Bo\n\t\t cc: \n\t\t Subject: Keys\n\n",
		"mark lost in wrap": "> We looked for them all through the house and the garden and then in\nthe car\n> ",
	} {
		if got := Extract("Found them\n\n" + heading + "Do you have the keys?\n"); got != (Result{Text: "Found them", Quoted: true}) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestForwardsAreNotOwnText(t *testing.T) {
	for _, heading := range []string{
		"---------- Forwarded message ---------\nFrom: Ann\n\n",
		"Begin forwarded message:\n\n> From: Ann\n> ",
		"---------------------- Forwarded by Bo Chan/HQ on 03/02/2026 \n09:15 AM ---------------------------\n",
		"-------- 转发邮件信息 --------\n",
	} {
		if got := Extract("FYI\n" + heading + "Can you pay?"); got.Text != "FYI" || !got.Forward {
			t.Errorf("%q: got %+v", heading, got)
		}
	}
}

func TestProseThatLooksLikeAHeadingOrFooterIsKept(t *testing.T) {
	for _, body := range []string{
		"From: Leeds\nTo: Paris\nDate: 3 March 2026\nCan you book it?",
		"On Monday the landlord wrote:\nNo pets.\nCan you talk to him?",
		"On 3 March 2026 at 10:00 we need these:\nchairs",
		"Original message was lost, can you resend?",
		">50 units means a discount.",
		"Sent from my other address, did it arrive?",
		"This is confidential, so please call me.",
		"Keep this confidential and delete the original, can you do that?",
		"Thanks!\nCan you also send the map?",
		"Thanks!\nApproved",
		"Date: 3 March\nFrom: 10:00\nTo: 11:00\nSubject: Budget\nAre you in?",
		"合同收到\n周五前\n发到公司",
		"收到了\n谢谢\n方便的话\n发我一下合同",
		"The draft is privileged and confidential. Please sign it.",
		"Original:\nten days\nCan we say five?",
		"This email came from outside the firm, is it safe?",
		"Hi Bo,\nThanks!\nAnn Lee\nwill need a pass too, can you get one?",
		"Here is his number:\nCarl Diaz\n555 010 0199",
		"Ship it here.\nCarl Diaz\n555 010 0199\nCan you confirm?",
		"王总：\n可以\n周五送到公司",
	} {
		check(t, []example{{"kept", body, body}})
	}
}

func TestAnswersAmongQuotesAreOwnText(t *testing.T) {
	const header = "\n\nFrom: Bo\nSent: Monday\nTo: Ann\nSubject: Trip\n\n"
	check(t, []example{
		{"between", "On 3/2/26 09:15, Bo wrote:\n> Train?\nYes.\n\n> Hotel?\n\nNo.\n", "Yes.\nNo."},
		{"short answer between", "> Would you rather take the early train or the one after lunch, Ann?\nthe early one\n> Hotel?", "the early one"},
		{"unusual mark", "Bo wrote:\n| Train?\n| Or bus?\n\nTrain.", "Train."},
		{"below a signature", "Hi\n-- \nAnn\n\n> Train?\nYes.", "Hi\nYes."},
		{"tagged", "Answers below." + header + "Train? [Ann] Yes.\nHotel?\nAL: Which one?\nAnd dinner?", "Answers below.\nYes.\nWhich one?"},
		{"tagged in a marked quote", "见下方红字。\n\n> 几点到？【答】三点。\n> 住哪里？", "见下方红字。\n三点。"},
		{"untagged", "See my answers inline." + header + "Train? Yes.\nHotel?", "See my answers inline."},
		{"older tags", "See below." + header + "Thanks." + header + "Train? [Cy] Yes.", "See below."},
		{"not announced", "Thanks." + header + "Train? [Cy] Yes.", "Thanks."},
	})
}

func TestSignaturesAreNotOwnText(t *testing.T) {
	check(t, []example{
		{"dashes", "Done.\n-- \nAnn\nHungry? Call us.", "Done."},
		{"dashes between prose", "Done.\n--\nCan you check the other one?", "Done.\nCan you check the other one?"},
		{"name", "Done.\n\nBest,\nann", "Done.\nBest,"},
		{"block", "Done.\n\nKind regards,\n\nAnn Lee\nSales Manager\n+1 555 010 0199\n\nReady to grow?", "Done.\nKind regards,"},
		{"motto", "Done.\nCheers,\nAnn\nWhy not bake today?", "Done.\nCheers,"},
		{"no sign-off", "Done.\n\nAnn Lee\nLee Bakery\nHad lunch yet?", "Done."},
		{"advertising", "Done.\n\nAnn Lee\nOwner\n\nHave you tried our app?", "Done."},
		{"Chinese", "已发货。\n\n祝好\n李安\n远山贸易 销售部\n电话：010-5550 0199", "已发货。\n祝好"},
		{"Chinese, no sign-off", "同意\n李安\n远山贸易有限公司", "同意"},
		{"long motto", "Done.\n\nAnn Lee, CPA\nLee Associates\n555 010 0199\n\nFiled your taxes yet?", "Done."},
		{"names in a request", "We need two.\n\nAnn Lee\nBo Chan\nCan you call them?", "We need two.\nAnn Lee\nBo Chan\nCan you call them?"},
		{"name and title", "Done.\nAnn Lee | Lee Bakery\nHad lunch yet?", "Done."},
		{"P.S.", "Done.\nBest,\nAnn Lee\nDirector\nP.S. Can you call?", "Done.\nBest,\nP.S. Can you call?"},
		{"P.S. below dashes", "Done.\n-- \nAnn\n\nPS: call me", "Done.\nPS: call me"},
		{"afterthought", "Done.\nThanks,\nAnn\n\nCould you send the key too?", "Done.\nThanks,\nAnn\nCould you send the key too?"},
	})
}

func TestFootersAndBannersAreNotOwnText(t *testing.T) {
	check(t, []example{
		{"phone", "Yes\n\nSent from my iPhone", "Yes"},
		{"apology", "Yes\nSent from my phone, please excuse typos", "Yes"},
		{"Chinese phone", "好\n\n发自我的iPhone", "好"},
		{"disclaimer", "Yes.\n\nThis mail is private. If you are not the intended\nrecipient, please tell us.\n\nPlease call before paying.", "Yes."},
		{"Chinese disclaimer", "好。\n\n本邮件及其附件含有保密信息，请立即通知发件人。", "好。"},
		{"list", "Yes.\n_______________\nbees mailing list\nbees@example.org", "Yes."},
		{"banner", "CAUTION: This email originated from outside the firm.\nDo not click links or open attachments.\n\nCan you pay?", "Can you pay?"},
		{"webmail question", "Yes.\n\n__________\nDo You Yahoo!?\nWant a bigger mailbox?", "Yes."},
		{"webmail offer", "Yes.\n\nGet your free email at example.com", "Yes."},
		{"heading", "PRIVILEGED AND CONFIDENTIAL\n\nCan you sign?", "Can you sign?"},
		{"help desk", "##- Please type your reply above this line -##\n\nIt is fixed.", "It is fixed."},
	})
}

func TestURLsAreNotOwnText(t *testing.T) {
	check(t, []example{
		{"alone", "https://example.com/a?b=1", Link},
		{"in a question", "Is it www.example.com/a?b=1?", "Is it [link]?"},
		{"Chinese", "见https://example.com/?a，谢谢", "见[link]，谢谢"},
		{"placeholders", "Ask Ann<mailto:ann@example.com> [cid:logo.png] here <http://example.com/?q>.", "Ask Ann here [link]."},
	})
}

func TestWrappedLinesAreJoined(t *testing.T) {
	const long = "When you have a moment between the two site visits this week, could"
	const wide = "关于上次会议讨论的包装方案，我们内部已经评估过了，想请你把最新的报"
	check(t, []example{
		{"prose", "Hi Ann,\n" + long + "\nAnn send it?\nThanks", "Hi Ann,\n" + long + " Ann send it?\nThanks"},
		{"CRLF", long + " \r\nyou call?\r\n", long + " you call?"},
		{"ragged", "Send me the\nmap", "Send me the map"},
		{"list", long + "\n- one\n2. two", long + "\n- one\n2. two"},
		{"short lines", "got it\ncan you call", "got it\ncan you call"},
		{"Chinese", wide + "\n价发我。", wide + "价发我。"},
	})
}

func TestTopKeepsFootersAndStopsAtQuotes(t *testing.T) {
	if got, want := Top("Hi\n-- \nUnsubscribe\n> old"), "Hi\n-- \nUnsubscribe\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

var typical = "Hi,\n\nThe site visit went well and the team was happy with the layout.\n" +
	"The second floor remains closed while the wiring is replaced.\n上个季度的销量比预期略高，仓库已经搬到了新的园区。\n\n" +
	"That matches our copy.\n\nBest,\nsam\n\nOn Sun, Jan 10, 2016 at 06:51 <ann@example.org> wrote:\n" +
	strings.Repeat("> Most of the older records were moved.\n> \n", 8)

func TestExtractAllocatesOnce(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { Extract(typical) }); n != 1 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzExtract(f *testing.F) {
	f.Add(typical)
	f.Add("见下\n-- \nPS x -----Original Message-----\nFrom: a@b\nTo: c\n\nq? [A] <http://x> www.y")
	f.Add("Ann\n1/2/26 9:15\nTo: b\ncc:\nSubject: c\nSent from my x\nThanks, Bo\n李安\n电话")
	f.Fuzz(func(t *testing.T, body string) {
		text := Extract(body).Text
		if utf8.ValidString(body) && !utf8.ValidString(text) || strings.Contains("\n"+text+"\n", "\n\n") && text != "" {
			t.Errorf("%q gives %q", body, text)
		}
	})
}

func BenchmarkExtract(b *testing.B) {
	for b.Loop() {
		Extract(typical)
	}
}

// The speed of each shape should not depend on its size.
func BenchmarkRepetition(b *testing.B) {
	for _, unit := range []string{"a ", "a\n", "To: a@b\n", "Thanks\nAnn Lee\n", "<www.a", "http://a ", "On 9:15:\n", "> a\nb\n", "www.!!"} {
		for _, n := range []int{10_000, 100_000} {
			body := strings.Repeat(unit, n)
			b.Run(fmt.Sprintf("%q/%d", unit, n), func(b *testing.B) {
				b.SetBytes(int64(len(body)))
				for b.Loop() {
					Extract(body)
				}
			})
		}
	}
}
