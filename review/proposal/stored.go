package proposal

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/prompt"
)

const (
	previewLines   = 24
	longestPreview = 400
)

// Change is what a writer proposes: actions, or else a unified diff.
type Change struct {
	Actions []Action
	Patch   string
}

// OpenTree returns the working tree, with the limits that git's configuration sets.
func OpenTree(git *gitstore.Repo) (Tree, error) {
	if git.Top() == "" {
		return Tree{}, gitstore.ErrNoWorktree
	}
	config, err := git.Config()
	if err != nil {
		return Tree{}, err
	}
	dotfiles, err := config.Bool("ws.proposeDotfiles", false)
	return Tree{Git: git, Dotfiles: dotfiles}, err
}

// Make turns a change into a patch against the working tree as it is now, and the workspace as its author sees it.
func Make(git *gitstore.Repo, change Change, ws *review.Workspace) (Patch, error) {
	tree, err := OpenTree(git)
	tree.Denied, tree.Workspace, tree.Now = ws.DeniedFiles(), ws, time.Now()
	switch {
	case err != nil:
		return nil, err
	case change.Patch == "":
		return tree.Build(change.Actions)
	case len(change.Actions) > 0:
		return nil, &FaultError{Faults: []string{prompt.ActionsOrPatch}}
	}
	return tree.FromDiff(change.Patch)
}

// Describe gives what a heading says of a patch. The patch is named by its content.
func Describe(git *gitstore.Repo, patch Patch) (*review.Proposal, error) {
	files, err := patch.Files()
	described := &review.Proposal{Patch: fmt.Sprintf("%s%s.patch", review.ProposalsFolder, git.HashBlob(patch))}
	for _, file := range files {
		described.Files = append(described.Files, Name(file))
	}
	for line := range strings.Lines(string(patch[:min(len(patch), previewLines*longestPreview)])) {
		line = strings.TrimRight(line, "\r\n")
		if len(described.Preview) < previewLines && !strings.HasPrefix(line, "index ") {
			described.Preview = append(described.Preview, review.Shorten(strings.ToValidUTF8(line, "\ufffd"), longestPreview))
		}
	}
	return described, err
}

// Read reads a patch by its name, which is its hash, so what a user was shown cannot be swapped.
func Read(git *gitstore.Repo, name string) (Patch, error) {
	blob := strings.TrimSuffix(strings.TrimPrefix(name, review.ProposalsFolder), ".patch")
	patch, err := git.ReadBlob(gitstore.Hash(blob), MaxPatchSize)
	if errors.Is(err, gitstore.ErrNotFound) {
		return nil, faultf("The proposal's patch is missing from the workspace.")
	}
	return patch, err
}

// ReadFiles is [Read], by file.
func ReadFiles(git *gitstore.Repo, name string) ([]*gitdiff.File, error) {
	patch, err := Read(git, name)
	if err != nil {
		return nil, err
	}
	return patch.Files()
}
