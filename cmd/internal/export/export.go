// Package export writes a workspace as a document for people who do not have git ws.
package export

import (
	"slices"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/screen"
)

// read returns every heading's document, without the lines that may not leave the clone.
func read(opts service.Export) ([]screen.Document, error) {
	// The reader is not whoever exports, so no answer is from "me".
	reader := screen.NewReader(opts.Workspace.Repo(), opts.Snapshot.Workspace, "")
	var docs []screen.Document
	for _, heading := range opts.Snapshot.Headings() {
		doc, err := reader.Read(heading)
		if err != nil {
			return nil, err
		}
		doc.Redact(opts.Redactor)
		docs = append(docs, doc)
	}
	return docs, nil
}

// section is the headings in one state, in the order of the file.
type section struct {
	Title string
	Docs  []screen.Document
	// Folded means that the reader needs only the titles at first.
	Folded bool
}

// sections sorts headings by whom they wait on, and leaves out the sections that would be empty.
func sections(docs []screen.Document) (all []section) {
	for _, state := range []review.State{
		review.Touring, review.Refine, review.Closing, review.Noted, review.Working, review.Todo, review.Unsent, review.Done, review.Approving, review.NoState, review.Other, review.Maybe,
	} {
		title := state.Label()
		if state == review.NoState || state == review.Noted || state == review.Approving {
			title += "s"
		}
		if docs := inStates(docs, state); len(docs) > 0 {
			all = append(all, section{Title: title, Docs: docs, Folded: state == review.Maybe})
		}
	}
	return all
}

func inStates(docs []screen.Document, states ...review.State) []screen.Document {
	return slices.DeleteFunc(slices.Clone(docs), func(doc screen.Document) bool { return !slices.Contains(states, doc.State()) })
}
