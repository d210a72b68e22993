package diffview

import (
	"git-ws/review"
	"git-ws/review/workspace"
)

// headings remembers those of one snapshot that were looked up, so that a key does not search the workspace.
type headings struct {
	snapshot *workspace.Snapshot
	known    map[review.ID]review.Heading
}

func (h *headings) find(snapshot *workspace.Snapshot, id review.ID) (review.Heading, bool) {
	if h.snapshot != snapshot {
		*h = headings{snapshot, map[review.ID]review.Heading{}}
	}
	heading, ok := h.known[id]
	if !ok {
		if heading, ok = headingIn(snapshot, id); ok {
			h.known[id] = heading
		}
	}
	return heading, ok
}

func headingIn(snapshot *workspace.Snapshot, id review.ID) (review.Heading, bool) {
	if snapshot == nil || id == "" {
		return review.Heading{}, false
	}
	heading, err := snapshot.Find(id)
	return heading, err == nil
}
