package screen

import (
	"maps"
	"slices"
	"sync"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/viewed"
	"git-ws/review/workspace"
)

// ReviewQuery says which change a screen reads, and how.
type ReviewQuery struct {
	// Query names the change.
	code.Query
	// Commit, if set, is the hash of the one step to show.
	Commit      review.Hash
	IgnoreSpace bool
}

// Review is a change as one load found it. Its list of files is fixed, and their lines are read
// as they are asked for. It is safe for concurrent use. Methods that can fail may start git.
type Review struct {
	ReviewQuery
	// Live has the change that the lines are counted in: that of the step, if one is shown.
	code.Live
	Files []code.ChangedFile
	// Complete means that the files have their counts, and that Steps is known.
	Complete bool
	// Steps are the commits of the whole change, and then what is uncommitted. Step is the one that is shown, or nil.
	Steps []code.Commit
	Step  *code.Commit
	// Proposed has the same files, if they are a proposal's.
	Proposed []code.ProposedFile

	repo *workspace.Repo
	ws   *workspace.Workspace
	// named is the diff that the heading named at the time.
	named code.Named
	// tour is what the files are ordered by.
	tour Tour
	// preloaded means that the files came with all their lines, as those of a proposal, of work and of excerpts do.
	preloaded, isProposal bool

	mu sync.Mutex
	// These go by path. Read has the files whose lines are known.
	read   map[string]code.ChangedFile
	around map[string][]review.Lines
	// unfolded has the files that the user has unfolded or, with false, folded.
	unfolded map[string]bool
	// states are the viewed marks that [Review.List] last found. Of a file that has changed
	// since its mark, onlyNew has what is new, unless it is to be shown whole.
	states     map[string]viewed.State
	onlyNew    map[string]code.ChangedFile
	shownWhole map[string]bool
	searched   map[string]searchResult
	// pointers is the index of places for pointersOf, the snapshot that threads were last asked for in.
	pointers   code.PlaceIndex
	pointersOf *workspace.Snapshot
}

// OpenReview lists the files of a change, and compares no lines. Draw the first of them, and then call
// [Review.Reload] for the rest. The workspace and its snapshot may be nil for a query that needs neither.
func OpenReview(repo *workspace.Repo, ws *workspace.Workspace, snapshot *workspace.Snapshot, query ReviewQuery) (*Review, error) {
	r := newReview(repo, query)
	return r, r.load(ws, snapshot, nil)
}

func newReview(repo *workspace.Repo, query ReviewQuery) *Review {
	return &Review{
		ReviewQuery: query, repo: repo,
		read: map[string]code.ChangedFile{}, around: map[string][]review.Lines{}, unfolded: map[string]bool{},
		states: map[string]viewed.State{}, onlyNew: map[string]code.ChangedFile{}, shownWhole: map[string]bool{}, searched: map[string]searchResult{},
	}
}

