// Package forge says what git-ws needs of a site that hosts pull requests, in the same terms for each.
// Its subpackages speak to them, and are linked into git-ws--serve alone.
package forge

import (
	"context"
	"time"
)

// Forge is one repository on a forge, as one account sees it.
type Forge interface {
	// Find returns the open pull request whose head is a branch of the given repository, which may be a fork.
	Find(ctx context.Context, head Repository, branch string) (Number, error)
	// Read returns all of a pull request. It tells progress how many threads it has so far.
	Read(ctx context.Context, number Number, progress func(threads int)) (PullRequest, error)
	// Submit posts one review. If it fails, any part may have been posted: read again before trying again.
	// It first clears away an unsubmitted review that it has left, and never touches one that a person began.
	Submit(ctx context.Context, pull PullRequest, review Submission) error
	// SetResolved resolves a thread or opens it again, unless the forge [Lacks] that.
	SetResolved(ctx context.Context, pull PullRequest, thread ID, resolved bool) error
}

// Lacks says what a forge's API cannot do. Its zero value lacks nothing.
type Lacks struct {
	Resolving bool
	// Ranges and WholeFiles are as places for a new thread.
	Ranges, WholeFiles bool
}

// Repository names one on a host.
type Repository struct{ Owner, Name string }

// Number is a pull request's, in its base repository.
type Number int

// ID is a forge's own for a thread, comment or review. It never changes, and is unique in a pull request.
type ID string

// Account is a user of the forge. A deleted one has no login.
type Account struct{ Login, Name string }

// PullRequest is a change with all that has been said about it. Unsubmitted reviews are left out.
type PullRequest struct {
	ID     ID
	Number Number
	Title  string
	URL    string
	Open   bool
	// Viewer is whose token it was read with.
	Author, Viewer Account
	Base, Head     Branch
	// HeadRef is where the base repository keeps the head's commit.
	HeadRef string
	// FilesURL shows a file when a commit, a slash and a path follow it.
	FilesURL string
	Lacks    Lacks
	Threads  []Thread
	// Reviews have the verdicts, and the words that stand above their threads.
	Reviews []Review
	// Comments are those on no code.
	Comments []Comment
}

// Branch is one end of a pull request.
type Branch struct {
	Repository   Repository
	Name, Commit string
}

// Side is that of a diff.
type Side string

// The sides of a diff.
const (
	New Side = "new"
	Old Side = "old"
)

// Lines are a place in a pull request's diff. With no Line they are the whole file, and with no EndLine one line.
type Lines struct {
	Path          string
	Side          Side
	Line, EndLine int
}

// Thread is a conversation about code.
type Thread struct {
	ID ID
	// At counts in the diff that ends at Commit, which a force-push may have taken away.
	At     Lines
	Commit string
	// Hunk is the diff as the forge quotes it, ending on the thread's last line.
	Hunk               string
	Outdated, Resolved bool
	// Comments are oldest first, and there is at least one.
	Comments []Comment
}

// Comment is what somebody wrote, in Markdown.
type Comment struct {
	ID        ID
	Author    Account
	Text, URL string
	At        time.Time
}

// Verdict is what a review says of the whole change.
type Verdict string

// The verdicts. Nobody submits Dismissed: it becomes of another.
const (
	Commented        Verdict = "commented"
	Approved         Verdict = "approved"
	ChangesRequested Verdict = "changes requested"
	Dismissed        Verdict = "dismissed"
)

// Review is a verdict on a commit. Its text may be empty.
type Review struct {
	Comment
	Verdict Verdict
	Commit  string
}

// Submission is a review to post. Its texts are sent as they are.
type Submission struct {
	Commit  string
	Verdict Verdict
	// Text is not empty if the verdict requests changes.
	Text string
	// Threads stand on lines that are in the diff that ends at Commit, and at no place that the forge [Lacks].
	Threads []NewThread
	Replies []Reply
}

// NewThread starts a conversation.
type NewThread struct {
	At   Lines
	Text string
}

// Reply goes on with one.
type Reply struct {
	Thread ID
	Text   string
}
