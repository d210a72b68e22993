package view

import (
	"strings"

	"git-ws/review"
)

// What to say of the work that was done for a question.
const (
	NoFileChanged  = "No file changed."
	WorkMayBeMixed = "This work may be mixed with other changes that were made in its worktree meanwhile."
	WorkIsUnknown  = "Some or all of the work is unknown, since a snapshot failed or is lost."
)

// WorkNames says what was done for a question by the names of its files alone. It is "" if nothing is recorded.
func WorkNames(work review.WorkDone) string {
	var sentences []string
	switch names := strings.Join(work.Files, ", "); {
	case work.More:
		sentences = append(sentences, "Changed "+names+" and more.")
	case len(work.Files) > 0:
		sentences = append(sentences, "Changed "+names+".")
	case work.Recorded && !work.Unknown:
		sentences = append(sentences, NoFileChanged)
	}
	if work.Mixed {
		sentences = append(sentences, WorkMayBeMixed)
	}
	if work.Unknown {
		sentences = append(sentences, WorkIsUnknown)
	}
	return strings.Join(sentences, " ")
}
