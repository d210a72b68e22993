// Package gogit resolves everyday revspecs in-process, with go-git over gitstore's readers.
//
// It is a package of its own because go-git adds a third to the start-up time of a
// program. Only git-ws--serve links it, and git-ws asks git.
package gogit

import (
	"cmp"
	"regexp"
	"strings"

	git "github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/memory"

	"git-ws/gitstore"
)

// everyday matches a name or a hash, followed by any number of ~N and ^N.
// For other forms, such as @{u} and ^{tree}, go-git returns a wrong commit and no error.
var everyday = regexp.MustCompile(`^(@|\w[\w./-]*)([~^]\d*)*$`)

// storage reads from a repository. The methods that resolving never calls go to an empty store.
type storage struct {
	*gitstore.Storer
	unused
}

type unused struct{ *memory.Storage }

// RevParse is a [gitstore.RevParser] for A, A..B, A...B, A^! and A^-.
func RevParse(repo *gitstore.Repo, revspec string) (_ gitstore.Revisions, sure bool) {
	q := query{repo: repo}
	var included, excluded []plumbing.Hash
	if left, right, found := strings.Cut(revspec, "..."); found {
		a, b := q.resolve(cmp.Or(left, "HEAD")), q.resolve(cmp.Or(right, "HEAD"))
		included, excluded = []plumbing.Hash{b, a}, q.mergeBase(a, b)
	} else if left, right, found := strings.Cut(revspec, ".."); found && revspec != ".." {
		included, excluded = append(included, q.resolve(cmp.Or(right, "HEAD"))), append(excluded, q.resolve(cmp.Or(left, "HEAD")))
	} else if tip, found := strings.CutSuffix(revspec, "^-"); found {
		included, excluded = append(included, q.resolve(tip)), append(excluded, q.resolve(tip+"^"))
	} else if tip, found := strings.CutSuffix(revspec, "^!"); found {
		included = append(included, q.resolve(tip))
		excluded = q.parents(included[0])
	} else {
		included = append(included, q.resolve(revspec))
	}
	return gitstore.Revisions{Included: hashes(included), Excluded: hashes(excluded)}, !q.unsure
}

// query is the work on one revspec. Once a step is unsure, the others do nothing.
type query struct {
	repo   *gitstore.Repo
	unsure bool
}

// step runs one question through go-git.
func (q *query) step(ask func(*git.Repository) error) {
	if !q.unsure {
		storer := q.repo.Storer()
		err := ask(&git.Repository{Storer: storage{storer, unused{memory.NewStorage()}}})
		q.unsure = err != nil || !storer.Sure()
	}
}

func (q *query) resolve(revision string) (hash plumbing.Hash) {
	q.unsure = q.unsure || !everyday.MatchString(revision)
	q.step(func(repo *git.Repository) error {
		found, err := repo.ResolveRevision(plumbing.Revision(revision))
		if err == nil {
			hash = *found
		}
		return err
	})
	return hash
}

func (q *query) parents(hash plumbing.Hash) (parents []plumbing.Hash) {
	q.step(func(repo *git.Repository) error {
		commit, err := repo.CommitObject(hash)
		if err == nil {
			parents = commit.ParentHashes
		}
		return err
	})
	return parents
}

// mergeBase is sure only of a single base, since git has its own order for several. Unless one commit
// descends from the other, go-git reads the whole history, so in a long one the storer stops it.
func (q *query) mergeBase(a, b plumbing.Hash) []plumbing.Hash {
	var bases []*object.Commit
	q.step(func(repo *git.Repository) error {
		one, oneErr := repo.CommitObject(a)
		other, err := repo.CommitObject(b)
		if err = cmp.Or(oneErr, err); err == nil {
			bases, err = one.MergeBase(other)
		}
		return err
	})
	if q.unsure = q.unsure || len(bases) != 1; q.unsure {
		return nil
	}
	return []plumbing.Hash{bases[0].Hash}
}

func hashes(found []plumbing.Hash) (all []gitstore.Hash) {
	for _, hash := range found {
		all = append(all, gitstore.Hash(hash.String()))
	}
	return all
}
