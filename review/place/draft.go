package place

import (
	"errors"
	"sync"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
	"git-ws/review"
)

// draft is a request, and what has been found out about it so far.
type draft struct {
	Request
	file    file
	content content
	// onDisk says that the content is the working tree's.
	onDisk bool
	// isUnsaved says that it is an editor's, and that git would find something else in the file.
	isUnsaved bool
	// secrecy is why the content must stay out of the workspace, if it must.
	secrecy review.Lack
	hunks   []hunk
	// err is the first thing that went wrong.
	err error
}

// gather reads the files of one working tree, each only once however many places are in it.
func gather(repo *gitstore.Repo, sides gitstore.Range, drafts []*draft) error {
	type version struct {
		name string
		side review.Side
	}
	var distinct []*draft
	first, like := map[version]*draft{}, map[*draft]*draft{}
	for _, d := range drafts {
		if asked := (version{d.File, d.Side}); d.Unsaved == nil {
			if earlier, found := first[asked]; found {
				like[d] = earlier
				continue
			}
			first[asked] = d
		}
		distinct = append(distinct, d)
	}
	err := gatherEach(repo, sides, distinct)
	for d, earlier := range like {
		request := d.Request
		request.Side = earlier.Side
		*d = *earlier
		d.Request = request
	}
	return err
}

// gatherEach asks git what is withheld while it makes the diff, since starting it is most of what a place costs.
func gatherEach(repo *gitstore.Repo, sides gitstore.Range, drafts []*draft) error {
	var inside, toDiff []string
	for _, d := range drafts {
		d.err = d.load(sides)
		if !d.file.outside {
			inside = append(inside, d.file.path)
		}
		if d.mayHaveHunks(sides) {
			d.err = d.checkOtherSide(sides)
		}
		if d.mayHaveHunks(sides) {
			toDiff = append(toDiff, d.file.path)
		}
	}

	var (
		wg      sync.WaitGroup
		diff    []*gitdiff.File
		diffErr error
	)
	if len(toDiff) > 0 {
		wg.Go(func() { diff, diffErr = repo.Diff(sides, gitstore.DiffOptions{Paths: toDiff, AsOnDisk: true}) })
	}
	reasons, err := withheld(repo, inside...)
	wg.Wait()
	if errors.Is(diffErr, gitstore.ErrTooLarge) {
		diffErr = faultf("The diff of these files is over %d MiB: leave the revspec out to show plain lines.", gitstore.MaxPatch>>20)
	}

	for _, d := range drafts {
		d.secrecy = reasons[d.file.path]
		if d.secrecy == review.FilteredFile && d.err == nil && !d.onDisk && d.Side == review.NewSide {
			// A commit has what the filter made of it, whose lines nobody counts.
			if plain, err := d.file.read(""); !errors.Is(err, errMissing) {
				d.content, d.onDisk, d.err = plain, true, err
			}
		}
		if d.mayHaveHunks(sides) && !d.isWithheld() {
			d.hunks, d.err = hunksIn(diff, d.file.path, d.Side), diffErr
		}
	}
	return err
}

func (d *draft) isWithheld() bool { return d.secrecy != review.HasHunk }

// load reads the version of the file that the request counts its lines in.
func (d *draft) load(sides gitstore.Range) (err error) {
	read := func(commit gitstore.Hash) (missing bool) {
		d.content, err = d.file.read(commit)
		d.onDisk = commit == ""
		return errors.Is(err, errMissing)
	}
	switch {
	case d.file.outside && pictureExtension(d.file.path) == "":
		return outside(d.File)
	case d.file.outside:
		read("")
	case d.Unsaved != nil:
		return d.loadUnsaved(sides)
	case d.Side == review.OldSide && sides.Base == "":
		return faultf("The old side of %q needs a revspec, such as HEAD or main...HEAD.", d.File)
	case d.Side == review.OldSide:
		if read(sides.Base) {
			if err := d.takeOldName(sides); err != nil {
				return err
			}
			read(sides.Base)
		}
	case !read(sides.Tip):
	case sides.Base != "" && !read(sides.Base):
		d.Side = review.OldSide // The change deletes it.
	case sides.Tip != "":
		read("") // No commit has an ignored file, or a fresh screenshot.
	}
	return err
}

// takeOldName gives a file that the change renames the name that it had before.
func (d *draft) takeOldName(sides gitstore.Range) error {
	renames, err := d.file.repo.Renames(sides)
	for from, to := range renames {
		if to == d.file.path {
			d.file.path = from
			break
		}
	}
	return err
}

// mayHaveHunks spares a run of git for a file that is not text, or is the same on both sides.
func (d *draft) mayHaveHunks(sides gitstore.Range) bool {
	if d.err != nil || sides.Base == "" || d.isUnsaved || d.content.huge || isBinary(d.content.data) || pictureExtension(d.file.path) != "" {
		return false
	}
	return d.file.blobAt(d.otherSide(sides)) != d.content.blob
}

func (d *draft) otherSide(sides gitstore.Range) gitstore.Hash {
	if d.Side == review.OldSide {
		return sides.Tip
	}
	return sides.Base
}

// checkOtherSide refuses a diff against a version that has too many lines.
func (d *draft) checkOtherSide(sides gitstore.Range) error {
	// Whatever else is wrong with that version is for git's diff to say.
	if other, err := d.file.read(d.otherSide(sides)); err == nil && other.huge {
		return faultf("%q is too large on the other side of the change: leave the revspec out to show plain lines.", d.File)
	}
	return nil
}

func hunksIn(diff []*gitdiff.File, path string, side review.Side) []hunk {
	for _, changed := range diff {
		if side == review.OldSide && changed.OldName == path || side == review.NewSide && changed.NewName == path {
			return hunksOf(changed)
		}
	}
	return nil
}
