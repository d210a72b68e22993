package screen

import (
	"fmt"
	"slices"

	"git-ws/review"
)

// This file words how a heading stands to the pull request. It asks no forge.

const toPost = "to post"

// nameOf adds the login to a name from a forge, where anyone can call themselves anything.
func nameOf(person review.Person) string {
	switch login := person.Login(); login {
	case "":
		return person.Short()
	case person.Name:
		return "@" + login
	default:
		return person.Name + " (@" + login + ")"
	}
}

// forgeMarks say what the pull request has of a heading.
func forgeMarks(heading review.Heading) (marks []string) {
	source := heading.Source()
	if (source != review.Source{}) || heading.IsPosted() {
		marks = append(marks, "on the PR")
	}
	if source.Verdict != "" && source.Verdict != "commented" {
		marks = append(marks, string(source.Verdict))
	}
	if source.Outdated {
		marks = append(marks, Outdated)
	}
	if source.Resolved && heading.State() != review.Done {
		marks = append(marks, "resolved there")
	}
	if source.Deleted {
		marks = append(marks, "deleted there")
	}
	return marks
}

// Outdated marks a thread whose lines have changed since it began.
const Outdated = "outdated"

// unpostedMark says what the next push sends of a heading, or is "".
func unpostedMark(heading review.Heading) string {
	unposted, mark := heading.Unposted(), ""
	if count := len(unposted.Words); count == 1 && unposted.Words[0] == heading.Opening().ID() {
		mark = toPost
	} else if count > 0 {
		mark = fmt.Sprint(count, " ", toPost)
	}
	switch {
	case unposted.Resolution == "":
		return mark
	case mark == "":
		return "to " + string(unposted.Resolution)
	}
	return mark + ", to " + string(unposted.Resolution)
}

// markEntries says of each entry that was written here whether the pull request has it, or will.
func markEntries(heading review.Heading, thread Thread) {
	unposted := heading.Unposted().Words
	isPublic := len(unposted) > 0 || heading.IsPosted() || heading.Source() != review.Source{}
	for i, entry := range thread {
		switch {
		case entry.Source().Deleted:
			thread[i].Marks = []string{"deleted there"}
		case entry.Identity().IsFromForge():
		case entry.IsPosted():
			thread[i].Marks = []string{"posted"}
		case slices.Contains(unposted, entry.ID()):
			thread[i].Marks = []string{toPost}
		case isPublic:
			thread[i].Marks = []string{"not posted"}
		}
	}
}

// Unposted counts the headings of which the next push sends something.
func Unposted(ws *review.Workspace) int {
	if ws.PullRequest() == "" {
		return 0
	}
	return len(ws.Where(func(heading review.Heading) bool { return !heading.Unposted().IsEmpty() }))
}
