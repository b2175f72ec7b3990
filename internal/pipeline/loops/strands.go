package loops

import (
	"slices"
	"strings"

	"openloops/internal/pipeline/mailbox"
)

// inView is how many strands a message is tried on without being looked up. It
// bounds the work that one message causes in a huge thread.
const inView = 16

// strands are those of one direction.
type strands struct {
	all queue
	// filed finds the strands that are out of view, by the people on their other side.
	filed map[string]*queue
	// unfiled waits until a thread has so many strands, as few ever do.
	unfiled []filing
}

type filing struct {
	strand *strand
	people []*mailbox.Person
}

// A queue holds strands, the oldest first, and drops those that have ended as it meets them.
type queue []*strand

// latest returns up to n open strands from the end.
func (q *queue) latest(n int) []*strand {
	start := len(*q)
	for open := 0; start > 0 && open < n; {
		if start--; !(*q)[start].ended {
			open++
		}
	}
	kept := slices.DeleteFunc((*q)[start:], func(s *strand) bool { return s.ended })
	*q = (*q)[:start+len(kept)]
	return kept
}

func (open *strands) start() *strand {
	s := &strand{}
	open.all = append(open.all, s)
	return s
}

// file makes a strand one that these people's mail is tried on.
func (open *strands) file(s *strand, people ...*mailbox.Person) {
	if len(people) == 0 {
		return
	}
	if open.unfiled = append(open.unfiled, filing{s, people}); open.filed == nil && len(open.all) <= inView {
		return
	}
	if open.filed == nil {
		open.filed = map[string]*queue{}
	}
	for _, f := range open.unfiled {
		for _, p := range f.people {
			for _, key := range keysOf(p) {
				if q := open.filed[key]; q == nil && key != "" {
					open.filed[key] = &queue{f.strand}
				} else if q != nil && !slices.Contains(q.latest(inView), f.strand) {
					*q = append(*q, f.strand)
				}
			}
		}
	}
	open.unfiled = open.unfiled[:0]
}

func keysOf(p *mailbox.Person) [3]string {
	if p.Mine {
		return [3]string{}
	}
	return [...]string{p.Handle, strings.ToLower(p.Name), companyOf(p)}
}

// near returns the open strands that a message may bear on, the oldest first.
func (open *strands) near(m *mailbox.Message) []*strand { return open.of(m.From, m.Recipients()...) }

func (open *strands) of(first *mailbox.Person, others ...*mailbox.Person) []*strand {
	near := open.all.latest(inView)
	if open.filed == nil {
		return near
	}
	near = slices.Clone(near)
	for _, p := range append([]*mailbox.Person{first}, others...) {
		for _, key := range keysOf(p) {
			if q := open.filed[key]; q != nil {
				near = append(near, q.latest(inView)...)
			}
		}
	}
	slices.SortFunc(near, func(a, b *strand) int { return a.entries[0].at - b.entries[0].at })
	return slices.Compact(near)
}

func find(among []*strand, fits func(*strand) bool) *strand {
	if i := slices.IndexFunc(among, fits); i >= 0 {
		return among[i]
	}
	return nil
}

func (open *strands) askedBy(p *mailbox.Person) *strand {
	return find(open.of(p), func(s *strand) bool { return s.askers.has(p) })
}

func (open *strands) latest() *strand {
	if last := open.all.latest(1); len(last) > 0 {
		return last[0]
	}
	return nil
}

// oldest needs one to be open.
func (open *strands) oldest() *strand {
	for open.all[0].ended {
		open.all = open.all[1:]
	}
	return open.all[0]
}

// end asks of each strand whether it ends, and only then ends any.
func end(near []*strand, ends func(*strand) bool) {
	ended := make([]*strand, 0, inView)
	for _, s := range near {
		if ends(s) {
			ended = append(ended, s)
		}
	}
	for _, s := range ended {
		s.ended = true
	}
}

// entries joins the strands, for the thread's one loop that way.
func (open *strands) entries() []entry {
	all := open.all.latest(len(open.all))
	if len(all) == 0 {
		return nil
	}
	entries := all[0].entries
	for _, s := range all[1:] {
		entries = append(entries, s.entries...)
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.at - b.at })
	return slices.CompactFunc(entries, func(a, b entry) bool { return a.at == b.at })
}
