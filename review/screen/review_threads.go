package screen

import (
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/workspace"
)

// DiffThread is a heading where it is drawn in a [Review]: under the last line of its range that is
// shown. One that is outdated, about the whole file, or on lines that are not shown is at its file.
type DiffThread struct {
	code.Thread
	Under Position
}

// Threads returns those of one file, in the order in which they are drawn. Call it again after
// a change to the workspace, or to the file's hunks. With an error, some may wrongly be outdated.
func (r *Review) Threads(snapshot *workspace.Snapshot, file int) ([]DiffThread, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pointersOf != snapshot {
		r.pointers, r.pointersOf = code.IndexPlaces(snapshot), snapshot
	}
	if r.isProposal || file < 0 || file >= len(r.Files) || r.pointers.Count(r.Files[file].DiffFile) == 0 {
		return nil, nil
	}
	if err := r.fetch([]int{file}); err != nil {
		return nil, err
	}
	placed, err := r.pointers.Threads(r.repo, r.Change, r.known(file).DiffFile, r.Scope == code.WorkDone)
	if r.Scope == code.WorkDone { // Only the lines of its hunks can be told, so another heading's are not outdated but elsewhere.
		placed = slices.DeleteFunc(placed, func(thread code.Thread) bool { return thread.Outdated && thread.Heading != r.Heading })
	}
	threads := make([]DiffThread, len(placed))
	for i, thread := range placed {
		threads[i] = DiffThread{thread, Position{File: file, Hunk: AtFile}}
		if thread.Outdated || thread.At.Line == 0 || thread.At.Side == review.OldSide && r.file(file).OnlyNew {
			continue
		}
		for at, line := range linesOf(file, r.file(file).Hunks) {
			if number := line.Number(thread.At.Side); thread.At.Line <= number && number <= thread.At.LastLine() {
				threads[i].Under = at
			}
		}
	}
	slices.SortStableFunc(threads, func(a, b DiffThread) int { return a.Under.Compare(b.Under) })
	// Two places of one heading that come to the same spot are drawn once.
	return slices.CompactFunc(threads, DiffThread.isSame), err
}

// OwnThread finds the review's heading in the file of its first place, and has as much of that file shown as it takes to see its lines.
func (r *Review) OwnThread(snapshot *workspace.Snapshot) (own DiffThread, found bool, _ error) {
	if r.Heading == "" {
		return own, false, nil
	}
	heading, found := snapshot.Get(r.Heading)
	if !found || len(heading.Outline().Places) == 0 {
		return own, false, nil
	}
	opening, err := r.Open(snapshot, heading.Body().Places[0])
	if err != nil || opening.Note != "" {
		return own, false, err
	}
	threads, err := r.Threads(snapshot, opening.File)
	if i := slices.IndexFunc(threads, func(thread DiffThread) bool { return thread.Heading == heading.Top().ID() }); i >= 0 {
		return threads[i], true, err
	}
	return own, false, err
}

func (t DiffThread) isSame(other DiffThread) bool {
	return t.Heading == other.Heading && t.Under == other.Under
}

// NextThread goes to the thread after another or, with -1, the one before, and wraps. To start from a line, give
// a thread with only its position. It reads no file but those with threads on the way, and reports whether there is any.
func (r *Review) NextThread(snapshot *workspace.Snapshot, from DiffThread, by int) (DiffThread, bool, error) {
	for step := 0; step <= len(r.Files) && len(r.Files) > 0; step++ {
		threads, err := r.Threads(snapshot, wrap(from.Under.File+by*step, len(r.Files)))
		if err != nil {
			return from, false, err
		}
		if step == 0 {
			threads = threadsBeyond(threads, from, by)
		}
		switch {
		case len(threads) == 0:
		case by < 0:
			return threads[len(threads)-1], true, nil
		default:
			return threads[0], true, nil
		}
	}
	return from, false, nil
}

// threadsBeyond returns the threads of a file that are drawn after one or, with -1, before it. A line comes before those under it.
func threadsBeyond(threads []DiffThread, from DiffThread, by int) []DiffThread {
	before := slices.IndexFunc(threads, from.isSame)
	after := before + 1
	if before < 0 {
		before, _ = slices.BinarySearchFunc(threads, from.Under, func(thread DiffThread, at Position) int { return thread.Under.Compare(at) })
		after = before
	}
	if by < 0 {
		return threads[:before]
	}
	return threads[after:]
}
