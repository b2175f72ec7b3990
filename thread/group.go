package thread

import (
	"cmp"
	"slices"

	"openloops/parser"
)

// How many seconds back a reply or a bounce with no link looks for its thread.
const (
	subjectWindow = 45 * 24 * 60 * 60
	// sentWindow is for the owner's own reply, as Outlook keeps no link in any of them.
	sentWindow   = 366 * 24 * 60 * 60
	bounceWindow = 6 * 24 * 60 * 60 // servers give up after 4 to 5 days: RFC 5321 §4.5.4.1
)

// Group returns the threads as positions in nodes, oldest thread first. A thread
// is in date order, except that a reply never precedes the message it answers.
//
// Message-ID, In-Reply-To, References and the mail system's conversation ID join
// messages, also through missing parents. A reply that these do not lead to an
// earlier message joins the latest thread of the past 45 days with its subject
// and one of its people: its sender if there is such a thread, and else the first
// recipient who has one. The owner does not count as such a person, and their
// reply with no links at all looks back a year for its recipient's message. A bounce
// that names no message joins the owner's latest one to the address that failed.
func Group(nodes []*Node, owner []parser.Address) [][]int {
	g := &grouping{nodes: nodes, byDate: make([]int32, len(nodes)), root: make([]int32, len(nodes)), parent: make([]int32, len(nodes))}
	for i := range g.byDate {
		g.byDate[i], g.root[i], g.parent[i] = int32(i), int32(i), none
	}
	slices.SortFunc(g.byDate, g.compareDates)
	g.joinByLinks()
	mine := map[hash]bool{}
	for _, who := range owner {
		mine[addressHash(who.Email)], mine[nameHash(who.Name)] = true, true
	}
	g.joinBySubject(mine)
	g.joinBounces(mine)
	return g.threads()
}

const none = -1

// grouping is a union-find over nodes, in which a set's root is its oldest node.
type grouping struct {
	nodes  []*Node
	byDate []int32
	root   []int32
	// parent is the message that each one answers directly, or none.
	parent []int32
}

// compareDates puts, within one second, replies after what they may answer.
func (g *grouping) compareDates(a, b int32) int {
	switch x, y := g.nodes[a], g.nodes[b]; {
	case x.date != y.date:
		return cmp.Compare(x.date, y.date)
	case x.responds() == y.responds():
		return cmp.Compare(a, b)
	case x.responds():
		return 1
	}
	return -1
}

func (g *grouping) find(i int32) int32 {
	for g.root[i] != i {
		g.root[i] = g.root[g.root[i]]
		i = g.root[i]
	}
	return i
}

func (g *grouping) join(a, b int32) {
	if a, b = g.find(a), g.find(b); g.compareDates(a, b) < 0 {
		g.root[b] = a
	} else {
		g.root[a] = b
	}
}

func (g *grouping) joinByLinks() {
	ids := g.indexIDs()
	// firstToName maps a missing parent or a conversation to a message that names it.
	firstToName := map[hash]int32{}
	meet := func(name hash, i int32) {
		if first, ok := firstToName[name]; ok {
			g.join(first, i)
		} else {
			firstToName[name] = i
		}
	}
	for _, i := range g.byDate {
		node := g.nodes[i]
		for n, id := range node.parents() {
			holder, ok := ids.holder(id, node)
			if !ok {
				meet(id, i)
				continue
			}
			g.join(holder, i)
			if n == 0 {
				g.parent[i] = holder
			}
		}
		if node.conversation != 0 {
			meet(node.conversation, i)
		}
	}
}

func (g *grouping) joinBySubject(mine map[hash]bool) {
	isOrphan := func(i int32) bool { return g.nodes[i].isReply && g.find(i) == i && g.parent[i] == none }
	wanted := map[hash]bool{}
	for i, node := range g.nodes {
		if isOrphan(int32(i)) {
			wanted[node.topic], wanted[node.untagged] = true, true
		}
	}
	latest := map[meeting]int32{}
	for _, i := range g.byDate {
		node := g.nodes[i]
		if !wanted[node.topic] {
			continue
		}
		for _, topic := range [...]hash{node.topic, node.untagged} {
			if topic != 0 && isOrphan(i) {
				g.joinLatest(i, topic, latest, mine)
			}
		}
		for _, person := range node.people() {
			if person != 0 && !mine[person] {
				latest[meeting{node.topic, person}] = i
			}
		}
	}
}

