package deadline

import (
	"testing"
	"time"
)

// wednesday is 25 February 2026, a morning in Shanghai.
var wednesday = time.Date(2026, 2, 25, 10, 0, 0, 0, time.FixedZone("", 8*3600))

// example wants a date ("03-03") or a time ("03-03 17:00") in 2026, or nothing.
type example struct{ sentence, want, words string }

func check(t *testing.T, find func(string, time.Time) (Match, bool), sent time.Time, examples []example) {
	t.Helper()
	for _, e := range examples {
		var got, words string
		if m, ok := find(e.sentence, sent); ok {
			got, words = m.At.Format("2006-01-02 15:04:05"), e.sentence[m.Start:m.End]
		}
		want := e.want
		if len(want) == len("03-03") {
			want = "2026-" + want + " 23:59:59"
		} else if want != "" {
			want = "2026-" + want + ":00"
		}
		if got != want || e.words != "" && words != e.words {
			t.Errorf("%q: got %q from %q, want %q from %q", e.sentence, got, words, want, e.words)
		}
	}
}

func TestEnglishDeadlines(t *testing.T) {
	check(t, Find, wednesday, []example{
		{"Can you send it by Friday?", "02-27", "by Friday"},
		{"Need it by EOD.", "02-25", "by EOD"},
		{"Please sign by COB Thursday", "02-26", "by COB Thursday"},
		{"by the end of the day on Monday please", "03-02", ""},
		{"Reply before 3 March.", "03-03", "before 3 March"},
		{"No later than March 3rd, please.", "03-03", "No later than March 3rd"},
		{"by Friday, March 13, 2026 at 5pm", "03-13 17:00", ""},
		{"by 5:30 p.m. on the 3rd of March", "03-03 17:30", ""},
		{"Pay by the 15th.", "03-15", "by the 15th"},
		{"Pay by the 27th.", "02-27", ""},
		{"by the 5th of next month", "03-05", ""},
		{"by end of the week", "02-27", "by end of the week"},
		{"by EOW", "02-27", ""},
		{"by the end of next week", "03-06", ""},
		{"by month-end", "02-28", ""},
		{"by the end of March", "03-31", ""},
		{"Confirm within 3 business days.", "03-02", "within 3 business days"},
		{"Could you look in the next two days?", "02-27", "in the next two days"},
		{"in the next couple of days", "02-27", ""},
		{"within 48 hours", "02-27 10:00", ""},
		{"within a week", "03-04", ""},
		{"The form is due Monday.", "03-02", "due Monday"},
		{"The deadline is 2026-03-03.", "03-03", "deadline is 2026-03-03"},
		{"The deadline for comments is Friday.", "02-27", ""},
		{"Have it ready for Fri. 6 March.", "03-06", ""},
		{"Could you send it in 3 days?", "02-28", ""},
		{"by 13/4", "04-13", ""},
		{"by 4/13/26", "04-13", ""},
		{"Could you look at it today?", "02-25", "today"},
		{"Send it tomorrow morning.", "02-26", ""},
		{"Can you send the meeting notes next Tuesday?", "03-03", "next Tuesday"},
		{"Please send it on Friday.", "02-27", ""},
		{"Can you get back to me this week?", "02-27", ""},
		{"by Tuesday next week", "03-03", ""},
		{"by Wednesday", "03-04", ""},
		{"by noon tomorrow", "02-26 12:00", ""},
		{"by 3pm", "02-25 15:00", ""},
		{"by 9am", "02-26 09:00", ""},
		{"Friday at the latest", "02-27", "Friday at the latest"},
		{"Send the slides before Friday's meeting.", "02-27", ""},
		{"For Monday's launch, can you send the copy by tomorrow?", "02-26", ""},
		{"Send it by Friday, 3 copies.", "02-27", ""},
	})
}

