package store_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/scan"
	"openloops/internal/testing/dbtest"
	"openloops/internal/testing/mailtest"
	"openloops/signals"
)

// randomMail is threads of requests, answers, promises and noise, out of order and some of it twice.
func randomMail(random *rand.Rand) (mails []mailtest.Mail) {
	texts := []string{
		"Could you send me the lease by Friday?", "Got it, I'll check.", "Any update on the lease?", "Here is the lease.", "Never mind, found it.",
		"I'll send you the invoice next week.", "麻烦下周三前把报价发我。", "报价见附件。", "Lunch today?", "The fair went well.",
	}
	for n := range 12 {
		other := []string{mailtest.Lee, mailtest.Kim, mailtest.Priya}[random.IntN(3)]
		story := make([]mailtest.Mail, 1+random.IntN(4))
		for i := range story {
			m := mailtest.Says(mailtest.Me, other, texts[random.IntN(len(texts))])
			if random.IntN(2) == 0 {
				m.From, m.To = m.To, m.From
			}
			m.ID, m.Date = mailtest.ID(10*n+i), mailtest.Start.Add(time.Duration(30*n+20*i)*time.Hour)
			story[i] = m
		}
		mails = append(mails, mailtest.Story(story...)...)
	}
	mails = append(mails, mails[:5]...)
	random.Shuffle(len(mails), func(i, j int) { mails[i], mails[j] = mails[j], mails[i] })
	return mails
}

func TestAnUpdateGivesTheLoopsOfAScanHoweverTheMailCame(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, fresh func() string) {
		for seed := range uint64(12) {
			random, dir, k := rand.New(rand.NewPCG(seed, 0)), t.TempDir(), open(t, fresh())
			names := []string{"Inbox", "Trash", "maildir"}
			mboxes, inputs := map[string][]mailtest.Mail{}, []string{}
			for group := range slices.Chunk(randomMail(random), 1+random.IntN(9)) {
				name := names[random.IntN(len(names))]
				path := dir + string(os.PathSeparator) + name
				if name == "maildir" {
					for _, m := range group {
						mailtest.WriteFile(t, path, fmt.Sprintf("cur/%d.%d.host", m.Date.Unix(), random.Uint32()), m.EML())
					}
				} else {
					if mboxes[name] = append(mboxes[name], group...); random.IntN(4) == 0 {
						slices.Reverse(mboxes[name])
					}
					mailtest.WriteFile(t, dir, name, mailtest.Mbox(mboxes[name]))
				}
				if k.add(path); random.IntN(2) == 0 {
					k.box()
				}
				inputs = append(inputs, path)
			}
			slices.Sort(inputs)
			job := &scan.Job{Inputs: slices.Compact(inputs), AsOf: now, Settings: ledger.Configuration{
				Identities: []string{"sam@example.com"}, Direction: ledger.Both, RequestThreshold: signals.DefaultThreshold,
			}}
			scanned, err := job.Prepare(t.Context(), dir+"/state.json")
			must(t, err)
			want, _ := scanned.Report()
			got, _ := (&scan.Scan{Job: job, Box: k.box()}).Report()
			got.Sources, want.Sources = nil, nil // whose digests cover the readings
			if !reflect.DeepEqual(got, want) || len(want.OpenLoops)+len(want.OwedLoops) == 0 {
				t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, got.Summary, want.Summary)
			}
		}
	})
}
