package view_test

import (
	"slices"
	"testing"

	"git-ws/review/view"
)

func TestWindowsTakeEveryLineOnce(t *testing.T) {
	hunk := func(numbers ...int) (hunk view.Hunk) {
		for _, number := range numbers {
			hunk.Lines = append(hunk.Lines, view.CodeLine{New: number})
		}
		return hunk
	}
	files := []view.DiffFile{{Hunks: []view.Hunk{hunk(1, 2, 3), hunk(4)}}, {}, {Hunks: []view.Hunk{hunk(5, 6, 7)}}}
	for size := 1; size <= 8; size++ {
		var taken []int
		for from := 0; from < 7; from += size {
			window := view.Window{From: from, To: from + size}
			for _, file := range files {
				for _, hunk := range window.Take(file) {
					for _, line := range hunk.Lines {
						taken = append(taken, line.New)
					}
				}
			}
		}
		if !slices.Equal(taken, []int{1, 2, 3, 4, 5, 6, 7}) {
			t.Errorf("windows of %d take %v", size, taken)
		}
	}
}
