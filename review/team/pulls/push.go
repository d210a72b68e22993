package pulls

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/team/forge"
	"git-ws/review/workspace"
)

const bodySeparator = "\n\n---\n\n"

// AnyDraft stands in for the digest of a draft that was never shown.
const AnyDraft = review.ChangeDigest(review.AnyVersion)

// Pushed says what a push did.
type Pushed struct {
	URL string
	// Comments counts those that were posted, and Resolved and Reopened the threads.
	Comments, Resolved, Reopened int
	// Verdict is "" unless one was given.
	Verdict  forge.Verdict
	Warnings []string
}

func (p Pushed) String() string {
	var did []string
	if p.Comments > 0 {
		did = append(did, "posted "+review.Count(p.Comments, "comment"))
	}
	if p.Resolved > 0 {
		did = append(did, "resolved "+review.Count(p.Resolved, "thread"))
	}
	if p.Reopened > 0 {
		did = append(did, "reopened "+review.Count(p.Reopened, "thread"))
	}
	if p.Verdict == forge.ChangesRequested {
		did = append(did, "requested changes")
	} else if p.Verdict != "" {
		did = append(did, string(p.Verdict))
	}
	if len(did) == 0 {
		return "Nothing was posted on " + p.URL
	}
	text := strings.Join(did, ", ")
	return strings.ToUpper(text[:1]) + text[1:] + " on " + p.URL
}

// HasVerdict reports whether a verdict is the viewer's latest, and on the pull request's head.
func (d Draft) HasVerdict(verdict forge.Verdict) bool {
	latest := d.Pull.LatestVerdict(d.Pull.Viewer)
	return latest.Verdict == verdict && latest.Commit == d.Pull.Head.Commit
}

// CheckVerdict refuses one that the viewer cannot give.
func (d Draft) CheckVerdict(verdict forge.Verdict) error {
	switch {
	case verdict == forge.Commented:
		return nil
	case verdict != forge.Approved && verdict != forge.ChangesRequested:
		return refusal(review.BadInput, "%q is no verdict. Give %q or %q, or none.", verdict, forge.Approved, forge.ChangesRequested)
	case !d.Pull.Open:
		return refusal(review.BadInput, "%s is closed, and takes no verdict. Push without one.", d.Pull.URL)
	case d.Pull.Author.Is(d.Pull.Viewer):
		return refusal(review.BadInput, "%s is your own, so you cannot give it a verdict. Push without one.", d.Pull.URL)
	case verdict == forge.Approved && d.unseenHead:
		return refusal(review.Unseen, "%s is now at %.12s, which is neither checked out nor under review here. Run `git ws pr pull`, and read it before you approve.",
			d.Pull.URL, d.Pull.Head.Commit)
	}
	return nil
}

