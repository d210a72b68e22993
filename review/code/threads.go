package code

import (
	"cmp"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// OutOfSight is why a key for answering does nothing in a file that the question is not about.
const OutOfSight = "The question is about another file, so nothing was sent."

// Thread is a heading at one of its places in a change.
type Thread struct {
	Heading review.ID
	// At is numbered as the change is, unless it is outdated. Its line is 0 for the file as a whole.
	At review.Place
	// Outdated means that its lines cannot be told in this change. At is then as it was written, with its excerpt.
	Outdated bool
}

// placeRef is one place of a heading, or of an entry under it.
type placeRef struct {
	part  review.Heading
	index int
}

// PlaceIndex lists the places of headings by file. It reads no code. The zero value is empty.
type PlaceIndex struct{ byPath map[string][]placeRef }

// IndexPlaces collects those of a workspace, which may be nil. A proposal's lines are in no change, and are left out.
// So is the tour, whose stops label the files instead.
func IndexPlaces(snapshot *workspace.Snapshot) PlaceIndex {
	if snapshot == nil {
		return PlaceIndex{}
	}
	return indexPlaces(snapshot.Headings())
}

func indexPlaces(headings []review.Heading) PlaceIndex {
	byPath := map[string][]placeRef{}
	for _, heading := range headings {
		if heading.IsTour() {
			continue
		}
		for _, part := range heading.WithEntries() {
			for i, at := range part.Outline().Places {
				if at.Side != review.ProposedSide {
					byPath[at.Path] = append(byPath[at.Path], placeRef{part, i})
				}
			}
		}
	}
	return PlaceIndex{byPath}
}

func (p PlaceIndex) into(file view.DiffFile) []placeRef {
	if file.Status == view.FileRenamed {
		return slices.Concat(p.byPath[file.Path], p.byPath[file.OldPath])
	}
	return p.byPath[file.Path]
}

// Headings returns those that point into a file, under either of its names.
func (p PlaceIndex) Headings(file view.DiffFile) (headings []review.Heading) {
	taken := map[review.ID]bool{}
	for _, pointer := range p.into(file) {
		if top := pointer.part.Top(); !taken[top.ID()] {
			headings, taken[top.ID()] = append(headings, top), true
		}
	}
	return headings
}

// Count is the number of [PlaceIndex.Headings].
func (p PlaceIndex) Count(file view.DiffFile) int { return len(p.Headings(file)) }

// Threads places the headings in a file whose hunks have been read. A heading has one
// for each place of its present wording or, with none in the file, of its latest entry there.
// By text is for a file whose sides are neither a commit nor the working tree.
func (p PlaceIndex) Threads(repo *workspace.Repo, change review.Change, file view.DiffFile, byText bool) (threads []Thread, err error) {
	placer := newPlacer(repo, change)
	placer.byText = byText
	for _, pointer := range currentOnly(p.into(file)) {
		thread := Thread{Heading: pointer.part.Top().ID(), At: pointer.part.Body().Places[pointer.index]}
		if thread.At.Line > 0 {
			at, found, placeErr := placer.place(pointer.part, thread.At, file)
			err, thread.Outdated = cmp.Or(err, placeErr), !found || at.Path != file.Path && at.Path != file.OldPath
			if !thread.Outdated {
				thread.At = at
			}
		}
		threads = append(threads, thread)
	}
	return threads, err
}

// currentOnly keeps, of the pointers into one file, those of each heading's present wording or else of its latest entry.
func currentOnly(pointers []placeRef) []placeRef {
	chosen := map[review.ID]review.Heading{}
	for _, pointer := range pointers {
		if was, has := chosen[pointer.part.Top().ID()]; !has || was.IsEntry() {
			chosen[pointer.part.Top().ID()] = pointer.part
		}
	}
	return slices.DeleteFunc(slices.Clone(pointers), func(p placeRef) bool { return chosen[p.part.Top().ID()].ID() != p.part.ID() })
}

// PlaceIn numbers a heading's place as a file of a change does. One that cannot be told there stays as it was written.
func PlaceIn(repo *workspace.Repo, change review.Change, file view.DiffFile, heading review.Heading, at review.Place) (review.Place, error) {
	now, found, err := newPlacer(repo, change).place(heading, at, file)
	if !found || now.Path != file.Path && now.Path != file.OldPath {
		return at, err
	}
	return now, err
}

// placer numbers the places of headings as one change does.
type placer struct {
	repo   *workspace.Repo
	change review.Change
	locate view.Locator
	// byText is for sides that are neither a commit nor the working tree.
	byText bool
}

func newPlacer(repo *workspace.Repo, change review.Change) placer {
	return placer{repo: repo, change: change, locate: Locator(repo)}
}

// place numbers a heading's place as a file of the change does, and reports whether it can.
func (p placer) place(heading review.Heading, at review.Place, file view.DiffFile) (review.Place, bool, error) {
	own, isNew := heading.Change(), at.Side == review.NewSide
	isDrawn := at.Blob == "" && at.Quote != nil // Its lines were quoted as they were drawn, and may be in no version.
	switch {
	case p.byText:
	case isNew && p.change.EndsInWorktree() && !p.change.IsStaged():
		return p.follow(heading, at)
	case isDrawn:
	case isNew && own.Tip == p.change.Tip && !own.EndsInWorktree(), !isNew && own.Base == p.change.Base && own.Base != "":
		return at, true, nil
	case isNew && p.isAsOnDisk(file.Path):
		return p.follow(heading, at)
	}
	// It was made in another version of the file. It counts where its first line reads the same: at the same number, or else nowhere else.
	lines := view.CodeLines(at)
	first := slices.IndexFunc(lines, func(line view.CodeLine) bool { return line.Anchored })
	if first < 0 {
		return at, false, nil
	}
	var numbers []int
	for _, hunk := range file.Hunks {
		for _, line := range hunk.Lines {
			if number := line.Number(at.Side); number > 0 && line.Text == lines[first].Text {
				numbers = append(numbers, number)
			}
		}
	}
	const telling = 12 // A shorter line may stand anywhere by chance.
	if len(numbers) == 1 && len(lines[first].Text) > telling {
		return view.Now(at, review.Position{Path: at.Path, Line: numbers[0]}), true, nil
	}
	return at, slices.Contains(numbers, at.Line), nil
}

func (p placer) follow(heading review.Heading, at review.Place) (review.Place, bool, error) {
	position, err := p.locate(heading, at)
	return view.Now(at, position), err == nil && !position.IsLost(), err
}

// isAsOnDisk reports whether the working tree has a file just as the change's last commit does.
func (p placer) isAsOnDisk(path string) bool {
	if p.change.EndsInWorktree() {
		return false
	}
	committed, blobErr := p.repo.Git().BlobAt(gitstore.Hash(p.change.Tip), path)
	content, readErr := ReadTreeFile(p.repo, path, gitstore.LargeFile)
	return blobErr == nil && readErr == nil && committed.Hash == p.repo.Git().HashBlob(content)
}
