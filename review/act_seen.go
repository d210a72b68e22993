package review

import (
	"cmp"
	"fmt"
)

// AnyVersion stands in for the version of something that was never shown, as in a script. It skips the check.
const AnyVersion Digest = "any"

// PolicyID stands for the goal and the rules wherever a heading's id would say what was seen.
const PolicyID ID = ""

// Version stands for all that a user goes by in answering a heading: its words,
// its places, the writer's last say, and whether yes would settle it.
// A writer that only takes the question up or puts it down does not change it.
// An entry's version takes in that of its question.
func (h Heading) Version() Digest {
	var lastSay ID
	var above Digest
	var pulled []Digest // Answering accepts, so what would be accepted must have been seen.
	if h.IsEntry() {
		above = h.Top().Version()
	}
	for _, entry := range h.Entries() {
		if entry.Kind() == WriterEntryKind {
			lastSay = entry.ID()
		}
		if h.IsPending() {
			pulled = append(pulled, entry.Digest())
		}
	}
	body := h.Outline()
	return Digest(digestOf(fmt.Sprint(h.Digest(), above, body.Places, body.Addresses, cmp.Or(body.Proposal, &Proposal{}).Patch, h.Decision(), lastSay, pulled, h.State() == Closing)))
}

// DigestOf stands for a text.
func DigestOf(text string) Digest { return Digest(digestOf(text)) }

// VersionOf returns the version of a heading, or of the goal and the rules for [PolicyID]. It is "" for one that is not there.
func (ws *Workspace) VersionOf(id ID) Digest {
	if id == PolicyID {
		return ws.PolicyDigest()
	}
	if heading, err := ws.Find(id); err == nil {
		return heading.Version()
	}
	if kept := ws.pending.Headings[id]; kept != "" { // A pull has dropped it, and that waits to be accepted.
		return Digest(digestOf("dropped " + kept))
	}
	return ""
}

// CheckSeen refuses unless a heading, or the goal and the rules, are at the version that the user saw.
// It is the one check that keeps an act off words that were never shown.
func (ws *Workspace) CheckSeen(id ID, seen Digest) error {
	if seen == AnyVersion || seen != "" && seen == ws.VersionOf(id) {
		return nil
	}
	if id == PolicyID {
		return refuse(Unseen, "The goal or the rules have just changed, so nothing was sent. Read them again.")
	}
	heading, err := ws.Find(id)
	if err != nil {
		return refuse(Unseen, "That heading has been dropped, so nothing was sent.")
	}
	return refuse(Unseen, "That heading has just changed, so nothing was sent. Read it again.").about(heading)
}

// AsSeen is an act that is refused unless [Workspace.CheckSeen] passes as it is applied.
type AsSeen struct {
	ID      ID
	Version Digest
	Act     Act
}

func (act AsSeen) apply(e *edit) error {
	if err := e.CheckSeen(act.ID, act.Version); err != nil {
		return err
	}
	return act.Act.apply(e)
}

// GetAsSeen returns a heading, or the refusal of [AsSeen] if it is no longer at the version that the user saw.
func (ws *Workspace) GetAsSeen(id ID, version Digest) (Heading, error) {
	if err := ws.CheckSeen(id, version); err != nil {
		return Heading{}, err
	}
	return ws.Find(id)
}
