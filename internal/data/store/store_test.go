package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/data/store"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/testing/dbtest"
	"openloops/internal/testing/mailtest"
	"openloops/parser"
)

var now = mailtest.Start.AddDate(1, 0, 0)

// kept is a store under test.
type kept struct {
	*store.Store
	t      *testing.T
	target string
}

func open(t *testing.T, target string) kept {
	t.Helper()
	s, err := store.Open(t.Context(), target)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return kept{s, t, target}
}

func onEach(t *testing.T, test func(t *testing.T, k kept)) {
	dbtest.Each(t, func(t *testing.T, fresh func() string) { test(t, open(t, fresh())) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// add adds an export, or one that is known, and returns how many messages were read.
func (k kept) add(path string) int {
	k.t.Helper()
	source, err := k.Add(k.t.Context(), path)
	must(k.t, err)
	return k.refresh(source)
}

func (k kept) refresh(source *store.Source) int {
	k.t.Helper()
	read, err := k.Refresh(k.t.Context(), source, now, nil)
	must(k.t, err)
	return read
}

func (k kept) box() *mailbox.Mailbox {
	k.t.Helper()
	box, err := k.Mailbox(k.t.Context(), now, []string{"sam@example.com"})
	must(k.t, err)
	return box
}

// want checks that the store holds each of so many messages once.
func (k kept) want(messages int) *mailbox.Mailbox {
	k.t.Helper()
	box := k.box()
	if a := box.Accounts; a.TotalMessages != messages || a.MessagesFound != messages {
		k.t.Fatalf("%d messages in %d copies, want %d", a.TotalMessages, a.MessagesFound, messages)
	}
	return box
}

func letters(from, to int) (mails []mailtest.Mail) {
	for n := from; n < to; n++ {
		mails = append(mails, mailtest.Mail{
			From: mailtest.Lee, To: mailtest.Me, ID: mailtest.ID(n), Subject: fmt.Sprint("Lot ", n), Text: "Could you sign for the quinces?",
			Date: mailtest.Start.Add(time.Duration(n) * time.Minute),
		})
	}
	return mails
}

func TestOnlyWhatIsNewIsRead(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		dir := t.TempDir()
		whole := mailtest.Mbox(letters(0, 60))
		source, err := k.Add(t.Context(), mailtest.WriteFile(t, dir, "Inbox", "")) // only once: adding it again reads a damaged file anew
		must(t, err)
		for _, step := range []struct {
			content     string
			read, total int
		}{
			{mailtest.Mbox(letters(0, 50)), 50, 50},
			{whole[:len(whole)-20], 11, 60}, // the last old message again, and one that is half written
			{whole, 1, 60},
			{strings.Replace(whole, "Lot 7", "Lot X", 1), 60, 60},
			{mailtest.Mbox(letters(55, 70)), 15, 70}, // next month's export in its place
		} {
			mailtest.WriteFile(t, dir, "Inbox", step.content)
			if read := k.refresh(source); read != step.read {
				t.Errorf("read %d messages, want %d", read, step.read)
			}
			if box := k.want(step.total); step.content == whole && box.Problems != nil {
				t.Errorf("problems: %v", box.Problems)
			}
			if k.refresh(source) != 0 {
				t.Error("an unchanged file was read")
			}
		}
	})
}

func TestARewriteIsNoticedThoughSizeAndTimeAreKept(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		dir := t.TempDir()
		for _, subject := range []string{"Lot 1", "Lot X"} {
			path := mailtest.WriteFile(t, dir, "Inbox", strings.Replace(mailtest.Mbox(letters(1, 4)), "Lot 1", subject, 1))
			must(t, os.Chtimes(path, now, now))
			k.add(path)
			if got := k.want(3).Messages[0].Subject; got != subject && os.PathSeparator == '/' {
				t.Errorf("the subject is %q, want %q", got, subject)
			}
		}
	})
}

func TestMailThatMovesToTrashIsOnlyThere(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		dir, mails := t.TempDir(), letters(0, 3)
		paths := each.Of(mails, func(m mailtest.Mail) string {
			return mailtest.WriteFile(t, dir, fmt.Sprintf("cur/%d.host", m.Date.Unix()), m.EML())
		})
		junk := func(read int, want ...bool) {
			t.Helper()
			if got := k.add(dir); got != read {
				t.Errorf("read %d messages, want %d", got, read)
			}
			if got := each.Of(k.want(3).Messages, func(m *mailbox.Message) bool { return m.Junk }); !slices.Equal(got, want) {
				t.Errorf("in Trash: %v, want %v", got, want)
			}
		}
		junk(3, false, false, false)
		must(t, os.Remove(paths[0]))
		junk(0, false, false, false)
		trashed := mailtest.WriteFile(t, dir, ".Trash/cur/1767603600.host", mails[0].EML())
		junk(1, true, false, false)
		must(t, os.Remove(trashed))
		junk(0, true, false, false)
	})
}

