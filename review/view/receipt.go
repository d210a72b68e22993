package view

import "git-ws/review"

// Receipt says what a user's act did. It names one heading by at most longestTitle characters of its
// title, from the first of the workspaces that has it. With no title, the act's own words get that room.
func Receipt(event review.Event, longestTitle int, in ...*review.Workspace) string {
	const shortestTitle = 12
	words, detail := describeEvent(event)
	longestDetail := 30
	if len(event.IDs) > 1 {
		words += " " + review.Count(len(event.IDs), "heading")
	}
	switch title := titleOf(event.IDs, in); {
	case title == "":
		longestDetail += max(longestTitle, 0)
	case longestTitle >= shortestTitle:
		words += " " + Quote(title, longestTitle)
		if detail == title {
			return words
		}
	}
	if detail == "" {
		return words
	}
	if len(event.IDs) > 0 || event.Verb == review.GoalSet { // In a rule, a backtick is no markup.
		detail = withoutBackticks(detail)
	}
	return words + ": " + review.Shorten(detail, longestDetail)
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
