package code

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/workspace"
)

// Content is what a change does to the files, as an approval goes by it.
type Content struct {
	Digest review.ChangeDigest
	Files  int
}

// ContentOf reads a change. The digest takes in each changed line with its two neighbours, and no line
// number. So it tells where in a file a line stands, and yet survives a rebase, which stops at a changed neighbour.
func ContentOf(repo *workspace.Repo, change review.Change) (Content, error) {
	sides, err := repo.Places().Range(change)
	if err != nil {
		return Content{}, err
	}
	files, err := repo.Git().Diff(sides, gitstore.DiffOptions{Context: 1, Staged: change.IsStaged(), BinaryOver: gitstore.LargeFile})
	if err != nil {
		return Content{}, err
	}
	sum := sha256.New()
	for _, file := range files {
		fmt.Fprintf(sum, "%q %q %o\n", file.OldName, file.NewName, uint32(file.NewMode))
		switch {
		case file.IsDelete:
		case file.IsBinary:
			fmt.Fprintf(sum, "%.12s\n", file.NewOIDPrefix) // A clone may give more digits, and none gives fewer.
		default:
			for _, fragment := range file.TextFragments {
				for _, line := range fragment.Lines {
					fmt.Fprintf(sum, "%s%q\n", line.Op, line.Line)
				}
			}
		}
	}
	const digestBytes = 16
	return Content{review.ChangeDigest(hex.EncodeToString(sum.Sum(nil)[:digestBytes])), len(files)}, nil
}

// ApprovalStatus says how an approval stands to the change as this clone has it now.
type ApprovalStatus string

// How an approval can stand.
const (
	Current ApprovalStatus = "current"
	MovedOn ApprovalStatus = "moved on"
	Unknown ApprovalStatus = "unknown"
)

// Approval is one person's approval of the change under review. Its JSON keys are a public interface.
type Approval struct {
	ID     review.ID           `json:"id"`
	Person review.Person       `json:"-"`
	By     string              `json:"by"`
	At     time.Time           `json:"at"`
	Digest review.ChangeDigest `json:"digest"`
	Status ApprovalStatus      `json:"status"`
	// Why says what keeps an unknown one from being compared.
	Why string `json:"why,omitempty"`
}

// IsCurrent reports whether the change is as it was approved.
func (a Approval) IsCurrent() bool { return a.Status == Current }

// Brief says who has approved and how that stands, for a header.
func (a Approval) Brief() string {
	return a.Person.Short() + " approved" + map[ApprovalStatus]string{MovedOn: " (changed since)", Unknown: " (not compared)"}[a.Status]
}

// Words is [Approval.Brief] in full.
func (a Approval) Words() string {
	switch who := a.Person.Short(); a.Status {
	case MovedOn:
		return who + " approved, but the change has moved on since"
	case Unknown:
		return who + " approved, but that cannot be compared with the change here: " + a.Why
	default:
		return who + " approved the change as it stands"
	}
}

// Approvals returns each person's approval. With none it does not look at the code. It
// does not fail, since a change that cannot be read must not keep a status from being shown.
func Approvals(repo *workspace.Repo, snapshot *workspace.Snapshot) []Approval {
	approvals, given := []Approval{}, snapshot.Approvals()
	if len(given) == 0 {
		return approvals
	}
	live, err := ReviewIn(repo, snapshot)
	reviewed := compared(repo, live, err)
	for _, heading := range given {
		now, approved := reviewed, heading.Change()
		// The default review is that of whichever branch is checked out, and a commit or a merge can empty any.
		isOfAnother := !HasReview(snapshot) && (now.err != nil || live.Change.Branch != approved.Branch)
		if isOfAnother || now.err == nil && now.Files == 0 {
			own, err := approvedToday(repo, heading)
			now = compared(repo, own, err)
		}
		approval := Approval{ID: heading.ID(), Person: heading.Person(), By: heading.By(), At: heading.At(), Digest: heading.ApprovedDigest(), Status: MovedOn}
		switch {
		case now.err != nil:
			approval.Status, approval.Why = Unknown, now.err.Error()
		case now.Digest == approval.Digest:
			approval.Status = Current
		case approved.Tip == review.Worktree && !approval.Person.Is(snapshot.User()):
			approval.Status, approval.Why = Unknown, "it took in work that was not committed, and what is here differs"
		}
		approvals = append(approvals, approval)
	}
	return approvals
}

// approvedToday is today's state of the change that an approval was given to.
func approvedToday(repo *workspace.Repo, approval review.Heading) (Live, error) {
	kept, err := storedIn(repo, approval)
	if err != nil {
		return Live{}, err
	}
	return kept.orAsAsked()
}

// HasApproved reports whether a person approves the change as it stands.
func HasApproved(person review.Person, approvals []Approval) bool {
	return slices.ContainsFunc(approvals, func(a Approval) bool { return a.IsCurrent() && a.Person.Is(person) })
}

// comparison is a change's content, or why it cannot be had.
type comparison struct {
	Content
	err error
}

func compared(repo *workspace.Repo, live Live, err error) (c comparison) {
	if c.err = err; err == nil {
		c.Content, c.err = ContentOf(repo, live.Change)
	}
	return c
}

// ToApprove is the change as an approval keeps it. It ends in the working tree only if some of it is uncommitted.
func (l Live) ToApprove(repo *workspace.Repo, content Content) (review.Change, error) {
	committed := l.Change
	if committed.Tip = cmp.Or(l.Head, committed.Base); !l.Change.EndsInWorktree() {
		return l.Change, nil
	}
	if inCommits, err := ContentOf(repo, committed); err != nil || inCommits != content {
		return l.Change, err
	}
	return committed, nil
}
