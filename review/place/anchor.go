package place

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"git-ws/gitstore"
	"git-ws/review"
)

const (
	maxPictureSize = 2 << 20
	// pictureNameLength is how much of its blob's name a stored picture takes.
	pictureNameLength = 12
)

// anchor decides what a place shows, and adds to p whatever has to be stored for it.
func (p *Pinned) anchor(d *draft, sides gitstore.Range) (review.Anchor, error) {
	if errors.Is(d.err, errMissing) {
		return review.Anchor{}, d.missing(sides)
	}
	if d.err != nil {
		return review.Anchor{}, d.err
	}
	anchor := review.Anchor{Place: review.Place{Path: d.file.path, Side: d.Side, Caption: d.Caption, Blob: d.content.blob}}
	if d.isWithheld() {
		// Even a hash gives a short secret away.
		anchor.Place.Blob, anchor.Lack = "", d.secrecy
	}
	head, err := p.noteHead(d)
	switch {
	case err != nil:
		return review.Anchor{}, err
	case pictureExtension(d.file.path) != "":
		return p.picture(d, anchor)
	case d.onDisk && sides.Tip != "" && !d.isWithheld():
		return review.Anchor{}, faultf("%q is in the working tree but not in commit %.12s: "+
			"to show uncommitted work, leave the revspec out or give one revision, such as HEAD.", d.File, sides.Tip)
	case isBinary(d.content.data):
		anchor.Lack = cmp.Or(anchor.Lack, review.BinaryFile)
		return anchor, nil
	case d.content.huge && d.Line == 0:
		anchor.Lack = cmp.Or(anchor.Lack, review.LargeFile)
		return anchor, nil
	case d.content.huge:
		return review.Anchor{}, faultf("%q is over %d MiB or %d million lines, too large to show lines of: name it without a line.",
			d.File, maxFileSize>>20, maxLines/1_000_000)
	}

	lines := splitLines(d.content.data)
	at := d.lines()
	if at.last > len(lines) {
		return review.Anchor{}, d.pastTheEnd(len(lines), sides)
	}
	anchor.Place.Line = at.first
	if at.last > at.first {
		anchor.Place.EndLine = at.last
	}
	if d.isWithheld() {
		if d.Line > 0 {
			anchor.Place.Blob = p.keepFingerprints(d.file.repo, lines)
		}
		return anchor, nil
	}
	if d.onDisk && d.file.blobAt(head) != d.content.blob {
		p.local[filepath.Join(originalsDir, string(d.content.blob))] = d.content.data
	}
	d.show(&anchor, lines, sides.Base != "")
	anchor.Place.Repeated = remembered(anchor.Place).isRepeatedIn(lines, at)
	return anchor, nil
}

// noteHead records the commit under a file that was read from the working tree.
func (p *Pinned) noteHead(d *draft) (gitstore.Hash, error) {
	if !d.onDisk || d.file.outside {
		return "", nil
	}
	head, err := d.file.repo.Head()
	if p.Head == "" {
		p.Head = review.Hash(head)
	}
	return head, err
}

// show gives a place in a text file its excerpt. A whole file shows its first change, or its opening.
func (d *draft) show(a *review.Anchor, lines []string, hasChange bool) {
	changed := changedLines(d.hunks, d.Side, len(lines))
	at := d.lines()
	switch {
	case d.Line > 0:
		a.Lines = allShown(at.of(lines))
	case len(changed) > 0:
		at = span{changed[0], changed[0]}
	default:
		at = span{1, 1}
	}
	if cut := cutHunk(d.hunks, d.Side, lines, at); cut != nil {
		a.Place.Excerpt = cut.excerpt()
		return
	}
	a.Place.Excerpt, a.Lack = sourceExcerpt(d.file.path, lines, at), review.NoRevspec
	if hasChange {
		a.Lack, a.Nearest = review.OutsideChange, nearest(changed, at.first)
	}
}

func (p *Pinned) picture(d *draft, anchor review.Anchor) (review.Anchor, error) {
	data, blob := d.content.data, string(d.content.blob)
	if d.content.huge || len(data) > maxPictureSize {
		return review.Anchor{}, faultf("The picture %q is over %d MiB: crop it or scale it down.", d.File, maxPictureSize>>20)
	}
	extension := pictureExtension(d.file.path)
	anchor.Place.Blob, anchor.Place.Excerpt.Kind = d.content.blob, review.PictureExcerpt
	if d.isWithheld() || d.file.outside {
		anchor.Lack, anchor.Place.Path, anchor.Place.Side = review.PrivatePicture, filepath.Base(d.file.path), review.NewSide
		p.local[filepath.Join(picturesDir, blob+extension)] = data
		return anchor, nil
	}
	anchor.Lack, anchor.Place.Excerpt.Picture = review.IsPicture, path.Join(picturesDir, blob[:pictureNameLength]+extension)
	p.Pictures[anchor.Place.Excerpt.Picture] = data
	return anchor, nil
}

// version says, for a sentence, which version of a file was looked at.
func (d *draft) version(sides gitstore.Range) string {
	switch {
	case d.Side == review.OldSide:
		return " on the old side of the change"
	case sides.Tip != "" && !d.isWithheld():
		return fmt.Sprintf(" in commit %.12s", sides.Tip)
	}
	return ""
}

func (d *draft) pastTheEnd(length int, sides gitstore.Range) error {
	unit := "lines"
	if length == 1 {
		unit = "line"
	}
	return faultf("%q has %d %s%s, so there is no line %d.", d.File, length, unit, d.version(sides), d.lines().last)
}

// missing names the file that was most likely meant.
func (d *draft) missing(sides gitstore.Range) error {
	commit := sides.Tip
	if d.Side == review.OldSide {
		commit = sides.Base
	}
	if d.file.outside || isVoid(d.file.repo, commit) {
		return faultf("There is no file %q.", d.File)
	}
	paths, err := d.file.repo.ListPaths(commit)
	if err != nil {
		return err
	}
	closest, likeness := "", 0.0
	for _, other := range paths {
		score := 2*resemblance(path.Base(other), path.Base(d.file.path)) + resemblance(other, d.file.path)
		if score > likeness && other != d.file.path {
			closest, likeness = other, score
		}
	}
	if closest == "" {
		return faultf("There is no file %q%s.", d.File, d.version(sides))
	}
	return faultf("There is no file %q%s; the nearest name is %q.", d.File, d.version(sides), closest)
}
