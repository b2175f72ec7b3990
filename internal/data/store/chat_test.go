package store_test

import (
	"reflect"
	"strings"
	"testing"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/scan"
	"openloops/internal/testing/chattest"
	"openloops/internal/testing/mailtest"
	"openloops/signals"
)

func TestAnUpdateFollowsASlackExportAsItChanges(t *testing.T) {
	const story = `people me=Sam Rivera, lee=Lee Chen
		in dm lee
		1 02-02 09:00 lee: can you send me the lease by Friday?
		2 02-03 09:00 me: is it ok if I take Monday off?`
	first, later := chattest.Of(story), chattest.Of(story+" {+1:lee}\n3 02-04 09:00 lee: any update on the lease?")
	onEach(t, func(t *testing.T, k kept) {
		dir := first.Write(t, t.TempDir())
		for _, step := range []struct {
			file, content string
			read, loops   int
		}{
			{"notes.txt", "", 2, 2},
			{"D1/2026-02-03.json", later.Files["D1/2026-02-03.json"], 1, 1},
			{"D1/2026-02-04.json", later.Files["D1/2026-02-04.json"], 1, 1},
			{"users.json", strings.Replace(later.Files["users.json"], "lee@", "l.chen@", 1), 3, 1},
		} {
			mailtest.WriteFile(t, dir, step.file, step.content)
			if read, again := k.add(dir), k.add(dir); read != step.read || again != 0 {
				t.Errorf("after %s: read %d and then %d, want %d", step.file, read, again, step.read)
			}
			job := &scan.Job{Inputs: []string{dir}, AsOf: now, Settings: ledger.Configuration{
				Identities: []string{"sam@example.com"}, Direction: ledger.Both, RequestThreshold: signals.DefaultThreshold,
			}}
			scanned, err := job.Prepare(t.Context(), dir+"/state.json")
			must(t, err)
			want, _ := scanned.Report()
			got, _ := (&scan.Scan{Job: job, Box: k.box()}).Report()
			got.Sources, want.Sources, got.Summary.OtherFileCount = nil, nil, want.Summary.OtherFileCount
			if !reflect.DeepEqual(got, want) || len(got.OpenLoops)+len(got.OwedLoops) != step.loops {
				t.Fatalf("after %s:\n got %+v\nwant %+v", step.file, got, want)
			}
		}
	})
}
