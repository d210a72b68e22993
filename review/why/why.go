// Package why finds what was asked and decided about code as it stands today, in every workspace.
package why

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Query says which decisions are wanted. With nothing set, it is all of them.
type Query struct {
	// At are files or lines, of which a decision must be about one.
	At []review.Place
	// Drawn means that At have the code that stood there, and are first followed to where that is today.
	Drawn bool
	// Patterns must each match a decision's question or thread.
	Patterns []*regexp.Regexp
	// ForWriter leaves out whatever the user has not accepted.
	ForWriter bool
}

// Found is the answer to a [Query].
type Found struct {
	// Decisions are newest first.
	Decisions []view.Decision
	// Faults are those of the workspaces that could not be searched.
	Faults []error
	// Workspaces counts those that there are to search.
	Workspaces int
	// Lost means that none of the drawn code is in today's files.
	Lost bool
}

// WhyNone is what to say when there are no decisions.
func (f Found) WhyNone() string {
	if f.Lost {
		return "Those lines are not in the code as it stands today."
	}
	return view.NothingDecided
}

// Spot checks a file or some lines that a user or a writer has named, for [Query.At].
func Spot(repo *workspace.Repo, request place.Request) (review.Place, error) {
	at, exists, err := repo.Places().Spot(request)
	if err != nil {
		return at, err
	} else if !exists {
		return review.Place{}, review.BadInputf("There is no file %q.", request.File)
	}
	if info, err := os.Stat(filepath.Join(repo.Top(), at.Path)); repo.Top() != "" && err == nil && info.IsDir() {
		return review.Place{}, review.BadInputf("%q is a directory: name a file in it.", request.File)
	}
	count, err := repo.Places().Follower().Length(at.Path)
	if err == nil && at.Line > count {
		return review.Place{}, review.BadInputf("%q has %s, so there is no line %d.", request.File, review.Count(count, "line"), at.Line)
	}
	return at, err
}

// OfSelection returns the decisions about the code that a user has picked on a screen.
func OfSelection(repo *workspace.Repo, selection code.Selection) (Found, error) {
	return Search(repo, Query{At: selection.Places(), Drawn: true})
}

// In returns the decisions of one workspace in the order of its file, and then those that were cleaned out.
// A question that was put off is not among them.
func In(ws *workspace.Workspace) ([]view.Decision, error) {
	head, err := ws.Repo().Head(ws.Name())
	if err != nil {
		return nil, err
	}
	entry, err := indexed(ws, head, entry{})
	if err != nil {
		return nil, err
	}
	s, decisions := search{repo: ws.Repo()}, []view.Decision{}
	err = s.searchWorkspace(entry)
	for _, hit := range s.hits {
		if hit.State != review.Maybe {
			decisions = append(decisions, hit.Decision)
		}
	}
	return decisions, err
}

// Search looks through every workspace, finished ones too, and through what was cleaned out of them.
func Search(repo *workspace.Repo, query Query) (Found, error) {
	s := search{Query: query, repo: repo, follower: repo.Places().Follower()}
	if err := s.findTargets(); err != nil || len(s.targets) == 0 && len(query.At) > 0 {
		return Found{Decisions: []view.Decision{}, Lost: err == nil}, err
	}
	index, faults, err := loadIndex(repo)
	if err != nil {
		return Found{}, err
	}
	for _, entry := range index {
		err := s.searchWorkspace(entry)
		if _, unreadable := errors.AsType[*workspace.UnreadableError](err); unreadable {
			faults = append(faults, err)
		} else if err != nil {
			return Found{}, err
		}
	}
	slices.SortStableFunc(s.hits, func(a, b hit) int { return b.at.Compare(a.at) })
	found := Found{Decisions: make([]view.Decision, len(s.hits)), Faults: faults, Workspaces: len(index) + len(faults)}
	for i, hit := range s.hits {
		found.Decisions[i] = hit.Decision
	}
	return found, nil
}

// Grep adds a regular expression that the words must match, in any case.
func (q *Query) Grep(text string) error {
	if _, err := regexp.Compile(text); err != nil { // So that the error quotes what was typed.
		return err
	}
	pattern, err := regexp.Compile("(?im)" + text)
	q.Patterns = append(q.Patterns, pattern)
	return err
}
