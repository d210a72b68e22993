package screen

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/viewed"
)

const (
	// filesAtOnce is how many files one run of git is asked for.
	filesAtOnce = 64
	// widenBy is how many lines [Review.Widen] adds on each side.
	widenBy = 20
)

// ReviewFile is a file of a [Review] with the hunks to draw. Its hashes are those of these lines.
type ReviewFile struct {
	code.ChangedFile
	Index int
	// Folded means that its hunks are left out until [Review.Unfold].
	Folded bool
	// Viewed is its mark. OnlyNew means that its hunks are what has changed since that was made.
	Viewed  viewed.State
	OnlyNew bool
	// onlySpace means that its hunks are left out because white space is ignored.
	onlySpace bool
	// isListed means that it came with its hashes.
	isListed bool
}

// WhyNoLines stands in place of the hunks of a file that has none.
func (f ReviewFile) WhyNoLines() string {
	switch {
	case f.Folded && f.Large:
		return "A large file, folded."
	case f.Folded && f.Generated:
		return "A generated file, folded."
	case f.Folded && f.Viewed == viewed.Yes:
		return "Viewed, and folded."
	case f.Folded:
		return "Folded."
	case f.onlySpace:
		return "Only white space changed."
	case f.Status == view.FileModified && (f.Old != f.New || f.OldMode == f.Mode) && !f.Binary, f.Status == view.FileAdded && f.New == "" && f.isListed:
		return "It has no lines to compare just now."
	}
	return f.DiffFile.WhyNoLines()
}

// Read returns the files from one index up to another, with their hunks. Either may be out of range.
func (r *Review) Read(from, to int) ([]ReviewFile, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var indexes []int
	for i := max(from, 0); i < min(to, len(r.Files)); i++ {
		indexes = append(indexes, i)
	}
	if err := r.fetch(slices.DeleteFunc(slices.Clone(indexes), r.isFolded)); err != nil {
		return nil, err
	}
	files := make([]ReviewFile, len(indexes))
	for n, i := range indexes {
		files[n] = r.file(i)
	}
	return files, nil
}

func (r *Review) known(i int) code.ChangedFile {
	if file, isRead := r.onlyNew[r.Files[i].Path]; isRead {
		return file
	}
	if file, isRead := r.read[r.Files[i].Path]; isRead {
		return file
	}
	return r.Files[i]
}

func (r *Review) isFolded(i int) bool {
	if r.isProposal { // A key there applies it, so none of it may be hidden.
		return false
	}
	if open, isChosen := r.unfolded[r.Files[i].Path]; isChosen {
		return !open
	}
	return r.known(i).IsFolded() || r.state(i) == viewed.Yes
}

func (r *Review) state(i int) viewed.State {
	if !r.CanMark() {
		return viewed.No
	}
	return cmp.Or(r.states[r.Files[i].Path], viewed.No)
}

func (r *Review) file(i int) ReviewFile {
	file := ReviewFile{ChangedFile: r.known(i), Index: i, Folded: r.isFolded(i), Viewed: r.state(i), isListed: !r.preloaded}
	_, file.OnlyNew = r.onlyNew[file.Path]
	if file.Folded {
		file.Hunks = nil
	}
	file.onlySpace = r.IgnoreSpace && file.Hunks == nil && !file.Binary && file.Old != "" && file.New != "" && file.Old != file.New
	return file
}

// fetch reads the lines of those files that lack them.
func (r *Review) fetch(indexes []int) error {
	var usual []code.ChangedFile
	for _, i := range indexes {
		file := r.Files[i]
		if err := r.fetchNew(file); err != nil {
			return err
		}
		_, isNew := r.onlyNew[file.Path]
		switch _, isRead := r.read[file.Path]; {
		case isRead || isNew:
		case r.around[file.Path] != nil || r.unfolded[file.Path]:
			if err := r.readFiles([]code.ChangedFile{file}, code.HunkOptions{Around: r.around[file.Path], Large: r.unfolded[file.Path]}); err != nil {
				return err
			}
		case !file.Large:
			usual = append(usual, file)
		}
	}
	for files := range slices.Chunk(usual, filesAtOnce) {
		if err := r.readFiles(files, code.HunkOptions{}); err != nil {
			return err
		}
	}
	return nil
}

func (r *Review) readFiles(files []code.ChangedFile, opts code.HunkOptions) error {
	opts.IgnoreSpace = r.IgnoreSpace
	files, err := code.ReadHunks(r.repo, r.Change, files, opts)
	for i := 0; err == nil && i < len(files); i++ {
		r.read[files[i].Path] = files[i]
	}
	return err
}

// Unfold shows the lines of a folded file from the next [Review.Read] on or, with false, folds any file.
func (r *Review) Unfold(file int, open bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if file < 0 || file >= len(r.Files) {
		return
	}
	path := r.Files[file].Path
	if r.known(file).Large {
		delete(r.read, path)
	}
	r.unfolded[path] = open
}