// A meeting is a person's part in mail on a topic.
type meeting struct{ topic, person hash }

// joinLatest tries a reply's people in order, each by address and by name.
func (g *grouping) joinLatest(i int32, topic hash, latest map[meeting]int32, mine map[hash]bool) {
	for spellings := range slices.Chunk(g.nodes[i].people(), 2) {
		best := int32(none)
		for _, person := range spellings {
			if j, ok := latest[meeting{topic, person}]; ok && (best == none || g.compareDates(j, best) > 0) {
				best = j
			}
		}
		if best != none && g.nodes[i].reaches(g.nodes[best], mine) {
			g.join(best, i)
			return
		}
	}
}

// reaches reports whether a reply is soon enough after a message with its subject.
func (n *Node) reaches(earlier *Node, mine map[hash]bool) bool {
	isFromOwner := func(n *Node) bool {
		return slices.ContainsFunc(n.people()[:2], func(h hash) bool { return h != 0 && mine[h] })
	}
	gap := n.date - earlier.date
	return gap <= subjectWindow || gap <= sentWindow && n.ancestors == 0 && isFromOwner(n) && !isFromOwner(earlier)
}

func (g *grouping) joinBounces(mine map[hash]bool) {
	isLoose := func(i int32) bool { return g.nodes[i].failed > 0 && g.nodes[i].ancestors == 0 && g.find(i) == i }
	latest := map[hash]int32{}
	for _, i := range g.byDate {
		if isLoose(i) {
			for _, address := range g.nodes[i].failedRecipients() {
				latest[address] = none
			}
		}
	}
	if len(latest) == 0 {
		return
	}
	for _, i := range g.byDate {
		node := g.nodes[i]
		for _, address := range node.failedRecipients() {
			if sent := latest[address]; isLoose(i) && sent != none && node.date-g.nodes[sent].date <= bounceWindow {
				g.join(sent, i)
			}
		}
		if node.failed > 0 || !mine[node.people()[0]] {
			continue
		}
		for _, person := range node.people()[1:] {
			if _, wanted := latest[person]; wanted {
				latest[person] = i
			}
		}
	}
}

// threads lays the sets out in one array, each in reading order.
func (g *grouping) threads() [][]int {
	size := make([]int32, len(g.nodes))
	count := 0
	for i := range g.nodes {
		root := g.find(int32(i))
		if size[root]++; size[root] == 1 {
			count++
		}
	}
	threads := make([][]int, 0, count)
	free := make([]int, len(g.nodes))
	number := make([]int32, len(g.nodes))
	for _, i := range g.byDate {
		root := g.find(i)
		if root == i {
			number[i] = int32(len(threads))
			threads, free = append(threads, free[:0:size[i]]), free[size[i]:]
		}
		threads[number[root]] = append(threads[number[root]], int(i))
	}
	placed := make([]bool, len(g.nodes))
	for _, members := range threads {
		g.putParentsFirst(members, placed)
	}
	return threads
}

// putParentsFirst mends the order where a wrong clock dates a reply before its parent.
func (g *grouping) putParentsFirst(members []int, placed []bool) {
	early := func(i int) bool { return g.parent[i] != none && g.compareDates(g.parent[i], int32(i)) > 0 }
	if !slices.ContainsFunc(members, early) {
		return
	}
	ordered := make([]int, 0, len(members))
	for _, i := range members {
		start := len(ordered)
		for ; i != none && !placed[i]; i = int(g.parent[i]) {
			placed[i] = true
			ordered = append(ordered, i)
		}
		if chain := ordered[start:]; slices.Contains(chain, i) { // a cycle: the dates are all there is to go by
			slices.SortFunc(chain, func(a, b int) int { return g.compareDates(int32(a), int32(b)) })
		} else {
			slices.Reverse(chain)
		}
	}
	copy(members, ordered)
}