// Reload returns the complete change as it is now, for the same query or another. It keeps what was
// unfolded and widened, and does not read again the files that are as they were. A [Bookmark] moves a position to it.
func (r *Review) Reload(ws *workspace.Workspace, snapshot *workspace.Snapshot, query ReviewQuery) (*Review, error) {
	next := newReview(r.repo, query)
	next.Complete = true
	if err := next.load(ws, snapshot, r.Step); err != nil {
		return next, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	next.unfolded, next.states, next.shownWhole = maps.Clone(r.unfolded), maps.Clone(r.states), maps.Clone(r.shownWhole)
	next.searched = maps.Clone(r.searched)
	for _, file := range next.Files {
		was, isRead := r.read[file.Path]
		if !isRead || was.Old != file.Old || r.preloaded || next.preloaded {
			continue
		}
		if around := r.around[file.Path]; around != nil {
			next.around[file.Path] = slices.Clone(around)
		}
		// One with no lines may have been read in the middle of a checkout.
		if was.Hunks != nil && was.New == file.New && was.Name() == file.Name() && was.Mode == file.Mode && was.Generated == file.Generated && r.IgnoreSpace == query.IgnoreSpace {
			next.read[file.Path] = was
		}
	}
	return next, nil
}

func (r *Review) load(ws *workspace.Workspace, snapshot *workspace.Snapshot, lastStep *code.Commit) error {
	r.ws, r.tour = ws, TourIn(snapshot)
	if r.Heading != "" {
		heading, found := snapshot.Get(r.Heading)
		if found {
			r.named = code.NamedBy(heading)
		}
		if found && (r.named.Proposal != "" || r.Scope == code.SinceAsked || r.Scope == code.WorkDone) {
			listing := r.Run(r.repo, ws, snapshot)
			r.Note, r.Proposed, r.isProposal = listing.Note, listing.Proposed, len(listing.Proposed) > 0
			r.preload(listing.Files)
			return listing.Err
		}
	}
	diff, err := r.Diff(r.repo, ws, snapshot)
	if r.Live = diff.Live; err != nil {
		return err
	}
	if diff.Excerpts != nil {
		r.preload(diff.Excerpts)
		return nil
	}
	if r.Complete || r.Commit != "" {
		if r.Steps, err = r.Live.Steps(r.repo); err != nil {
			return err
		}
		r.chooseStep(lastStep)
	}
	list := code.ListFiles
	if r.Complete {
		list = code.ChangedFiles
	}
	files, err := list(r.repo, r.Change)
	r.Files = r.tour.Order(files)
	return err
}

// preload takes files that come with their lines. Work can list a path twice, and those are joined.
func (r *Review) preload(files []view.DiffFile) {
	for _, file := range files {
		if i := slices.IndexFunc(r.Files, func(other code.ChangedFile) bool { return other.Path == file.Path }); i >= 0 {
			first := &r.Files[i]
			first.Hunks, first.Added, first.Removed = slices.Concat(first.Hunks, file.Hunks), first.Added+file.Added, first.Removed+file.Removed
		} else {
			r.Files = append(r.Files, code.ChangedFile{DiffFile: file})
		}
	}
	for _, file := range r.Files {
		r.read[file.Path] = file
	}
	r.preloaded, r.Complete, r.Commit, r.tour = true, true, "", nil
}

// chooseStep finds the step that was asked for. A rebase or an amend gives it another hash, and leaves its author's time.
func (r *Review) chooseStep(last *code.Commit) {
	if r.Commit == "" {
		return
	}
	i := slices.IndexFunc(r.Steps, func(step code.Commit) bool { return step.Hash == r.Commit })
	if i < 0 && last != nil && last.Hash == r.Commit {
		i = slices.IndexFunc(r.Steps, func(step code.Commit) bool { return step.At.Equal(last.At) && step.Subject == last.Subject })
	}
	if i < 0 {
		r.Commit, r.Note = "", "That step is no longer part of the change, so this is all of it."
		return
	}
	r.Step = &r.Steps[i]
	r.Commit, r.Change, r.AsAsked = r.Step.Hash, r.Step.Change, false
}

// StepBy returns the query for the next step or, with -1, the one before. The whole change stands before the first and after the last.
func (r *Review) StepBy(by int) ReviewQuery {
	hashes := []review.Hash{""}
	for _, step := range r.Steps {
		hashes = append(hashes, step.Hash)
	}
	query := r.ReviewQuery
	query.Commit = hashes[wrap(slices.Index(hashes, r.Commit)+by, len(hashes))]
	return query
}

func wrap(i, length int) int { return (i%length + length) % length }

// List makes the list of files. Call it before [Review.Read], which goes by the marks
// that it finds, and again after a change to them or to the workspace.
func (r *Review) List(ws *workspace.Workspace, snapshot *workspace.Snapshot) (FileList, error) {
	if r.isProposal {
		snapshot = nil
	}
	if !r.CanMark() {
		return ListFiles(nil, snapshot, r.Change, r.Files, r.tour)
	}
	list, err := ListFiles(ws, snapshot, r.Change, r.Files, r.tour)
	r.storeViewed(list)
	return list, err
}

// Source says where the lines of one of the files are from, for selecting them.
func (r *Review) Source(file view.DiffFile) code.Source {
	if r.isProposal {
		return code.SourceOfProposed(file)
	}
	return code.SourceOfFile(file, r.Change)
}
