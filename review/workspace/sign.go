package workspace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
)

// signs reports whether the user wants a workspace's commits signed.
func (r *Repo) signs() (bool, error) {
	as, err := r.git.AsConfigured(gitstore.NewCommit{})
	return as.Sign, err
}

// signUnpushed signs, if ws.sign is set, the commits from before it was. It leaves those that any remote has.
func (w *Workspace) signUnpushed() error {
	if signs, err := w.repo.signs(); err != nil || !signs {
		return err
	}
	_, err := w.repo.git.Update(w.name.ref(), func(head gitstore.Hash) (gitstore.Hash, error) {
		if head == "" {
			return "", w.repo.unknown(w.name)
		}
		unpushed, err := w.unpushedCommits(head)
		if err != nil {
			return "", err
		}
		signed := rewritten{}
		for _, commit := range unpushed {
			if commit.Signed && !slices.ContainsFunc(commit.Parents, func(parent gitstore.Hash) bool { return signed[parent] != "" }) {
				continue
			}
			if signed[commit.Hash], err = w.repo.signedCopy(commit, signed); err != nil {
				return "", err
			}
		}
		if len(signed) == 0 {
			return head, nil
		}
		return signed[head], w.followRewrite(head, signed)
	})
	return err
}

// unpushedCommits are those that no remote had when it was last seen, each after its parents.
func (w *Workspace) unpushedCommits(head gitstore.Hash) ([]ancestor, error) {
	seen, err := w.repo.lastSeen(w.name)
	if err != nil {
		return nil, err
	}
	tips := seen[w.name]
	if len(tips) == 0 {
		tips = []gitstore.Hash{""}
	}
	var unpushed []ancestor
	for i, tip := range tips {
		related, err := w.repo.relate(head, tip)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			unpushed = related.only(ours)
		}
		unpushed = slices.DeleteFunc(unpushed, func(commit ancestor) bool { return related.holders(commit.Hash) != ours })
	}
	return unpushed, nil
}

// rewritten leads from commits to their signed copies.
type rewritten map[gitstore.Hash]gitstore.Hash

func (r rewritten) of(commit gitstore.Hash) gitstore.Hash { return cmp.Or(r[commit], commit) }

// signedCopy says that it replaces the commit, in case a clone has that from a remote which has since lost it.
func (r *Repo) signedCopy(commit ancestor, signed rewritten) (gitstore.Hash, error) {
	files, err := r.git.Files(commit.Hash)
	if err != nil {
		return "", err
	}
	undone := gitstore.Hash(commit.event.Undoes)
	message := strings.ReplaceAll(commit.Message, string(undone), string(signed.of(undone)))
	next := gitstore.NewCommit{
		Keep: files, Author: commit.Author, Committer: commit.Committer, Authored: commit.Authored, When: commit.When,
		Message: review.Replacing(message, review.Hash(commit.Hash)), Sign: true,
	}
	for _, parent := range commit.Parents {
		next.Parents = append(next.Parents, signed.of(parent))
	}
	return r.git.WriteCommit(next)
}

// followRewrite has the local state name the signed commits. Call it inside the ref's update.
func (w *Workspace) followRewrite(head gitstore.Hash, signed rewritten) error {
	current, _, err := w.current(head)
	if err != nil {
		return err
	}
	if err := w.savePending(current, review.Hash(signed[head]), current.Pending()); err != nil {
		return err
	}
	return local.Update(w.repo.state, w.skipsFile(), func(all *skips) error {
		for pulled, before := range maps.Clone(*all) {
			(*all)[signed.of(pulled)] = signed.of(before)
		}
		return nil
	})
}
