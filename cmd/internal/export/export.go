// Package export writes a workspace as a document for people who do not have git ws.
package export

import (
	"slices"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	reviewcode "git-ws/review/code"
)

// section is the headings in some states, in the order of the file.
type section struct {
	Title    string
	Headings []review.Heading
	// Folded means that the reader needs only the titles at first.
	Folded bool
}

// sections sorts headings by whom they wait on, and leaves out the sections that would be empty.
func sections(headings []review.Heading) []section {
	all := []section{
		{Title: "Open questions", Headings: inStates(headings, review.Refine)},
		{Title: "Finished, not yet agreed", Headings: inStates(headings, review.Closing)},
		{Title: "With the writer", Headings: inStates(headings, review.Working, review.Todo)},
		{Title: "Settled", Headings: inStates(headings, review.Done)},
		{Title: "Facts", Headings: inStates(headings, review.NoState)},
		{Title: "Put off", Headings: inStates(headings, review.Maybe), Folded: true},
	}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.Headings) == 0 })
}

func inStates(headings []review.Heading, states ...review.State) []review.Heading {
	return slices.DeleteFunc(slices.Clone(headings), func(h review.Heading) bool { return !slices.Contains(states, h.State()) })
}

// proposed returns a proposal's files, without the lines that are to be left out.
func proposed(opts service.Export, carried *review.Proposal) ([]reviewcode.ProposedFile, error) {
	files, err := reviewcode.Proposed(opts.Workspace.Repo(), carried)
	for i, file := range files {
		files[i].Hunks = opts.Redactor.Hunks(file.OldPath, file.Hunks)
	}
	return files, err
}
