package reports

import (
	"fmt"
	"strings"

	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Listing is the result of list, and of show with no id.
func Listing(ws *workspace.Workspace, snapshot *workspace.Snapshot, headings []view.Heading) view.Workspace {
	return view.Workspace{Name: string(ws.Name()), Goal: snapshot.Goal(), Commit: snapshot.Commit, Shared: snapshot.Shared().Map(), Headings: headings}
}

// ParseState reads what a list shows beside an id.
func ParseState(word string) (review.State, error) {
	for _, state := range review.PseudoStates() {
		if strings.EqualFold(word, state.Label()) {
			return state, nil
		}
	}
	return review.ParseState(word)
}

// HeadingsAt keeps the headings at a path, and returns that as it is from the top of the repository.
// It refuses one that names neither a file nor any place of the workspace, since that is a typing error.
func HeadingsAt(request place.Request, repo *workspace.Repo, snapshot *workspace.Snapshot, headings []review.Heading, locate view.Locator) ([]review.Heading, review.Place, error) {
	spot, exists, err := repo.Places().Spot(request)
	if err != nil {
		return nil, spot, err
	}
	if headings, err = view.At(spot, headings, locate); err != nil || len(headings) > 0 || exists {
		return headings, spot, err
	}
	inFile, err := view.At(review.Place{Path: spot.Path}, snapshot.Headings(), locate)
	if err == nil && len(inFile) == 0 {
		err = fmt.Errorf("there is no file or directory %q, and no heading has a place in one; give PATH, FILE:LINE or FILE:LINE-LINE", spot.Path)
	}
	return nil, spot, err
}
