package desk

import (
	"context"
	"slices"
	"strings"
	"time"

	"openloops/internal/data/history"
	"openloops/internal/data/store"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
)

// Past is what has passed between the owner and one person.
type Past struct {
	Person ledger.Person `json:"person"`
	// Yours is how the owner answers them, and Theirs how they answer the owner.
	Yours  Pace `json:"yours"`
	Theirs Pace `json:"theirs"`
	// Loops are a page of those that have ever been listed, the latest news first.
	Loops []history.Story `json:"loops"`
	Paging
	Freshness Freshness `json:"freshness"`
}

// Pace is how fast requests are answered, by all the stored mail.
type Pace struct {
	Asked    int `json:"asked"`
	Answered int `json:"answered"`
	// UsualSeconds is the median wait for the first reply, or nil if there was none.
	UsualSeconds *int64 `json:"usual_seconds"`
}

// Past finds someone by address, or by name when they have none. It fails with ErrNoHome for a scan's report.
func (d *Desk) Past(ctx context.Context, handle string, page Page) (*Past, error) {
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	handle = bareAddress(strings.TrimSpace(handle))
	past := &Past{Freshness: v.freshness()}
	return past, d.inArchive(ctx, v, func(a *archive) error {
		stories, err := history.StoriesWith(ctx, a.store, handle)
		if err != nil {
			return err
		}
		isThem := func(p *mailbox.Person) bool {
			person := scan.PersonOf(p)
			is := !p.Mine && strings.EqualFold(person.Handle(), handle)
			if is && past.Person.Name == "" {
				past.Person = person
			}
			return is
		}
		rules := &loops.Rules{Configuration: v.Configuration}
		past.Yours, past.Theirs = a.pace(rules, isThem, isMine), a.pace(rules, isMine, isThem)
		if past.Person.Handle() == "" && len(stories) == 0 {
			return errNoSuchPerson(handle)
		}
		past.Loops, past.Paging, err = cut(stories, ofMessages(page))
		return err
	})
}

func isMine(p *mailbox.Person) bool { return p.Mine }

// pace times each request from the first asking, as a nudge does not make the wait shorter.
func (a *archive) pace(rules *loops.Rules, isAsker, isAsked func(*mailbox.Person) bool) (pace Pace) {
	var waits []int64
	for _, thread := range a.threads() {
		var request *mailbox.Message
		for _, m := range thread {
			switch {
			case m.Said == nil:
			case request == nil && isAsker(m.From) && slices.ContainsFunc(m.To(), isAsked) && rules.Asks(m):
				request, pace.Asked = m, pace.Asked+1
			case request != nil && isAsked(m.From) && slices.ContainsFunc(m.Recipients(), isAsker):
				request, waits = nil, append(waits, max(m.Unix-request.Unix, 0))
			}
		}
	}
	if pace.Answered = len(waits); len(waits) > 0 {
		slices.Sort(waits)
		pace.UsualSeconds = new((waits[len(waits)/2] + waits[(len(waits)-1)/2]) / 2)
	}
	return pace
}

// chroniclePatience keeps a store that is busy or out of reach from holding up a decision.
const chroniclePatience = 2 * time.Second

// chronicle adds decisions to their loops' stories. If it cannot, the next update does.
func (d *Desk) chronicle(ctx context.Context, loops []ledger.Loop) {
	if !d.HasHome() || len(loops) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, chroniclePatience)
	defer cancel()
	_ = d.withStore(ctx, func(s *store.Store) error { return history.TellDecisions(ctx, s, loops, d.now()) })
}