func TestMailThatHasLeftItsFileKeepsItsOwnRecipients(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		dir, mails := t.TempDir(), letters(0, 3)
		mails[0].To = mailtest.Kim
		k.add(mailtest.WriteFile(t, dir, "Inbox", mailtest.Mbox(mails)))
		k.add(mailtest.WriteFile(t, dir, "Inbox", mailtest.Mbox(mails[2:])))
		for range 2 { // the first tidies its batch
			if all := k.want(3).Messages; all[0].To()[0].Mine || !all[1].To()[0].Mine {
				t.Errorf("they went to %v and %v", all[0].To()[0], all[1].To()[0])
			}
		}
	})
}

func TestMailOutlivesItsExportAndANeverReadOneIsSaid(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		path := mailtest.WriteFile(t, t.TempDir(), "old.mbox", mailtest.Mbox(letters(0, 5)))
		k.add(path)
		must(t, os.Remove(path))
		if k.add(path); k.want(5).Problems != nil {
			t.Errorf("problems: %v", k.box().Problems)
		}
		k.add(t.TempDir())
		if problems := k.want(5).Problems; len(problems) != 1 || !strings.HasPrefix(problems[0].Reason, "never read") {
			t.Errorf("problems: %v", problems)
		}
	})
}

func TestAStoppedReadingShowsNothingAndResumesThoughItsFileHasChanged(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		const count = 9000
		dir, mails := t.TempDir(), letters(0, count)
		for i := range mails {
			mails[i].Text += strings.Repeat("\n> An earlier line.", 60)
		}
		source, err := k.Add(t.Context(), mailtest.WriteFile(t, dir, "Inbox", mailtest.Mbox(mails)))
		must(t, err)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		interrupted := func() bool {
			status, err := k.Status(t.Context(), source)
			return status.Unfinished > 0 && status.Messages == 0 && err == nil
		}
		_, err = k.Refresh(ctx, source, now, func(_, _ int64) {
			if interrupted() {
				stop()
			}
		})
		if err == nil || !interrupted() {
			t.Fatalf("it was not stopped halfway: %v", err)
		}
		k.want(0)
		// The first messages stay where they are, one of them with other words, and the rest move.
		mails[5].Text = strings.Replace(mails[5].Text, "quinces", "medlars", 1)
		mails[300].Text += "\n> One more."
		k.add(mailtest.WriteFile(t, dir, "Inbox", mailtest.Mbox(mails)))
		if said := k.want(count).Messages[5].Said; !strings.Contains(said.Excerpt, "medlars") {
			t.Errorf("the old words were kept: %s", said.Excerpt)
		}
	})
}

func TestRecordsOfAnotherBuildAreMadeAgainFromTheStoredText(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		path := mailtest.WriteFile(t, t.TempDir(), "Inbox", mailtest.Mbox(letters(0, 5)))
		k.add(path)
		must(t, os.Remove(path))
		dbtest.Exec(t, k.target, `UPDATE batches SET records = 'from another build'`)
		if requests := k.want(5).Messages[0].Said.Requests; len(requests) != 1 {
			t.Errorf("requests: %v", requests)
		}
		dbtest.Exec(t, k.target, `UPDATE batches SET mail = 'lost'`)
		k.want(5) // from the records that were just made
		dbtest.Exec(t, k.target, `UPDATE batches SET records = 'lost'`)
		if _, err := k.Mailbox(t.Context(), now, nil); !strings.Contains(fault.Hint(err), "add` your exports again") {
			t.Errorf("a damaged store gives %v", err)
		}
	})
}

func TestTwoUpdatesTakeTurnsAndAReaderDoesNotWait(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		path := mailtest.WriteFile(t, t.TempDir(), "Inbox", mailtest.Mbox(letters(0, 5)))
		unlock, err := k.Lock(t.Context(), func() { t.Error("nobody else has the lock") })
		must(t, err)
		other, waits := open(t, k.target), make(chan bool)
		var second sync.WaitGroup
		second.Go(func() {
			unlock, err := other.Lock(t.Context(), func() { close(waits) })
			if err != nil {
				t.Error(err)
				return
			}
			defer unlock()
			if read := other.add(path); read != 0 {
				t.Errorf("the second update read %d messages", read)
			}
		})
		<-waits
		k.add(path)
		if sources, err := other.Sources(t.Context()); err != nil || len(sources) != 1 {
			t.Errorf("a reader sees %v, %v", sources, err)
		}
		unlock()
		second.Wait()
		k.want(5)
	})
}