func TestChineseDeadlines(t *testing.T) {
	check(t, Find, wednesday, []example{
		{"请在下周三前回复", "03-04", "下周三前"},
		{"本周五之前给我", "02-27", "本周五之前"},
		{"3月3日前提交", "03-03", "3月3日前"},
		{"三月三号以前", "03-03", "三月三号以前"},
		{"2026年3月15日之前", "03-15", ""},
		{"麻烦月底前付款", "02-28", "月底前"},
		{"三月底前", "03-31", ""},
		{"下个月5号前", "03-05", ""},
		{"二十八号前", "02-28", ""},
		{"今天下班前发我", "02-25", "今天下班前"},
		{"明天中午前", "02-26 12:00", "明天中午前"},
		{"周五下午三点半前", "02-27 15:30", ""},
		{"请于三个工作日内确认", "03-02", "三个工作日内"},
		{"最晚周五给我", "02-27", "最晚周五"},
		{"报名截止日期：3月10日", "03-10", ""},
		{"禮拜五前給我", "02-27", "禮拜五前"},
		{"下個星期一之前", "03-02", ""},
		{"请在15日内付款", "03-12", "15日内"},
		{"本周内回复", "02-27", "本周内"},
		{"明天能发我吗", "02-26", "明天"},
		{"麻烦确认一下周五前能否发货", "02-27", "周五前"},
		{"请在３月３日前回复", "03-03", ""},
		{"请 by Friday 回复", "02-27", ""},
	})
}

func TestTopicsAndUnclearDatesAreNoDeadline(t *testing.T) {
	for _, sentence := range []string{
		"Can we meet on Friday?", "Are you free next Tuesday?", "Could you stop by tomorrow?",
		"Can you resend the invoice from 3 March?", "Send me the agenda for tomorrow.", "Please review today's figures.",
		"Can you confirm that the shop is open tomorrow?", "I saw Lee today, can you send the file?",
		"Send the March 3 invoice.", "Can we meet in two weeks?", "by 3/4", "by 03/04/2026", "by 30 February", "by 20 February", "It was due Monday.", "by 2025-03-03",
		"Leave it by the 3rd floor lift.", "Raise it by 5.", "Raise it by 2.5", "Pay within 30 days of delivery.",
		"Can you extend it by two weeks?", "The delay is due to Monday's storm.", "Good morning, can you help?",
		"请发一下周五的会议纪要", "三天前发的邮件看了吗", "明天有空吗", "上周五前就该给我", "本周一前", "请送到3号楼前", "请快一点发我",
	} {
		check(t, Find, wednesday, []example{{sentence: sentence}})
	}
}

func TestYearRollsOver(t *testing.T) {
	check(t, Find, time.Date(2025, 12, 22, 9, 0, 0, 0, time.UTC), []example{
		{"by 5 January", "01-05", ""},
		{"1月5日前", "01-05", ""},
		{"by the 5th", "01-05", ""},
		{"by the end of January", "01-31", ""},
		{"by 15 December", "", ""},
	})
	check(t, Find, time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC), []example{{"by 28 December", "", ""}})
}

func TestDeadlineIsInTheSendersZone(t *testing.T) {
	m, _ := Find("by Friday", wednesday)
	if want := time.Date(2026, 2, 27, 15, 59, 59, 0, time.UTC); !m.At.Equal(want) {
		t.Errorf("got %v, want %v", m.At, want)
	}
}

func TestUndatedMailHasNoDeadline(t *testing.T) {
	check(t, Find, time.Time{}, []example{{sentence: "by Friday"}})
}

func TestPromises(t *testing.T) {
	check(t, FindPromise, wednesday, []example{
		{"I'll get back to you Monday.", "03-02", "Monday"},
		{"Will look next week", "03-06", "next week"},
		{"I'm back on the 12th.", "03-12", ""},
		{"Away today, will reply on Friday.", "02-27", ""},
		{"I'm away until 9 March.", "03-09", ""},
		{"You'll have it in two weeks.", "03-11", ""},
		{"Give me a couple of days.", "02-27", ""},
		{"明天答复你", "02-26", "明天"},
		{"下周给您", "03-06", "下周"},
		{"三天后给你", "02-28", ""},
		{"I got your note on Monday.", "", ""},
		{"I'll check Friday's figures.", "", ""},
		{"我看一下周五的安排", "", ""},
		{"I'll check the 30 day terms.", "", ""},
	})
}

func FuzzFind(f *testing.F) {
	f.Add("by Friday, March 13, 2026 at 5:30pm or within 3 days, 13/4")
	f.Add("请在下周三下午三点半前，最晚３月底")
	f.Fuzz(func(t *testing.T, sentence string) {
		for _, find := range []func(string, time.Time) (Match, bool){Find, FindPromise} {
			if m, ok := find(sentence, wednesday); ok && (!m.At.After(wednesday) || sentence[m.Start:m.End] == "") {
				t.Errorf("%q gives %+v", sentence, m)
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for b.Loop() {
		Find("Could you send me the signed agenda?", wednesday)
	}
}
