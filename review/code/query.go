package code

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Scope is how much of a change is shown.
type Scope string

// The scopes. The first two show only changed lines, with a few around them.
const (
	OneHunk     Scope = "hunk"
	FileHunks   Scope = "hunks"
	WholeFile   Scope = "file"
	WholeChange Scope = "change"
	// SinceAsked is no part of the change, but what has become of a heading's files since.
	SinceAsked Scope = "since"
	// WhenAsked is the whole of a heading's change, as it was when the heading was written.
	WhenAsked Scope = "asked"
	// WorkDone is no part of the change, but what was done for a question. The listing's note goes with it.
	WorkDone Scope = "work"
	// OnlyNew is what has not been viewed in the change, or in the file that the query is at.
	OnlyNew Scope = "new"
)

// NothingSince is what to say when [Since] finds nothing.
const NothingSince = "Nothing in its files has changed since it was asked."

// Query says what a screen's diff is to show.
type Query struct {
	// Heading's proposal or change is shown. Without either it is the change under review,
	// or else the workspace's default diff, or else what is uncommitted.
	Heading review.ID
	// Uncommitted asks for the working tree against HEAD, which needs no workspace.
	Uncommitted bool
	// Review asks for the change under review, or for Revspec if that is set.
	Review  bool
	Revspec string
	Scope   Scope
	// At is the file and the line that a narrow scope shows.
	At review.Place
	// Opening means that At is one of the heading's places. It is followed, and the scope is widened until it shows.
	Opening bool
}

// Listing is the answer to a query. Nothing changes it once it is made.
type Listing struct {
	// Query is what is shown, which may be wider than what was asked for. Its place is numbered as the files are.
	Query
	// Live has the change that the lines are counted in. A proposal has none, and nor has [SinceAsked].
	// Its note also says why more is shown than was asked for.
	Live
	Files []view.DiffFile
	// Proposed has the same files, if they are a proposal's.
	Proposed []ProposedFile
	// Widened means that the file which was asked for is not in the change, so all of that is shown.
	Widened bool
	// Err is why nothing is shown.
	Err error
	// about is the diff that the heading named at the time.
	about Diff
}

// Run reads the diff. The workspace and its snapshot may be nil for what is uncommitted.
func (q Query) Run(repo *workspace.Repo, ws *workspace.Workspace, snapshot *workspace.Snapshot) *Listing {
	l := &Listing{Query: q}
	l.Err = l.read(repo, ws, snapshot)
	return l
}

func (l *Listing) read(repo *workspace.Repo, ws *workspace.Workspace, snapshot *workspace.Snapshot) (err error) {
	heading, err := l.heading(snapshot)
	if err != nil {
		return err
	}
	if l.Heading != "" {
		l.about = namedDiff(heading)
	}
	switch {
	case l.Heading != "" && l.Scope == WorkDone:
		return l.readWork(ws, heading.Top())
	case l.Heading != "" && l.Scope == SinceAsked:
		l.Files, err = Since(repo, heading.Top())
		return err
	case l.about.Proposal != "": // All of it, since that is what is decided on.
		l.Scope = WholeChange
		l.Proposed, err = Proposed(repo, heading.Proposal())
		for _, file := range l.Proposed {
			l.Files = append(l.Files, file.DiffFile)
		}
		return err
	}
	diff, err := l.choose(repo, ws, snapshot, heading)
	if l.Live = diff.Live; err != nil || diff.Excerpts != nil {
		l.Files, l.Scope, l.Opening = diff.Excerpts, WholeChange, false
		return err
	}
	if l.Scope == OnlyNew {
		return l.readNew(repo, ws)
	}
	placer := newPlacer(repo, l.Change)
	if l.Opening && l.At.Line > 0 && l.At.Side == review.NewSide &&
		(l.Change.EndsInWorktree() || l.Change.Tip != l.about.Change.Tip && placer.isAsOnDisk(l.At.Path)) {
		if l.At, _, err = placer.follow(heading, l.At); err != nil {
			return err
		}
	}
	err = l.readScope(repo)
	l.Opening = false
	return err
}

