package code

import (
	"errors"
	"fmt"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Scope is what is shown of a heading.
type Scope string

// The scopes.
const (
	// WholeChange is its change as it is today, or its proposal.
	WholeChange Scope = "change"
	// SinceAsked is no part of the change, but what has become of a heading's files since.
	SinceAsked Scope = "since"
	// WhenAsked is the whole of a heading's change, as it was when the heading was written.
	WhenAsked Scope = "asked"
	// WorkDone is no part of the change, but what was done for a question. The listing's note goes with it.
	WorkDone Scope = "work"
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
	// At is the place of the heading's at which a screen opens, if any.
	At review.Place
}

// Listing is a diff that no revspec names, and that is read whole: a heading's work, its proposal, or what has changed since it was asked.
type Listing struct {
	Query
	Files []view.DiffFile
	// Proposed has the same files, if they are a proposal's.
	Proposed []ProposedFile
	// Note says what the files do not.
	Note string
	// Err is why nothing is shown.
	Err error
}

// Run reads the listing of the query's heading.
func (q Query) Run(repo *workspace.Repo, ws *workspace.Workspace, snapshot *workspace.Snapshot) *Listing {
	l := &Listing{Query: q}
	l.Err = l.read(repo, ws, snapshot)
	return l
}

func (l *Listing) read(repo *workspace.Repo, ws *workspace.Workspace, snapshot *workspace.Snapshot) error {
	heading, err := l.heading(snapshot)
	switch {
	case err != nil || l.Heading == "":
	case l.Scope == WorkDone:
		err = l.readWork(ws, heading.Top())
	case l.Scope == SinceAsked:
		l.Files, err = Since(repo, heading.Top())
	case heading.Proposal() != nil:
		l.Proposed, err = Proposed(repo, heading.Proposal())
		for _, file := range l.Proposed {
			l.Files = append(l.Files, file.DiffFile)
		}
	}
	return err
}

// Diff finds which diff the query is about, and reads none of it.
func (q Query) Diff(repo *workspace.Repo, ws *workspace.Workspace, snapshot *workspace.Snapshot) (Diff, error) {
	heading, err := q.heading(snapshot)
	switch {
	case err != nil:
		return Diff{}, err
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
	return DiffOf(repo, "HEAD")
}

func (q Query) heading(snapshot *workspace.Snapshot) (review.Heading, error) {
	if q.Heading == "" {
		return review.Heading{}, nil
	}
	heading, found := snapshot.Get(q.Heading)
	if !found {
		return heading, fmt.Errorf("%s is no longer in this workspace", q.Heading)
	}
	return heading, nil
}

// WhyEmpty is what to say in place of the files, if there are none.
func (l *Listing) WhyEmpty() string {
	if l.Err != nil {
		return "This diff cannot be shown: " + l.Err.Error()
	}
	return l.Query.WhyEmpty()
}

// WhyEmpty is what to say when the query finds no files. It is "" for work, whose note says it.
func (q Query) WhyEmpty() string {
	switch {
	case q.Scope == WorkDone:
		return ""
	case q.Scope == SinceAsked:
		return NothingSince
	case q.Uncommitted:
		return "Nothing is uncommitted."
	case q.Review:
		return "This change is empty. Choose another with `git ws review REVSPEC`; HEAD^! is the last commit."
	}
	return "This change is empty."
}