func refusal(reason review.Reason, format string, args ...any) error {
	return &review.Refusal{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func (d Draft) submission(verdict forge.Verdict) (submission forge.Submission, comments int) {
	submission = forge.Submission{Commit: d.Pull.Head.Commit, Verdict: verdict}
	if d.HasVerdict(verdict) {
		submission.Verdict = forge.Commented
	}
	var body []string
	for _, part := range d.Parts {
		switch part.Where {
		case AsReply:
			submission.Replies = append(submission.Replies, forge.Reply{Thread: part.thread.ID, Text: part.body})
		case OnLines:
			submission.Threads = append(submission.Threads, forge.NewThread{At: part.at, Text: part.body})
		case InBody:
			body = append(body, part.body)
		case AsResolved, AsNotResolved:
			continue
		}
		comments++
	}
	submission.Text = strings.Join(body, bodySeparator)
	if submission.Text == "" && submission.Verdict == forge.ChangesRequested {
		submission.Text = "Changes requested." // Forges take this verdict only with words.
	}
	return submission, comments
}

// Push posts what the pull request lacks as one review, unless that is no longer the draft that was seen.
// After an error any part may have been posted, and the next push sends the rest.
func Push(ctx context.Context, ws *workspace.Workspace, connect Connector, seen review.ChangeDigest, verdict forge.Verdict) (_ Pushed, err error) {
	// Two at once would each find the same words missing.
	lock, err := ws.Repo().State().LockNow("pr-push", errors.New("another `git ws pr push` is running in this clone; try again when it is done"))
	if err != nil {
		return Pushed{}, err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	draft, err := Preview(ctx, ws, connect)
	if err != nil {
		return Pushed{}, err
	}
	if seen != AnyDraft && seen != draft.Digest() {
		return Pushed{}, refusal(review.Unseen, "The pull request or your comments have changed since the preview, so nothing was posted. Look at it again.")
	}
	if err := draft.CheckVerdict(verdict); err != nil {
		return Pushed{}, err
	}
	p := pusher{Draft: draft, now: draft.Pull, byHand: map[review.ID]review.Resolution{}, pushed: Pushed{URL: draft.Pull.URL}}
	if err = p.submit(ctx, verdict); err == nil {
		err = p.resolve(ctx)
	}
	if err != nil {
		err = fmt.Errorf("%w\nNothing is lost. The next `git ws pr push` sends only what is missing", err)
	}
	return p.pushed, errors.Join(err, p.record(ws))
}

type pusher struct {
	Draft
	// now is the pull request as it is last known to be.
	now    forge.PullRequest
	byHand map[review.ID]review.Resolution
	pushed Pushed
}

// submit reads its review back, since a forge can drop a comment and report no fault.
func (p *pusher) submit(ctx context.Context, verdict forge.Verdict) error {
	submission, comments := p.submission(verdict)
	if verdict != submission.Verdict {
		p.pushed.Warnings = append(p.pushed.Warnings, "You have given that verdict on this commit already.")
	}
	if comments == 0 && submission.Verdict == forge.Commented {
		return nil
	}
	if err := p.site.Submit(ctx, p.Pull, submission); err != nil {
		return err
	}
	now, err := p.site.Read(ctx, p.Pull.Number, func(int) {})
	if err != nil {
		return fmt.Errorf("the review was posted, but could not be read back: %w", err)
	}
	p.now = now
	posted := ledgerOf(now).posted
	var dropped []review.ID
	for _, part := range p.Parts {
		if slices.ContainsFunc(part.markers, func(marker Marker) bool { return !posted[marker.Entry] }) {
			dropped = append(dropped, part.Heading)
		}
	}
	if len(dropped) > 0 {
		return fmt.Errorf("%s took the review, but does not show the comments of %s", p.Pull.URL, review.Join(dropped, ", "))
	}
	if p.pushed.Comments = comments; submission.Verdict != forge.Commented {
		p.pushed.Verdict = submission.Verdict
	}
	return nil
}

func (p *pusher) resolve(ctx context.Context) error {
	p.now.Threads = slices.Clone(p.now.Threads)
	links := map[review.Resolution][]string{}
	for _, part := range p.Parts {
		resolution, count := review.Resolve, &p.pushed.Resolved
		if part.Where == AsNotResolved {
			resolution, count = review.Unresolve, &p.pushed.Reopened
		} else if part.Where != AsResolved {
			continue
		}
		if p.Pull.Lacks.Resolving {
			p.byHand[part.Heading] = resolution
			links[resolution] = append(links[resolution], part.thread.Comments[0].URL)
			continue
		}
		if err := p.site.SetResolved(ctx, p.Pull, part.thread.ID, resolution == review.Resolve); err != nil {
			return err
		}
		*count++
		if i := slices.IndexFunc(p.now.Threads, func(thread forge.Thread) bool { return thread.ID == part.thread.ID }); i >= 0 {
			p.now.Threads[i].Resolved = resolution == review.Resolve
		}
	}
	for _, resolution := range slices.Sorted(maps.Keys(links)) {
		p.pushed.Warnings = append(p.pushed.Warnings,
			fmt.Sprintf("This forge's API cannot %s a thread. Do that at %s", resolution, strings.Join(links[resolution], " and ")))
	}
	return nil
}

// record notes what is on the forge, so that a screen can say what is not without asking it.
func (p *pusher) record(ws *workspace.Workspace) error {
	snapshot, readErr := ws.Read()
	user, err := ws.Repo().User()
	if err := errors.Join(readErr, err); err != nil {
		return err
	}
	record := ledgerOf(p.now).record(snapshot.Workspace, p.now, p.byHand)
	_, err = ws.Commit(workspace.Write{By: review.Actor{Person: user}, Act: record})
	return err
}
