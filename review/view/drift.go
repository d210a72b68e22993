package view

import (
	"fmt"

	"git-ws/review"
)

// NotInCheckout is said of a place in code that this checkout never had.
const NotInCheckout = "not in this checkout"

// Drift says what has become of a place. It is "" for one that is as it was.
func Drift(place review.Place, now review.Position) string {
	switch where := Now(place, now).String(); {
	case place.Side == review.OldSide:
		return "before the change"
	case place.Side == review.ProposedSide:
		return "as proposed"
	case now.Absent == review.NotFetched:
		return fmt.Sprintf("%s: commit %.7s is not pushed, or not fetched", NotInCheckout, now.Commit)
	case now.Absent == review.NotCommitted:
		return NotInCheckout + ": it was uncommitted, and has not been pushed"
	case now.Absent == review.OnOtherBranch:
		return fmt.Sprintf("%s: commit %.7s is on another branch", NotInCheckout, now.Commit)
	case now.Status == review.Moved:
		return "moved to " + where
	case now.Status == review.Changed && where == place.String():
		return "changed since"
	case now.Status == review.Changed:
		return "changed since; now at " + where
	case now.Status == review.Gone:
		return "gone"
	}
	return ""
}

// WhyNoExcerpt says why a place that has just been given shows no code. It is "" for one that does, and for a picture.
func WhyNoExcerpt(lack review.Lack) string {
	switch lack {
	case review.IgnoredFile:
		return "the link alone: git ignores this file, and workspaces get pushed"
	case review.FilteredFile:
		return "the link alone: a git filter may encrypt this file, and workspaces get pushed"
	case review.BinaryFile:
		return "the link alone, with no line: the file is binary, or UTF-16 with no working-tree-encoding in .gitattributes"
	case review.LargeFile:
		return "the link alone: the file is too large to show"
	default:
		return ""
	}
}

// Locator says where one of a heading's places is now.
type Locator func(review.Heading, review.Place) (review.Position, error)

// Now returns a place with the path and lines that it has today.
func Now(place review.Place, position review.Position) review.Place {
	if place.EndLine > 0 {
		place.EndLine += position.Line - place.Line
	}
	place.Path, place.Line = position.Path, position.Line
	return place
}
