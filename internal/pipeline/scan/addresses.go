package scan

import (
	"slices"

	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
)

// replyTo is where the parties want their answers, by each one's latest message in
// the loop, or nil if none of them says.
func replyTo(parties []*mailbox.Person, steps []loops.Step, positions []int) (addresses []string) {
	wanted := map[string][]*mailbox.Person{}
	for _, at := range positions {
		m := steps[at].Message
		wanted[m.From.Handle] = slices.DeleteFunc(slices.Clone(m.ReplyTo()), func(p *mailbox.Person) bool { return p.Mine || !p.HasAddress() })
	}
	redirected := false
	for _, party := range parties {
		people := wanted[party.Handle]
		if len(people) == 0 {
			people = []*mailbox.Person{party}
		}
		for _, p := range people {
			redirected = redirected || p.Email != party.Email
			if address := person(p).Address; !slices.Contains(addresses, address) {
				addresses = append(addresses, address)
			}
		}
	}
	if !redirected {
		return nil
	}
	return addresses
}

// mainIdentity is the owner's address that sends the most mail, or "" if none sends any.
func mainIdentity(box *mailbox.Mailbox) (main string) {
	sent := map[string]int{}
	for _, m := range box.Messages {
		if m.From.Mine {
			sent[m.From.Handle]++
		}
	}
	most := 0
	for _, identity := range box.Owner.Identities {
		if sent[identity] > most {
			main, most = identity, sent[identity]
		}
	}
	return main
}
