package workspace

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/proposal"
)

// UntrackedError is a push that would publish some of the content of files that git does not track.
type UntrackedError struct{ Paths []string }

func (e *UntrackedError) Error() string {
	return "its history quotes what git does not track: " + strings.Join(e.Paths, ", ")
}

// checkQuotes looks through the commits that we have alone, the last of which is head.
func (r *Repo) checkQuotes(related *ancestry, head *Snapshot, allows func(path string) bool) error {
	outgoing := related.only(ours)
	if !slices.ContainsFunc(outgoing, func(commit ancestor) bool { return !leavesQuotes(commit.event.Verb) }) {
		return nil
	}
	search := quoteSearch{repo: r, untracked: map[string]bool{}}
	if their := related.tips[theirs]; their != "" {
		published, err := r.snapshot(their)
		if err != nil {
			return err
		}
		search.seen = published.Index()
	}
	if err := search.through(head); err != nil {
		return err
	}
	// What any other commit quotes is still there in its child.
	for _, commit := range slices.Backward(outgoing) {
		for _, parent := range commit.Parents {
			if keepsQuotes(commit.event.Verb) || related.holders(parent) != ours {
				continue
			}
			earlier, err := r.snapshot(parent)
			if err == nil {
				err = search.through(earlier)
			}
			if err != nil && refusalIn(err) == nil { // A commit that was damaged, and mended since, has no places to read.
				return err
			}
		}
	}
	maps.DeleteFunc(search.untracked, func(path string, untracked bool) bool { return !untracked || allows != nil && allows(path) })
	if len(search.untracked) > 0 {
		return &UntrackedError{Paths: slices.Sorted(maps.Keys(search.untracked))}
	}
	return nil
}

// keepsQuotes reports whether an act is known never to remove a quote of a file.
func keepsQuotes(verb review.Verb) bool {
	return slices.Contains([]review.Verb{review.Asked, review.Told, review.Raised, review.Answered}, verb) || leavesQuotes(verb)
}

// leavesQuotes reports whether an act is known neither to add nor to remove one.
func leavesQuotes(verb review.Verb) bool {
	return slices.Contains([]review.Verb{
		review.Settled, review.Unsettled, review.PutAside, review.TakenBack,
		review.MarkedRead, review.MarkedNew, review.MarkedPin, review.Unpinned, review.Prioritized, review.Reordered, review.GoalSet,
		review.Verb(review.Work), review.Verb(review.PutDown), review.Verb(review.HandOver), review.Verb(review.CloseForSure),
	}, verb)
}

type quoteSearch struct {
	repo *Repo
	// seen are the headings as the remote has them, or as they were last searched.
	seen map[review.ID]review.Heading
	// untracked has the answer for each path that the index was asked about.
	untracked map[string]bool
}

func (s *quoteSearch) through(snapshot *Snapshot) error {
	seen := s.seen
	s.seen = snapshot.Index()
	for id, heading := range s.seen {
		var known review.Body
		was, found := seen[id]
		if found && was.Org() == heading.Org() {
			continue
		} else if found {
			known = was.Body()
		}
		if file := heading.QuotedFile(); file != "" && !found {
			question := heading.Top()
			if err := s.check(file, question.Origin(review.Place{}), question.Change().Base); err != nil {
				return err
			}
		}
		if err := s.checkBody(heading, known); err != nil {
			return err
		}
	}
	return nil
}

// checkBody checks what a heading's body quotes beyond what is known of it.
func (s *quoteSearch) checkBody(heading review.Heading, known review.Body) error {
	body := heading.Body()
	if body.Proposal != nil && (known.Proposal == nil || known.Proposal.Patch != body.Proposal.Patch) {
		if err := s.checkPatch(body.Proposal.Patch); err != nil {
			return err
		}
	}
	for _, place := range body.Places {
		if quotes(place) && !slices.ContainsFunc(known.Places, func(other review.Place) bool { return sameQuote(place, other) }) {
			if err := s.check(place.Path, heading.Origin(place)); err != nil {
				return err
			}
		}
	}
	return nil
}

func quotes(place review.Place) bool {
	return len(place.Excerpt.Lines) > 0 || len(place.Quote) > 0 || place.Excerpt.Picture != ""
}

func sameQuote(a, b review.Place) bool {
	return a.Path == b.Path && a.Excerpt.Picture == b.Excerpt.Picture &&
		slices.Equal(a.Excerpt.Lines, b.Excerpt.Lines) && slices.Equal(a.Quote, b.Quote)
}

// checkPatch checks the files whose present lines a proposal shows. One that it creates has none.
func (s *quoteSearch) checkPatch(name string) error {
	files, err := s.repo.proposalFiles(name)
	if _, unreadable := errors.AsType[*proposal.FaultError](err); unreadable { // It was not made from files here.
		return nil
	}
	for _, file := range files {
		if err == nil && !file.IsNew && len(file.TextFragments) > 0 {
			err = s.check(file.OldName)
		}
	}
	return err
}

// check takes a file as tracked if it is in the index, or in a commit that it may have been quoted from.
func (s *quoteSearch) check(path string, origins ...review.Hash) error {
	if _, asked := s.untracked[path]; asked || !filepath.IsLocal(path) { // No such file is ever read from this machine.
		return nil
	}
	for _, origin := range origins {
		if _, err := s.repo.git.BlobAt(gitstore.Hash(origin), path); !errors.Is(err, gitstore.ErrNotFound) {
			return err
		}
	}
	tracked, err := s.repo.git.Tracks(path)
	s.untracked[path] = !tracked
	return err
}

// unshared returns the commits that open questions are about, and that the remote does not have.
func (r *Remote) unshared(snapshot *Snapshot) ([]review.Hash, error) {
	reviewed := map[gitstore.Hash]bool{}
	for _, heading := range snapshot.Headings() {
		if change := heading.Change(); heading.State().Turn() == review.NobodysTurn {
			continue
		} else if change.Tip == review.Worktree {
			reviewed[gitstore.Hash(change.Base)] = true
		} else {
			reviewed[gitstore.Hash(change.Tip)] = true
		}
	}
	lacking, err := r.repo.git.NotOn(r.name, slices.Sorted(maps.Keys(reviewed)))
	var commits []review.Hash
	for _, commit := range lacking {
		commits = append(commits, review.Hash(commit))
	}
	return commits, err
}
