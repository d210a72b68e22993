package screen_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

func TestATourHidesNoFileAndShowsNoneTwice(t *testing.T) {
	name := rapid.StringMatching(`[a-h](/[ab])?`)
	rapid.Check(t, func(t *rapid.T) {
		paths := rapid.SliceOfDistinct(name, rapid.ID).Draw(t, "paths")
		slices.Sort(paths)
		var files []code.ChangedFile
		for _, path := range paths {
			files = append(files, code.ChangedFile{DiffFile: view.DiffFile{Path: path, OldPath: rapid.OneOf(rapid.Just(path), name).Draw(t, "old name")}})
		}
		var tour screen.Tour
		for _, path := range rapid.SliceOfN(name, 0, review.MostStops).Draw(t, "stops") {
			tour = append(tour, review.Place{Path: path})
		}
		list, err := screen.ListFiles(nil, nil, review.Change{}, files, tour)
		if err != nil {
			t.Fatal(err)
		}

		var shown, rest []string
		last, dividers := 0, 0
		for i, row := range list {
			first := 1 + slices.IndexFunc(tour, func(at review.Place) bool { return at.Path == row.Path || at.Path == row.OldPath })
			if shown = append(shown, row.Path); list.StartsTheRest(i) {
				dividers++
			}
			switch {
			case row.Index != i || row.Outside != (first == 0 && len(tour) > 0):
				t.Fatalf("row %d is %+v", i, row)
			case first == 0:
				rest = append(rest, row.Path)
			case len(rest) > 0 || first < last || row.Stops[0].Number != first:
				t.Fatalf("%s is out of order in %v", row.Path, shown)
			}
			last = first
		}
		if slices.Sort(shown); !slices.Equal(shown, paths) {
			t.Fatalf("%v are shown of %v", shown, paths)
		}
		if !slices.IsSorted(rest) || dividers != min(len(rest), len(tour), 1) {
			t.Fatalf("the rest is %v, under %d labels", rest, dividers)
		}
	})
}
