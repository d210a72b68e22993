package team

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/ancestry"
	"git-ws/review/workspace"
)

// wantsSigning reports whether the user wants a workspace's commits signed.
func wantsSigning(repo *workspace.Repo) (bool, error) {
	as, err := repo.Git().AsConfigured(gitstore.NewCommit{})
	return as.Sign, err
}

// signUnpushed signs, if ws.sign is set, the commits from before it was. It leaves those that any remote has.
func signUnpushed(ws *workspace.Workspace) error {
	if signs, err := wantsSigning(ws.Repo()); err != nil || !signs {
		return err
	}
	_, err := ws.Repo().Git().Update(ws.Name().GitRef(), func(head gitstore.Hash) (gitstore.Hash, error) {
		if head == "" {
			return "", ws.Repo().Unknown(ws.Name())
		}
		unpushed, err := unpushedCommits(ws, head)
		if err != nil {
			return "", err
		}
		signed := rewritten{}
		for _, commit := range unpushed {
			if commit.Signed && !slices.ContainsFunc(commit.Parents, func(parent gitstore.Hash) bool { return signed[parent] != "" }) {
				continue
			}
			if signed[commit.Hash], err = signedCopy(ws.Repo(), commit, signed); err != nil {
				return "", err
			}
		}
		if len(signed) == 0 {
			return head, nil
		}
		return signed[head], ws.FollowRewrite(head, signed)
	})
	return err
}

// unpushedCommits are those that no remote had when it was last seen, each after its parents.
func unpushedCommits(ws *workspace.Workspace, head gitstore.Hash) ([]ancestry.Commit, error) {
	seen, err := lastSeen(ws.Repo(), ws.Name())
	if err != nil {
		return nil, err
	}
	tips := seen[ws.Name()]
	if len(tips) == 0 {
		tips = []gitstore.Hash{""}
	}
	var unpushed []ancestry.Commit
	for i, tip := range tips {
		related, err := ancestry.Relate(ws.Repo().Git(), head, tip)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			unpushed = related.Only(ancestry.Ours)
		}
		unpushed = slices.DeleteFunc(unpushed, func(commit ancestry.Commit) bool { return related.Holders(commit.Hash) != ancestry.Ours })
	}
	return unpushed, nil
}

// rewritten leads from commits to their signed copies.
type rewritten map[gitstore.Hash]gitstore.Hash

func (r rewritten) of(commit gitstore.Hash) gitstore.Hash { return cmp.Or(r[commit], commit) }

// signedCopy says that it replaces the commit, in case a clone has that from a remote which has since lost it.
func signedCopy(repo *workspace.Repo, commit ancestry.Commit, signed rewritten) (gitstore.Hash, error) {
	files, err := repo.Git().Files(commit.Hash)
	if err != nil {
		return "", err
	}
	undone := gitstore.Hash(commit.Event.Undoes)
	message := strings.ReplaceAll(commit.Message, string(undone), string(signed.of(undone)))
	next := gitstore.NewCommit{
		Keep: files, Author: commit.Author, Committer: commit.Committer, Authored: commit.Authored, When: commit.When,
		Message: review.Replacing(message, review.Hash(commit.Hash)), Sign: true,
	}
	for _, parent := range commit.Parents {
		next.Parents = append(next.Parents, signed.of(parent))
	}
	return repo.Git().WriteCommit(next)
}
