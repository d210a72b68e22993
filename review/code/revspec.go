package code

import (
	"cmp"
	"errors"
	"strings"

	"git-ws/gitstore"
	"git-ws/review/workspace"
)

// mapRevisions rewrites the name that each side of a revspec starts from. A side that is left out is HEAD.
func mapRevisions(revspec string, rename func(name, suffix string) string) string {
	sides, dots := []string{revspec}, ""
	for _, separator := range []string{"..", "..."} {
		if left, right, found := strings.Cut(revspec, separator); found {
			sides, dots = []string{left, right}, separator
		}
	}
	for i, side := range sides {
		end := len(side)
		for _, mark := range []string{"^", "~", "@{"} {
			if at := strings.Index(side, mark); at >= 0 {
				end = min(end, at)
			}
		}
		name := side[:end]
		if name == "" || name == "@" {
			name = "HEAD"
		}
		sides[i] = rename(name, side[end:]) + side[end:]
	}
	return strings.Join(sides, dots)
}

// usesHead reports whether a revspec would mean something else on another branch.
func usesHead(revspec string) (uses bool) {
	mapRevisions(revspec, func(name, _ string) string {
		uses = uses || name == "HEAD"
		return name
	})
	return uses && revspec != ""
}

// resolveOn resolves a revspec with HEAD at the tip of a branch. A branch
// that this clone has only from a remote goes by its own name, as it did for the author.
func resolveOn(repo *workspace.Repo, revspec, branch string, tip gitstore.Hash, isHere bool) (gitstore.Range, error) {
	git := repo.Git()
	if from, isOpen := strings.CutSuffix(revspec, "..."); isOpen && tip != "" && !usesHead(from) {
		base, err := git.ForkPoint(from, tip)
		return gitstore.Range{Base: base}, err
	}
	if !isHere {
		revspec = mapRevisions(revspec, func(name, suffix string) string {
			switch {
			case name != "HEAD" || tip == "":
				return name
			case strings.HasPrefix(suffix, "@{"):
				return cmp.Or(branch, name)
			}
			return string(tip)
		})
	}
	sides, err := git.Resolve(revspec)
	if !errors.Is(err, gitstore.ErrBadRevspec) {
		return sides, err
	}
	var tipsErr error
	fetched := mapRevisions(revspec, func(name, _ string) string {
		tips, err := git.BranchTips(name)
		if tipsErr = cmp.Or(tipsErr, err); len(tips) == 0 {
			return name
		}
		return string(tips[0])
	})
	if sides, againErr := git.Resolve(fetched); tipsErr != nil || againErr == nil {
		return sides, tipsErr
	}
	return gitstore.Range{}, err
}