func TestRemoveLeavesNoTrace(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		const shelf store.Shelf[string] = "test"
		dir := t.TempDir()
		k.add(mailtest.WriteFile(t, dir, "a", mailtest.Mbox(letters(0, 5))))
		k.add(mailtest.WriteFile(t, dir, "b", strings.ReplaceAll(mailtest.Mbox(letters(5, 7)), "quinces", "medlars")))
		sources, err := k.Sources(t.Context())
		must(t, err)
		must(t, shelf.Put(t.Context(), k.Store, store.Note[string]{Name: "a", Source: sources[0], Value: "quinces"}, store.Note[string]{Name: "b", Source: sources[1], Value: "medlars"}))
		must(t, k.Remove(t.Context(), sources[0]))
		must(t, k.Scrub(t.Context()))
		k.want(2)
		if notes, err := shelf.All(t.Context(), k.Store); err != nil || len(notes) != 1 || notes["b"] != "medlars" {
			t.Errorf("notes: %v, %v", notes, err)
		}
		files, _ := filepath.Glob(k.target + "*")
		for _, file := range files {
			if data, _ := os.ReadFile(file); bytes.Contains(data, []byte("quinces")) || file == k.target && !bytes.Contains(data, []byte("medlars")) {
				t.Errorf("%s holds the removed text, or lacks the other", file)
			}
			if info, _ := os.Stat(file); info.Mode().Perm()&0o077 != 0 && os.PathSeparator == '/' {
				t.Errorf("%s has the mode %v", file, info.Mode())
			}
		}
	})
}

func TestANewerStoreIsRefusedAndLeftAsItIs(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		must(t, k.Close())
		dbtest.Exec(t, k.target, `UPDATE openloops SET format = 99`)
		before, _ := os.ReadFile(k.target)
		_, err := store.Open(t.Context(), k.target)
		if after, _ := os.ReadFile(k.target); err == nil || !strings.Contains(err.Error(), "format 99") || !bytes.Equal(before, after) {
			t.Errorf("got %v; unchanged: %t", err, bytes.Equal(before, after))
		}
	})
}

func TestAFileThatIsNoStoreSaysHowToRebuild(t *testing.T) {
	_, err := store.Open(t.Context(), mailtest.WriteFile(t, t.TempDir(), "store.db", strings.Repeat("not a database ", 99)))
	if !strings.Contains(fault.Hint(err), "move the files store.db*") {
		t.Errorf("got %v", err)
	}
}

func TestAStoreThatLacksATableSaysHowToRebuild(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		dbtest.Exec(t, k.target, `DROP TABLE batches`)
		if _, err := k.Count(t.Context()); !strings.Contains(fault.Hint(err), "add` your exports again") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAWriteThatFailsLosesNothing(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		dir := t.TempDir()
		k.add(mailtest.WriteFile(t, dir, "Inbox", mailtest.Mbox(letters(0, 5))))
		source, err := k.Add(t.Context(), mailtest.WriteFile(t, dir, "Inbox", mailtest.Mbox(letters(0, 9))))
		must(t, err)
		dbtest.Exec(t, k.target, `CREATE UNIQUE INDEX no_room ON batches (source)`)
		if _, err := k.Refresh(t.Context(), source, now, nil); !strings.Contains(fault.Hint(err), "what was stored before is whole") {
			t.Errorf("got %v", err)
		}
		k.want(5)
		dbtest.Exec(t, k.target, `DROP INDEX no_room`)
		k.add(source.Path)
		k.want(9)
	})
}

func TestAPasswordIsInNoNameOrError(t *testing.T) {
	socket := "?host=" + t.TempDir() // where no server listens
	for _, target := range []string{
		"postgres://sam:hunter2@/mail" + socket, "postgres:///mail" + socket + "&password=hunter2", "postgres://sam:hunter2@/mail" + socket + "&sslmode=odd",
		"postgres://sam:hunter2%@/mail" + socket, "postgres://sam:12/hunter2@/mail" + socket, "postgres://sam:12#hunter2@/mail" + socket,
	} {
		name, _ := store.WithoutPassword(target)
		if _, err := store.Open(t.Context(), target); err == nil || strings.Contains(name+err.Error()+fault.Hint(err), "hunter2") {
			t.Errorf("%s is named %q, and gives %v", target, name, err)
		}
	}
}

func TestASnapshotFindsTextUntilAnUpdateMovesIt(t *testing.T) {
	onEach(t, func(t *testing.T, k kept) {
		dir := t.TempDir()
		k.add(mailtest.WriteFile(t, dir, "Inbox", mailtest.Mbox(letters(0, 5))))
		snap, err := k.Snapshot(t.Context(), now, nil)
		must(t, err)
		var subjects []string
		visit := func(_ *mailbox.Message, text *parser.Message) { subjects = append(subjects, text.Subject) }
		if must(t, snap.Texts(t.Context(), snap.Messages[3:], visit)); !slices.Equal(subjects, []string{"Lot 3", "Lot 4"}) {
			t.Errorf("got %q", subjects)
		}
		k.add(mailtest.WriteFile(t, dir, "Inbox", mailtest.Mbox(letters(1, 6))))
		k.want(6)
		if !errors.Is(snap.Texts(t.Context(), snap.Messages, visit), store.ErrChanged) {
			t.Error("the update went unnoticed")
		}
	})
}
