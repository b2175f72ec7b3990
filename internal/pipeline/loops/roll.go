package loops

import (
	"slices"

	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// A roll lists the people who must each answer a request of the owner's (rule 12).
type roll struct {
	people []*mailbox.Person
	// places finds them by handle, name and company.
	places   map[string][]int
	answered []bool
	left     int
}

// rollOf returns nil when one answer is enough. It is not when the request says
// so, or when the message gives different people a request each.
func (d *decider) rollOf(m *mailbox.Message, request *record.Request) *roll {
	if !m.From.Mine || len(m.Recipients()) < 2 {
		return nil
	}
	var people []*mailbox.Person
	if request.Kind&signals.Each != 0 {
		people = peopleAsked(m, request)
	} else {
		requests := d.rules.requestsIn(m)
		for i := range requests {
			if named := peopleAsked(m, &requests[i]); len(named) == 1 && isNamed(named[0], &requests[i]) {
				people = append(people, named[0])
			} else {
				return nil
			}
		}
	}
	r := &roll{places: map[string][]int{}}
	for _, p := range people {
		if r.has(p) {
			continue
		}
		for _, key := range keysOf(p) {
			r.places[key] = append(r.places[key], len(r.people))
		}
		r.people = append(r.people, p)
	}
	if r.left = len(r.people); r.left < 2 {
		return nil
	}
	delete(r.places, "")
	r.answered = make([]bool, r.left)
	return r
}

func (r *roll) has(p *mailbox.Person) bool { return r.places[p.Handle] != nil }

func (r *roll) awaits(p *mailbox.Person) bool { return r.has(p) && !r.answered[r.places[p.Handle][0]] }

// excuse takes the recipients of a withdrawal off the roll, and reports whether nobody is left.
func (r *roll) excuse(m *mailbox.Message) (complete bool) {
	for _, p := range m.Recipients() {
		r.tick(p)
	}
	return r.left == 0 || !slices.ContainsFunc(m.Recipients(), isOther)
}

// tick takes an answer, and reports whether it was the last. Someone who is not
// on the roll answers for their namesake, or for their only colleague on it.
func (r *roll) tick(from *mailbox.Person) (complete bool) {
	for _, key := range keysOf(from) {
		if places := r.places[key]; len(places) == 1 {
			if !r.answered[places[0]] {
				r.answered[places[0]] = true
				r.left--
			}
			break
		}
	}
	return r.left == 0
}

// silent returns those who have not answered.
func (r *roll) silent() []*mailbox.Person {
	return slices.DeleteFunc(slices.Clone(r.people), func(p *mailbox.Person) bool { return !r.awaits(p) })
}
