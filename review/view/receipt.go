package view

import "git-ws/review"

// NothingChanged is the receipt for an act that found everything as it would leave it.
const NothingChanged = "Nothing changed."

// Receipt says what a user's act did. In place of one heading's id it gives at most so many
// characters of its title, which is looked for in each of the workspaces in turn.
// With no title, the act's own words have that room.
func Receipt(event review.Event, longestTitle int, in ...*review.Workspace) string {
	const shortestTitle = 12
	words, longestDetail := pastTense(event.Verb), 30
	if len(event.IDs) > 1 {
		words += " " + review.Count(len(event.IDs), "heading")
	}
	switch title := titleOf(event.IDs, in); {
	case title == "":
		longestDetail += max(longestTitle, 0)
	case longestTitle >= shortestTitle:
		words += " " + Quote(title, longestTitle)
		if event.Detail == title {
			return words
		}
	}
	if event.Detail == "" {
		return words
	}
	return words + ": " + review.Shorten(event.Detail, longestDetail)
}

func titleOf(ids []review.ID, in []*review.Workspace) string {
	if len(ids) != 1 {
		return ""
	}
	for _, ws := range in {
		if heading, found := ws.Get(ids[0]); found {
			return heading.Title()
		}
	}
	return ""
}

// DealtWith names the headings that an act has left in the workspace and has finished with, so that a cursor goes on from them.
func DealtWith(event review.Event) []review.ID {
	switch event.Verb {
	case review.Answered, review.Settled, review.MarkedRead, review.Accepted, review.DidApply, review.DidReject:
		return event.IDs
	case review.Raised: // An answer on a fact.
		return event.Related
	default:
		return nil
	}
}
