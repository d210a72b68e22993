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
	if snapshot == nil || id == "" {
		return review.Heading{}, false
	}
	if h.snapshot != snapshot {
		*h = headings{snapshot, map[review.ID]review.Heading{}}
	}
	if heading, ok := h.known[id]; ok {
		return heading, true
	}
	heading, err := snapshot.Find(id)
	if err == nil {
		h.known[id] = heading
	}
	return heading, err == nil
}
