package review

import (
	"cmp"
	"fmt"
)

// Version stands for all that a user goes by in answering a heading: its words,
// its places, the writer's last say, and whether yes would settle it.
// A writer that only takes the question up or puts it down does not change it.
func (h Heading) Version() Digest {
	var lastSay ID
	var pulled []Digest // Answering accepts, so what would be accepted must have been seen.
	for _, entry := range h.Entries() {
		if entry.Kind() == WriterEntryKind {
			lastSay = entry.ID()
		}
		if h.IsPending() {
			pulled = append(pulled, entry.Digest())
		}
	}
	body := h.Outline()
	return Digest(digestOf(fmt.Sprint(h.Digest(), body.Places, body.Addresses, cmp.Or(body.Proposal, &Proposal{}).Patch, h.Decision(), lastSay, pulled, h.State() == Closing)))
}

// AsSeen is an act on a heading as the user saw it. It is refused if the heading
// has been rewritten or dropped since, so that a yes never lands on unseen words.
type AsSeen struct {
	ID      ID
	Version Digest
	Act     Act
}

func (act AsSeen) apply(e *edit) error {
	if _, err := e.GetAsSeen(act.ID, act.Version); err != nil {
		return err
	}
	return act.Act.apply(e)
}

// GetAsSeen returns a heading, or the refusal of [AsSeen] if it is no longer at the version that the user saw.
func (ws *Workspace) GetAsSeen(id ID, version Digest) (Heading, error) {
	heading, found := ws.Get(id)
	if !found {
		return Heading{}, refuse(Unseen, "That heading has been dropped, so nothing was sent.")
	}
	if heading.Version() != version {
		return Heading{}, refuse(Unseen, "That heading has just changed, so nothing was sent. Read it again.").about(heading)
	}
	return heading, nil
}
