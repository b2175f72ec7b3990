package history

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/subject"
	"openloops/internal/data/store"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
	"openloops/signals"
)

// shelved is a story, with the source of its first message: it goes when that is removed.
type shelved struct {
	Story
	Source int64 `json:"source"`
}

const stories = store.Shelf[shelved]("stories")

func (s *shelved) note() store.Note[shelved] {
	return store.Note[shelved]{Name: s.LoopID, Source: &store.Source{ID: s.Source}, Value: *s}
}

// Tell adds to the stories what an update has found. changes are those since the last report.
func Tell(ctx context.Context, s *store.Store, box *mailbox.Mailbox, r *ledger.Report, changes []LoopChange, now time.Time) error {
	known, err := stories.All(ctx, s)
	if err != nil {
		return err
	}
	sources, err := s.Sources(ctx)
	if err != nil {
		return err
	}
	var ended []*shelved
	renamed := map[string]bool{}
	for _, c := range changes {
		if story, ok := known[c.PreviousLoopID]; ok && c.Status != "" && known[c.LoopID].LoopID == "" && c.Change != Dismissed {
			story.Turns = slices.Clone(story.Turns)
			known[c.LoopID], renamed[c.PreviousLoopID] = story, true
		} else if story, ok := known[c.LoopID]; ok && c.Status == "" && c.Change != Dismissed && !story.hasEnded() {
			what := WasUnlisted
			if c.Change == Answered {
				what = WasSettled
			}
			story.add(Turn{What: what, At: r.GeneratedAt})
			ended = append(ended, &story)
		}
	}
	dateAnswers(ended, box)
	notes := each.Of(ended, (*shelved).note)
	for loop := range ledger.All(r) {
		delete(renamed, loop.LoopID) // a loop that was split keeps its story in both parts
		story, isKnown := known[loop.LoopID]
		if !isKnown && loop.Status == ledger.Recent || !story.follow(loop, now) {
			continue
		}
		if story.Source = cmp.Or(sourceOf(loop, box, sources), story.Source); story.Source != 0 {
			notes = append(notes, story.note())
		}
	}
	if err := stories.Put(ctx, s, notes...); err != nil {
		return err
	}
	return stories.Drop(ctx, s, slices.Collect(maps.Keys(renamed))...)
}

func sourceOf(loop *ledger.Loop, box *mailbox.Mailbox, sources []*store.Source) int64 {
	twins := box.Between(loop.SentAt, loop.SentAt)
	if at := slices.IndexFunc(twins, func(m *mailbox.Message) bool { return len(sources) == 1 || m.Key() == loop.Messages[0].Key }); at >= 0 {
		for _, source := range sources {
			if source.Path == twins[at].Place.Source {
				return source.ID
			}
		}
	}
	return 0
}

// dateAnswers moves each settling back to the first real reply, under the loop's subject,
// from the side that was waited on. Where there is none, it stays at the update that saw it.
func dateAnswers(ended []*shelved, box *mailbox.Mailbox) {
	type awaited struct{ sender, title string }
	name := func(sender, text string) awaited {
		title, _ := subject.Split(text)
		return awaited{sender, strings.ToLower(title)}
	}
	waiting := map[awaited][]*shelved{}
	var from, to time.Time
	for _, story := range ended {
		if last := story.standing(); last.What == WasSettled {
			senders := []string{""} // the owner
			if story.Direction == ledger.Awaited {
				senders = each.Of(story.Parties, ledger.Person.Handle)
			}
			for _, sender := range senders {
				waiting[name(sender, story.Subject)] = append(waiting[name(sender, story.Subject)], story)
			}
			if asked := story.lastAsked(); to.IsZero() || asked.Before(from) {
				from, to = asked, last.At
			}
		}
	}
	for _, m := range box.Between(from, to) {
		var sender string
		if !m.From.Mine {
			sender = scan.PersonOf(m.From).Handle()
		}
		if m.Said != nil && m.Said.Stance&signals.Substantive != 0 {
			for _, story := range waiting[name(sender, m.Subject)] {
				if turn := &story.Turns[len(story.Turns)-1]; m.At().After(story.lastAsked()) && m.At().Before(turn.At) {
					turn.At = m.At()
				}
			}
		}
	}
}

// TellDecisions adds to the stories of loops that the owner has just decided.
func TellDecisions(ctx context.Context, s *store.Store, loops []ledger.Loop, now time.Time) error {
	known, err := stories.Get(ctx, s, each.Of(loops, func(loop ledger.Loop) string { return loop.LoopID })...)
	if err != nil {
		return err
	}
	var notes []store.Note[shelved]
	for i := range loops {
		if story, ok := known[loops[i].LoopID]; ok && story.follow(&loops[i], now) {
			notes = append(notes, story.note())
		}
	}
	return stories.Put(ctx, s, notes...)
}

// StoriesWith returns those with the person of this handle, the latest news first.
func StoriesWith(ctx context.Context, s *store.Store, handle string) ([]Story, error) {
	known, err := stories.All(ctx, s)
	found := []Story{}
	for _, story := range known {
		if slices.ContainsFunc(story.Parties, func(p ledger.Person) bool { return strings.EqualFold(p.Handle(), handle) }) {
			found = append(found, story.Story)
		}
	}
	slices.SortFunc(found, func(a, b Story) int {
		return cmp.Or(b.Turns[len(b.Turns)-1].At.Compare(a.Turns[len(a.Turns)-1].At), cmp.Compare(a.LoopID, b.LoopID))
	})
	return found, err
}