// Diff finds which diff the query is about, and reads none of it.
func (q Query) Diff(repo *workspace.Repo, ws *workspace.Workspace, snapshot *workspace.Snapshot) (Diff, error) {
	heading, err := q.heading(snapshot)
	if err != nil {
		return Diff{}, err
	}
	return q.choose(repo, ws, snapshot, heading)
}

func (q *Query) heading(snapshot *workspace.Snapshot) (review.Heading, error) {
	if q.Heading == "" {
		return review.Heading{}, nil
	}
	heading, found := snapshot.Get(q.Heading)
	if !found {
		return heading, fmt.Errorf("%s is no longer in this workspace", q.Heading)
	}
	return heading, nil
}

func (q *Query) choose(repo *workspace.Repo, ws *workspace.Workspace, snapshot *workspace.Snapshot, heading review.Heading) (Diff, error) {
	switch {
	case q.Heading != "" && HasDiff(heading):
		return DiffAbout(repo, heading, q.Scope == WhenAsked)
	case q.Revspec != "":
		return DiffOf(repo, q.Revspec)
	case q.Review || q.Heading != "" && HasReview(snapshot):
		live, err := ReviewIn(repo, snapshot)
		return Diff{Live: live}, err
	case !q.Uncommitted:
		if diff, err := DefaultDiff(ws); !errors.Is(err, ErrNoChange) {
			return diff, err
		}
	}
	q.Uncommitted = q.Heading == ""
	return DiffOf(repo, "HEAD")
}

// readScope reads as much of the change as the scope takes in, and widens one that would show nothing.
func (l *Listing) readScope(repo *workspace.Repo) (err error) {
	diff := Diff{Live: l.Live, Paths: []string{l.At.Path}}
	switch {
	case l.Scope == WhenAsked:
		diff.Paths = nil
	case l.At.Path == "" || !slices.Contains([]Scope{OneHunk, FileHunks, WholeFile}, l.Scope):
		l.Scope, diff.Paths = WholeChange, nil
	case l.Scope == WholeFile:
		diff.Context = view.EveryLine
	}
	l.Files, err = Files(repo, diff)
	switch {
	case err != nil || l.Scope == WholeChange || l.Scope == WhenAsked:
		return err
	case len(l.Files) == 0:
		l.Scope, l.Widened, l.Note = WholeChange, true, strings.TrimSpace(l.Note+" The change does not touch "+l.At.Path+".")
		return l.readScope(repo)
	case l.Scope == WholeFile || l.At.Line == 0 || len(l.Files[0].Hunks) == 0:
		return nil
	}
	file := &l.Files[0]
	least := file.Distance(l.At)
	if least > 0 && l.Opening {
		l.Scope = WholeFile
		return l.readScope(repo)
	}
	if l.Scope == OneHunk {
		file.Hunks = slices.DeleteFunc(file.Hunks, func(hunk view.Hunk) bool { return hunk.Distance(l.At) > least })
	}
	return nil
}

// IsOutdated reports whether the listing's heading has come to name another change or proposal.
func (l *Listing) IsOutdated(heading review.Heading) bool {
	now := namedDiff(heading)
	return now.Change != l.about.Change || now.Proposal != l.about.Proposal
}

// IsProposal reports whether the files are those of a proposal.
func (l *Listing) IsProposal() bool { return len(l.Proposed) > 0 }

// Source says where the lines of one of the files are from, for selecting them.
func (l *Listing) Source(file view.DiffFile) Source {
	if l.IsProposal() {
		return SourceOfProposed(file)
	}
	return SourceOfFile(file, l.Change)
}

// WhyEmpty is what to say in place of the files, if there are none.
func (l *Listing) WhyEmpty() string {
	switch {
	case l.Err != nil:
		return "This diff cannot be shown: " + l.Err.Error()
	case l.Scope == OnlyNew:
		return NothingNew
	case l.Scope == WorkDone:
		return "" // The note says.
	case l.Scope == SinceAsked:
		return NothingSince
	case l.Uncommitted:
		return "Nothing is uncommitted."
	}
	return "This change is empty."
}
