package prompt

import (
	"fmt"

	"git-ws/review"
)

// partLines says where each part of a question stands.
func partLines(question review.Heading) []string {
	var rows []string
	for _, part := range question.Parts() {
		rows = append(rows, fmt.Sprintf("  - part %s with %s :: %s", part.ID(), part.For(), partStatus(part)))
	}
	return rows
}

func partStatus(part review.Heading) string {
	if part.IsOpen() {
		return partIsOpen
	}
	if result, found := part.Result(); found && part.State() != review.Maybe {
		return part.State().Word() + " « " + result + " »"
	}
	return part.State().Word()
}

// returnedParts tells the writer what became of the parts that it waited for.
func (r Reader) returnedParts() string {
	var rows []string
	for _, awaited := range r.Returned() {
		standing := partWasDropped
		if part, found := r.Workspace.Get(awaited.ID); found {
			standing = partStatus(part)
		}
		rows = append(rows, fmt.Sprintf(partIsBack, awaited.ID, awaited.Title, standing))
	}
	return joinSafe(rows)
}
