package view

import (
	"strings"
	"time"

	"git-ws/review"
)

// Moment is one commit of a workspace's history.
type Moment struct {
	Commit review.Hash
	At     time.Time
	// By is the person's name, or the writer's.
	By    string
	Event review.Event
}

// Words says what happened, in plain words: "answered k3v9x2mq: yes".
func (m Moment) Words() string {
	words := []string{pastTense(m.Event.Verb)}
	for _, id := range m.Event.IDs {
		words = append(words, string(id))
	}
	text := strings.Join(words, " ")
	if m.Event.Detail != "" {
		text += ": " + m.Event.Detail
	}
	return text
}

func pastTense(verb review.Verb) string {
	if words, known := pastTenses[verb]; known {
		return words
	}
	return string(verb)
}

var pastTenses = map[review.Verb]string{
	review.Created:       "made the workspace",
	review.Answered:      "answered",
	review.Raised:        "raised",
	review.Settled:       "settled",
	review.Unsettled:     "reopened",
	review.PutAside:      "put off",
	review.TakenBack:     "took back",
	review.MarkedRead:    "read",
	review.MarkedNew:     "marked as unread",
	review.MarkedPin:     "pinned",
	review.Unpinned:      "unpinned",
	review.Prioritized:   "set the priority of",
	review.Reworded:      "reworded",
	review.Assigned:      "assigned",
	review.Reordered:     "moved",
	review.Dropped:       "dropped",
	review.Cleaned:       "cleaned out",
	review.Edited:        "edited",
	review.Accepted:      "accepted",
	review.Compacted:     "compacted the history",
	review.Joined:        "merged",
	review.DidApply:      "decided",
	review.DidReject:     "decided",
	review.DidRevert:     "reverted",
	review.FailedToApply: "decided",
	review.Undid:         "undid",
	review.GoalSet:       "changed the goal",
	review.RuleAdded:     "added a rule",
	review.RuleRemoved:   "removed a rule",
	review.RuleChanged:   "changed a rule",
	review.Asked:         "asked",
	review.Told:          "noted",
	review.Delegated:     "delegated",
	review.Rewrote:       "rewrote",

	review.Verb(review.Work):         "took up",
	review.Verb(review.PutDown):      "put down",
	review.Verb(review.HandOver):     "handed over",
	review.Verb(review.CloseForSure): "finished",
}
