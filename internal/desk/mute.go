package desk

import (
	"context"
	"errors"
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
)

// Target is what to mute or unmute: an address, a domain with its subdomains, or
// the conversation of the loop whose ID is Value. An empty Kind is told from Value.
type Target struct {
	Kind  state.MuteKind `json:"kind"`
	Value string         `json:"value"`
}

// target is a Target that has been checked. loop is set for a conversation that has one.
type target struct {
	Target
	loop *ledger.Loop
}

var (
	addressForm = regexp.MustCompile(`^[^@\s*,;<>]+@[^@\s*,;<>]+$`)
	domainForm  = regexp.MustCompile(`^(\*?@[\pL\pN_-]+|(\*?@|\*?\.)?[\pL\pN_-]+(\.[\pL\pN_-]+)+)\.?$`)
)

// Mute hides, now and in later scans, a conversation's loops or those whose
// parties are all muted.
func (d *Desk) Mute(ctx context.Context, targets ...Target) (*Outcome, error) {
	return d.act(ctx, func(v *view) (plan, error) {
		return v.eachTarget(targets, func(e *state.Edit, t target) error {
			switch {
			case t.Kind != state.Conversation:
				e.MutePeople(t.Kind, t.Value)
			case t.loop != nil:
				e.MuteConversation(t.loop)
			default:
				return fault.New("loop %q %w in the last scan", t.Value, ErrNotFound).
					Try("an address such as lee@example.com, a domain such as example.com, or a loop's ID")
			}
			return nil
		})
	})
}

// Unmute removes mutes. A conversation with no loop left is named by its Mute's Value.
func (d *Desk) Unmute(ctx context.Context, targets ...Target) (*Outcome, error) {
	return d.act(ctx, func(v *view) (plan, error) {
		p, err := v.eachTarget(targets, func(e *state.Edit, t target) error {
			if t.loop != nil && e.UnmuteConversation(t.loop) || e.Unmute(t.Kind, t.Value) {
				return nil
			}
			return fault.New("mute of %q %w", t.Value, ErrNotFound).Try("one that openloops mute lists")
		})
		p.shows = true
		return p, err
	})
}

func (v *view) eachTarget(targets []Target, edit func(*state.Edit, target) error) (plan, error) {
	if len(targets) == 0 {
		return plan{}, fault.New("%w request: it names no address, domain or conversation", ErrInvalid)
	}
	var p plan
	checked := make([]target, len(targets))
	for i, t := range targets {
		var err error
		if checked[i], err = v.check(t); err != nil {
			return plan{}, err
		}
		if loop := checked[i].loop; loop != nil && !slices.Contains(p.named, loop) {
			p.named = append(p.named, loop)
		}
	}
	p.edit = func(e *state.Edit) error {
		for _, t := range checked {
			if err := edit(e, t); err != nil {
				return err
			}
		}
		return nil
	}
	return p, nil
}

func (v *view) check(t Target) (target, error) {
	t.Value = strings.TrimSpace(t.Value)
	if t.Kind == "" {
		t.Kind = v.kindOf(t.Value)
	}
	switch t.Kind {
	case state.Conversation:
		loop, err := v.find(t.Value)
		if errors.Is(err, ErrNotFound) {
			err = nil
		}
		return target{t, loop}, err
	case state.Address:
		if t.Value = bareAddress(t.Value); addressForm.MatchString(t.Value) || v.knows(t.Value) {
			return target{Target: t}, nil
		}
	case state.Domain:
		if domainForm.MatchString("@" + strings.TrimLeft(t.Value, "*@.")) {
			return target{Target: t}, nil
		}
	default:
		return target{}, fault.New("%w kind of mute %q", ErrInvalid, t.Kind).Try("address, domain or conversation")
	}
	return target{}, fault.New("%w %s %q", ErrInvalid, t.Kind, t.Value).
		Try("an address such as lee@example.com, or a domain such as example.com")
}

// kindOf tells what a value names. A Message-ID looks like an address, so what
// the desk knows comes before what the value looks like.
func (v *view) kindOf(value string) state.MuteKind {
	for _, mute := range v.state.Mutes() {
		if state.NormalID(mute.Value) == state.NormalID(value) {
			return mute.Kind
		}
	}
	_, err := v.find(value)
	switch {
	case v.knows(value):
		return state.Address
	case !errors.Is(err, ErrNotFound):
		return state.Conversation
	case domainForm.MatchString(value):
		return state.Domain
	case strings.Contains(value, "@"):
		return state.Address
	}
	return state.Conversation
}

// knows reports whether a loop has this party. Some exports give people a name and no address.
func (v *view) knows(handle string) bool {
	return handle != "" && v.parties()[strings.ToLower(strings.TrimSpace(handle))]
}

// bareAddress reads an address as a mail program copies it: Lee <lee@example.com>.
func bareAddress(text string) string {
	if parsed, err := mail.ParseAddress(text); err == nil {
		return parsed.Address
	}
	return strings.TrimPrefix(text, "mailto:")
}
