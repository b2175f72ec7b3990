package cli_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"openloops/internal/data/history"
	"openloops/internal/data/store"
	"openloops/internal/testing/dbtest"
	"openloops/internal/testing/mailtest"
)

func TestAHistoryFollowsItsLoopAndGoesWithItsSource(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, fresh func() string) {
		w := &workplace{t, t.TempDir()}
		target, flags := filepath.Join(w.dir, "home", "store.db"), []string{"--home", "home"}
		if server := fresh(); store.IsServer(server) {
			address, err := url.Parse(server)
			w.must(err)
			password, _ := address.User.Password()
			t.Setenv("PGPASSWORD", password)
			target, flags = server, append(flags, "--store", server)
		}
		run := func(args ...string) []byte {
			t.Helper()
			out, err := w.command(args...).Output()
			w.must(err)
			return out
		}
		mails := mailtest.Story(
			mailtest.Says(mailtest.Me, mailtest.Lee, "Could you please send me the signed copy?"),
			mailtest.Says(mailtest.Me, mailtest.Lee, "Could you please send me the signed copy? I have not had it yet."),
			mailtest.Says(mailtest.Lee, mailtest.Me, "Here is the signed copy."))
		add := func(n int) {
			name := fmt.Sprint(n, ".eml")
			mailtest.WriteFile(t, w.dir, name, mails[n].EML())
			run(append([]string{"add", name, "--identity", "sam@example.com"}, flags...)...)
			run("update", "--home", "home", "--as-of", "2026-02-01")
		}
		want := func(want string) {
			t.Helper()
			s, err := store.Open(t.Context(), target)
			w.must(err)
			stories, err := history.StoriesWith(t.Context(), s, "lee@paperkite.example")
			w.must(err)
			w.must(s.Close())
			var got []string
			for _, story := range stories {
				for _, turn := range story.Turns {
					if got = append(got, string(turn.What)); turn.At.Before(mailtest.Start.AddDate(0, 0, 7)) {
						got = append(got, turn.At.Format("2"))
					}
				}
			}
			if strings.Join(got, " ") != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}

		add(1)
		run("ignore", mailtest.ID(1), "--home", "home")
		run("reopen", mailtest.ID(1), "--home", "home")
		want("opened 6 decided reopened")
		add(0) // older mail, which changes the loop's ID
		want("opened 5 nudged 6 decided reopened")
		add(2)
		want("opened 5 nudged 6 decided reopened settled 7")

		var shown struct{ Conversation struct{ Total int } }
		w.must(json.Unmarshal(run("show", mailtest.ID(2), "--json", "--home", "home"), &shown))
		if shown.Conversation.Total != len(mails) {
			t.Errorf("the conversation has %d messages", shown.Conversation.Total)
		}
		run("remove", "0.eml", "--home", "home")
		want("")
	})
}
