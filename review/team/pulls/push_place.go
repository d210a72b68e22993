package pulls

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/team/forge"
)

// placer finds places in a pull request's diff, whatever is checked out.
type placer struct {
	pull  forge.PullRequest
	sides gitstore.Range
	files []*gitdiff.File
	// inBase and inHead find a place's lines at the two ends.
	inBase, inHead func(review.Place, review.Hash, string) (review.Lines, bool, error)
	trees          *gitstore.Trees
}

// placer fetches the ends that the clone lacks, into refs that no workspace reviews.
func (p *pulling) placer() (placer, error) {
	git := p.repo.Git()
	for _, end := range p.ends() {
		if err := p.fetchMissing(end, gitstore.Ref("refs/"+p.refsOf()+"latest-"+end.name)); err != nil {
			return placer{}, fmt.Errorf("fetch the commits of #%d: %w", p.pull.Number, err)
		}
	}
	change, err := p.changeAt(p.pull.Head.Commit)
	if err != nil {
		return placer{}, err
	} else if change.Base == "" {
		return placer{}, fmt.Errorf("this clone cannot make the diff of #%d at %.12s; try again if it was just pushed to, "+
			"or deepen a shallow clone with `git fetch --unshallow`", p.pull.Number, p.pull.Head.Commit)
	}
	sides := gitstore.Range{Base: gitstore.Hash(change.Base), Tip: gitstore.Hash(change.Tip)}
	files, err := git.Diff(sides, gitstore.DiffOptions{})
	return placer{
		pull: p.pull, sides: sides, files: files, trees: git.Trees(),
		inBase: p.repo.Places().LinesAt(sides.Base), inHead: p.repo.Places().LinesAt(sides.Tip),
	}, err
}

// spot is where a place is in a pull request.
type spot struct {
	at forge.Lines
	// inDiff means that a comment can stand there.
	inDiff bool
	// link shows the code. It is "" if the pull request does not have that as the user saw it.
	link string
}

func (p placer) find(place review.Place, origin review.Hash) (spot, error) {
	if place.Side == review.ProposedSide {
		return spot{}, nil
	}
	file := &gitdiff.File{OldName: place.Path, NewName: place.Path}
	i := slices.IndexFunc(p.files, func(file *gitdiff.File) bool { return file.NewName == place.Path })
	if i < 0 {
		i = slices.IndexFunc(p.files, func(file *gitdiff.File) bool { return file.OldName == place.Path })
	}
	if i >= 0 {
		file = p.files[i]
	}
	found := spot{at: forge.Lines{Path: cmp.Or(file.NewName, file.OldName), Side: forge.New}}
	commit, name, follow := p.sides.Tip, file.NewName, p.inHead
	if place.Side == review.OldSide || place.Line == 0 && file.IsDelete {
		commit, name, follow, found.at.Side = p.sides.Base, file.OldName, p.inBase, forge.Old
	}
	if name == "" {
		return spot{}, nil
	}
	if place.Line == 0 {
		if blob, err := p.trees.BlobAt(commit, name); err != nil || blob == "" {
			return spot{}, err
		}
		found.inDiff, found.link = i >= 0, p.link(commit, name, review.Lines{})
		return found, nil
	}
	lines, intact, err := follow(place, origin, name)
	if err != nil || !intact {
		return spot{}, err
	}
	found.at.Line, found.link = lines.First, p.link(commit, name, lines)
	if lines.Last > lines.First {
		found.at.EndLine = lines.Last
	}
	found.inDiff = slices.ContainsFunc(file.TextFragments, func(hunk *gitdiff.TextFragment) bool {
		first, count := hunk.NewPosition, hunk.NewLines
		if found.at.Side == forge.Old {
			first, count = hunk.OldPosition, hunk.OldLines
		}
		return int64(lines.First) >= first && int64(lines.Last) < first+count
	})
	if found.inDiff && found.at.Side == forge.Old {
		found.at = onShownSide(file, found.at)
	}
	return found, nil
}

// onShownSide moves lines that the change leaves alone to the new side, since forges count only removed ones on the old.
func onShownSide(file *gitdiff.File, at forge.Lines) forge.Lines {
	moved := forge.Lines{Path: at.Path, Side: forge.New}
	for _, hunk := range file.TextFragments {
		was, now := int(hunk.OldPosition), int(hunk.NewPosition)
		for _, line := range hunk.Lines {
			switch {
			case !line.Old() || was < at.Line || was > max(at.Line, at.EndLine):
			case !line.New():
				return at
			case was == at.Line:
				moved.Line = now
			default:
				moved.EndLine = now
			}
			if line.Old() {
				was++
			}
			if line.New() {
				now++
			}
		}
	}
	return moved
}

// link is the address of some lines at a commit.
func (p placer) link(commit gitstore.Hash, name string, lines review.Lines) string {
	address := p.pull.FilesURL + string(commit) + "/" + (&url.URL{Path: name}).EscapedPath()
	if lines.First > 0 {
		address += fmt.Sprintf("#L%d", lines.First)
	}
	if lines.Last > lines.First {
		address += fmt.Sprintf("-L%d", lines.Last)
	}
	return address
}

func (s spot) String() string {
	place := review.Place{Path: s.at.Path, Line: s.at.Line, EndLine: s.at.EndLine}
	if s.at.Side == forge.Old {
		place.Side = review.OldSide
	}
	return place.WithSide()
}