// Widen shows more unchanged lines around the hunk at a position, which may join it
// to its neighbours. It returns the position of the same line. Read the file again after it.
func (r *Review) Widen(at Position) (Position, error) {
	mark := r.Bookmark(at)
	r.mu.Lock()
	if hunk, found := r.hunkAt(at); found && !r.preloaded {
		path, extent := r.Files[at.File].Path, code.Extent(hunk, review.OldSide)
		if _, isNew := r.onlyNew[path]; isNew { // Its old side is not the change's.
			r.showWhole(path, true)
		} else {
			r.around[path] = append(r.around[path], review.Lines{First: max(extent.First-widenBy, 1), Last: extent.Last + widenBy})
			delete(r.read, path)
		}
	}
	r.mu.Unlock()
	return r.Locate(mark)
}

// ShowEveryLine shows all the unchanged lines of a file or, with false, only the usual ones.
func (r *Review) ShowEveryLine(file int, every bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.preloaded || file < 0 || file >= len(r.Files) {
		return
	}
	path := r.Files[file].Path
	if every || r.around[path] != nil {
		delete(r.read, path)
	}
	if delete(r.around, path); every {
		r.around[path] = []review.Lines{{First: 1, Last: math.MaxInt}}
		r.showWhole(path, true)
	}
}

// Position is a line of a [Review], by its indexes there. With a hunk of [AtFile], it is the file's own line.
type Position struct{ File, Hunk, Line int }

// AtFile is the hunk of a position that is at a file as a whole, above its first hunk.
const AtFile = -1

// Compare orders positions as they are drawn.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Hunk, other.Hunk), cmp.Compare(p.Line, other.Line))
}

func (r *Review) hunkAt(at Position) (view.Hunk, bool) {
	if at.File < 0 || at.File >= len(r.Files) {
		return view.Hunk{}, false
	}
	return r.file(at.File).hunkAt(at)
}

func (f ReviewFile) hunkAt(at Position) (view.Hunk, bool) {
	hunks := f.Hunks
	if at.Hunk < 0 || at.Hunk >= len(hunks) || at.Line < 0 || at.Line >= len(hunks[at.Hunk].Lines) {
		return view.Hunk{}, false
	}
	return hunks[at.Hunk], true
}

// linesOf yields each line of some hunks of a file, with its position.
func linesOf(file int, hunks []view.Hunk) iter.Seq2[Position, view.CodeLine] {
	return func(yield func(Position, view.CodeLine) bool) {
		for h, hunk := range hunks {
			for l, line := range hunk.Lines {
				if !yield(Position{file, h, l}, line) {
					return
				}
			}
		}
	}
}

// Match is where a search has led: to match Number, from 1, of Count. A count of 0 means that there is none.
type Match struct {
	Position
	Number, Count int
}

// searchResult caches the matches of a search in one file. The address of its first hunk tells when the file was read again.
type searchResult struct {
	text    string
	in      *view.Hunk
	matches []Position
}

// matchesIn remembers what it finds, so that going to the next match searches nothing again.
func (r *Review) matchesIn(file code.ChangedFile, search Search) []Position {
	if len(file.Hunks) == 0 {
		return nil
	}
	found := r.searched[file.Path]
	if found.text != search.Text || found.in != &file.Hunks[0] {
		found = searchResult{text: search.Text, in: &file.Hunks[0]}
		for at, line := range linesOf(0, file.Hunks) {
			if search.In(line.Text) {
				found.matches = append(found.matches, at)
			}
		}
		r.searched[file.Path] = found
	}
	return found.matches
}

// Find searches the names and the lines of all files but the large, folded ones. It goes to the first match
// after a position or, with -1, the last before it, and wraps. It unfolds the file that the match is in.
func (r *Review) Find(search Search, from Position, by int) (Match, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if search.IsEmpty() {
		return Match{Position: from}, nil
	}
	all := make([]int, len(r.Files))
	for i := range all {
		all[i] = i
	}
	if err := r.fetch(all); err != nil {
		return Match{Position: from}, err
	}
	var matches []Position
	for i, file := range r.Files {
		if search.In(file.Name()) {
			matches = append(matches, Position{File: i, Hunk: AtFile})
		}
		for _, at := range r.matchesIn(r.known(i), search) {
			at.File = i
			matches = append(matches, at)
		}
	}
	if len(matches) == 0 {
		return Match{Position: from}, nil
	}
	i, isOn := slices.BinarySearchFunc(matches, from, Position.Compare)
	if isOn || by < 0 {
		i += by
	}
	i = wrap(i, len(matches))
	if at := matches[i]; at.Hunk != AtFile && r.isFolded(at.File) {
		r.unfolded[r.Files[at.File].Path] = true
	}
	return Match{matches[i], i + 1, len(matches)}, nil
}
