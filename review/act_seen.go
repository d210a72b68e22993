package review

import (
	"fmt"
	"maps"
	"strconv"
)

// AnyVersion stands in for the version of something that was never shown, as in a script. It skips the check.
const AnyVersion Digest = "any"

// PolicyID stands for the goal and the rules wherever a heading's id would say what was seen.
const PolicyID ID = ""

// Version is a digest of everything that a user goes by when acting on a heading: its content, that of its
// entries other than answers, and whether yes would settle it. Taking a question up or putting it down
// does not change it, and the recorded work counts only once the question is finished.
// A note's version includes its answers, and an entry's includes the version of its question.
func (h Heading) Version() Digest {
	const usualSize = 4096 // which then needs no memory from the heap
	spelled := appendAfter(append(make([]byte, 0, usualSize), h.Decision()...), partSeparator, strconv.FormatBool(h.State() == Closing))
	if h.IsEntry() {
		spelled = appendAfter(spelled, partSeparator, string(h.Top().Version()))
	}
	if h.IsPending() { // Acting on it may accept it, so every byte must have been seen.
		spelled = appendAfter(spelled, partSeparator, h.Org())
	}
	for _, part := range h.subtree() {
		if part == h || h.IsPending() || h.IsNote() || !isEntry(part.node) || part.Kind() != AnswerKind {
			details := part.details()
			maps.DeleteFunc(details, func(d detail, _ string) bool { return d.isWork() && h.Top().State() != Closing })
			spelled = part.appendContent(append(spelled, partSeparator), details)
		}
	}
	return DigestOf(spelled)
}

// VersionOf returns the version of a heading, or of the goal and the rules for [PolicyID]. It is "" for one that is not there.
func (ws *Workspace) VersionOf(id ID) Digest {
	if id == PolicyID {
		return ws.PolicyDigest()
	}
	if heading, err := ws.Find(id); err == nil {
		return heading.Version()
	}
	if kept := ws.pending.Headings[id]; kept != "" { // A pull has dropped it, and that waits to be accepted.
		return DigestOf("dropped " + kept)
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

// PolicyDigest stands for the goal, the rules and the settings.
func (ws *Workspace) PolicyDigest() Digest {
	return DigestOf(fmt.Sprintf("%q %#v %q", ws.Goal(), ws.Rules(), ws.Settings()))
}
