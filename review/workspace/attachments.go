package workspace

import (
	"strings"

	"git-ws/review"
)

// Attachments counts the files that stand beside the Org file, which only links to them.
type Attachments struct{ Patches, Pictures int }

// Attachments counts the patches and pictures that the workspace links to.
func (s *Snapshot) Attachments() Attachments {
	patches, pictures := map[string]bool{}, map[string]bool{}
	for _, heading := range s.Headings() {
		quoted := heading.Quoted()
		for _, patch := range quoted.Patches {
			patches[patch] = true
		}
		for _, place := range quoted.Pictures {
			pictures[place.Excerpt.Picture] = true
		}
	}
	return Attachments{Patches: len(patches), Pictures: len(pictures)}
}

// String names them, as in "the patch of 1 proposal and 2 pictures".
func (a Attachments) String() string {
	var parts []string
	if a.Patches > 0 {
		parts = append(parts, "the patch of "+review.Count(a.Patches, "proposal"))
	}
	if a.Pictures > 0 {
		parts = append(parts, review.Count(a.Pictures, "picture"))
	}
	return strings.Join(parts, " and ")
}
