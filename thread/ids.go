package thread

import (
	"slices"
	"sort"
)

// idIndex finds the message that has an ID.
type idIndex struct {
	nodes []*Node
	first map[hash]int32
	// shared lists, by date, the holders of each ID that has several.
	shared map[hash][]int32
}

func (g *grouping) indexIDs() idIndex {
	ids := idIndex{nodes: g.nodes, first: make(map[hash]int32, len(g.nodes)), shared: map[hash][]int32{}}
	for _, i := range g.byDate {
		id := g.nodes[i].id
		switch first, taken := ids.first[id]; {
		case id == 0:
		case !taken:
			ids.first[id] = i
		case ids.shared[id] == nil:
			ids.shared[id] = []int32{first, i}
		default:
			ids.shared[id] = append(ids.shared[id], i)
		}
	}
	return ids
}

// holder returns the message that reply means by id. Where unrelated messages
// share the ID, it is the latest earlier one that best fits by subject and sender.
func (ids idIndex) holder(id hash, reply *Node) (int32, bool) {
	best, ok := ids.first[id]
	holders := ids.shared[id]
	if holders == nil {
		return best, ok
	}
	const lookBack = 64 // a broken mailer gives every message one ID
	end := sort.Search(len(holders), func(n int) bool { return ids.nodes[holders[n]].date > reply.date })
	bestFit := -1
	for _, i := range holders[max(0, end-lookBack):end] {
		fit := 0
		if ids.nodes[i].topic == reply.topic {
			fit += 2
		}
		if slices.Contains(ids.nodes[i].people(), reply.people()[0]) {
			fit++
		}
		if fit >= bestFit {
			best, bestFit = i, fit
		}
	}
	return best, true
}
