package scan_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"openloops/internal/ledger"
	"openloops/internal/testing/mailtest"
)

// someMail draws a few threads, with copies, drafts, chats and mail from the future.
func someMail(t *rapid.T) mails {
	people := rapid.SampledFrom([]string{me, me, lee, kim, priya})
	texts := rapid.SampledFrom([]string{question, answered, "麻烦发一下报价单", "收到，我看一下", "Any update?", "Never mind, found it."})
	headers := rapid.SampledFrom([]string{
		"X-Note: none", "X-Note: none", "X-Note: none", autoReply, "X-Gmail-Labels: Drafts", "X-Gmail-Labels: Chat",
		"X-Gmail-Labels: Trash", "X-Mozilla-Status: 0009", "X-Unsent: 1",
	})
	var all mails
	for n := range rapid.IntRange(1, 4).Draw(t, "threads") {
		var thread mails
		for i := range rapid.IntRange(1, 4).Draw(t, "length") {
			m := says(people.Draw(t, "from"), people.Draw(t, "to"), texts.Draw(t, "text"), headers.Draw(t, "header"))
			m.ID = fmt.Sprintf("<%d.%d@example.com>", n, i)
			m.Date = mailtest.Start.AddDate(0, 0, rapid.IntRange(0, 60).Draw(t, "day"))
			thread = append(thread, m)
		}
		all = append(all, story(thread...)...)
	}
	return append(all, rapid.SliceOfN(rapid.SampledFrom(all), 0, 3).Draw(t, "copies")...)
}

func TestAccountsAddUp(t *testing.T) {
	mailtest.Property(t, func(rt *rapid.T) {
		mail := someMail(rt)
		const broken = "From - \nFrom: lee@paperkite.example\nTo: sam@example.com\nSubject: no date at all\n\nHello\n"
		s := newRun(mailtest.WriteFile(t, t.TempDir(), "mail.mbox", mailtest.Mbox(mail)+broken)).report(t).Summary
		messages := s.TotalMessages + s.DuplicateCount + s.DraftCount + s.UnsentCount + s.ChatCount + s.ExpungedCount + s.AfterAsOfCount + s.SkippedCount
		threads := s.OverdueCount + s.OpenCount + s.SnoozedCount + s.ClosedByReplyCount + s.LowSignalCount +
			s.TooRecentCount + s.IgnoredByStateCount + s.UnknownDirectionCount
		if s.MessagesFound != len(mail)+1 || messages != s.MessagesFound || s.SkippedCount != 1 || threads != s.TotalThreads {
			rt.Fatalf("%d messages gave %+v", len(mail)+1, s)
		}
	})
}

func TestEveryFormatGivesTheSameLoops(t *testing.T) {
	mailtest.Property(t, func(rt *rapid.T) {
		mail, dir := someMail(rt), t.TempDir()
		want := withoutPlaces(newRun(mailtest.WriteFile(t, dir, "mail.mbox", mailtest.Mbox(mail))).report(t))
		var archive bytes.Buffer
		writer := zip.NewWriter(&archive)
		for i, m := range rapid.Permutation(mail).Draw(rt, "order") {
			mailtest.WriteFile(t, dir, fmt.Sprintf("maildir/cur/%d.host;2,S", i), m.EML())
			mailtest.WriteFile(t, dir, fmt.Sprintf("eml/%d.eml", i), strings.ReplaceAll(m.EML(), "\n", "\r\n"))
			member, err := writer.Create(fmt.Sprintf("Takeout/Mail/%d.mbox", i))
			if err == nil {
				_, err = io.WriteString(member, mailtest.Mbox(mails{m}))
			}
			if err != nil {
				rt.Fatal(err)
			}
		}
		if err := writer.Close(); err != nil {
			rt.Fatal(err)
		}
		mailtest.WriteFile(t, dir, "takeout.zip", archive.String())
		for _, name := range []string{"maildir", "eml", "takeout.zip", "."} {
			if got := withoutPlaces(newRun(filepath.Join(dir, name)).report(t)); !reflect.DeepEqual(got, want) {
				rt.Fatalf("%s gave\n%+v\nand the mbox\n%+v", name, got, want)
			}
		}
	})
}

func withoutPlaces(r *ledger.Report) []ledger.Loop {
	loops := slices.Concat(r.OpenLoops, r.OwedLoops, r.RecentLoops)
	for _, loop := range loops {
		for _, doubt := range loop.Doubts {
			if doubt.Message != nil {
				doubt.Message.Location = ledger.Location{}
			}
		}
		for i := range loop.Timeline {
			loop.Timeline[i].Location = ledger.Location{}
		}
	}
	return loops
}
