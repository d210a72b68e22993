package place

import (
	"errors"
	"slices"
	"unsafe"

	"git-ws/gitstore"
	"git-ws/review"
)

// This file is about the text of an editor's buffer, which may be in no file yet.

// unsavedContent is a buffer's text as a version of its file. An editor has decoded it already, so nothing is converted.
func unsavedContent(repo *gitstore.Repo, text string) content {
	data := unsafe.Slice(unsafe.StringData(text), len(text)) // Nothing writes to a version, and there is one for each key.
	if len(data) > maxFileSize || hasTooManyLines(data) {
		return content{data: data[:sniffLength], huge: true}
	}
	return content{data: data, blob: review.Hash(repo.HashBlob(data))}
}

// loadUnsaved takes a request's own text for its file. A file that reads the same stands in for it, since that has a diff.
func (d *draft) loadUnsaved(sides gitstore.Range) error {
	if d.Side != review.NewSide {
		return faultf("The text of an editor's buffer is the new side of %q: leave out either the side or the text.", d.File)
	}
	saved, err := d.file.read(sides.Tip)
	if err != nil && !errors.Is(err, errMissing) {
		return err
	}
	d.content, d.onDisk = unsavedContent(d.file.repo, *d.Unsaved), sides.Tip == ""
	switch {
	case err == nil && !saved.huge && slices.Equal(splitLines(saved.data), splitLines(d.content.data)):
		d.content = saved
	case sides.Tip != "":
		return faultf("The buffer of %q differs from commit %.12s: leave the revspec out, or give one revision, such as HEAD.", d.File, sides.Tip)
	default:
		d.isUnsaved = true
	}
	return nil
}

// Buffer follows places into one text of a file. It is not safe for concurrent use.
type Buffer struct {
	follower *Follower
	now      *current
}

// Buffer takes some text for the file at a path or, given nil, the file as it is.
// Until the file is saved, one follower can serve each of its texts in turn, and then reads nothing twice.
func (fl *Follower) Buffer(path string, unsaved *string) (*Buffer, error) {
	if unsaved == nil {
		now, err := fl.file(path)
		return &Buffer{fl, now}, err
	}
	now := &current{content: unsavedContent(fl.finder.repo, *unsaved), path: path, exists: true}
	if !now.huge {
		now.split = splitText(*unsaved)
	}
	return &Buffer{fl, now}, nil
}

// Release has the follower forget what it has compared, which is of no use for the next text.
func (b *Buffer) Release() { clear(b.follower.comparisons) }

// Length is the number of its lines.
func (b *Buffer) Length() int { return len(b.now.lines()) }

// Follow says where in the buffer a place of the same file is. It looks at no other file.
func (b *Buffer) Follow(p review.Place, origin review.Hash) (review.Position, error) {
	t := b.follower.trail(p, origin)
	if !b.now.exists {
		return t.gone(), nil
	}
	return t.in(b.now, true)
}

// Carry says where in the buffer some lines of the saved file are.
func (b *Buffer) Carry(lines review.Lines) (review.Position, error) {
	position, at := review.Position{Status: review.Same, Path: b.now.path, Line: lines.First}, span{lines.First, lines.Last}
	saved, err := b.follower.file(b.now.path)
	if err != nil || lines.First == 0 || saved.is(b.now.blob) {
		return position, err
	}
	was := wholeFile(saved.lines())
	if at.last = min(at.last, len(was.lines)); !was.covers(at) {
		position.Status = review.Changed
		return position, nil
	}
	position.Status, position.Line = b.follower.compared(was, saved.blob, b.now).locate(at)
	return position, nil
}

// SavedLine is the line of the saved file that a line of the buffer stands for, or 0 for one that is new.
func (b *Buffer) SavedLine(line int) (int, error) {
	saved, err := b.follower.file(b.now.path)
	if err != nil || line < 1 || line > b.Length() {
		return 0, err
	} else if saved.is(b.now.blob) {
		return line, nil
	}
	status, there := b.follower.compared(wholeFile(b.now.lines()), b.now.blob, saved).locate(span{line, line})
	if status == review.Gone {
		return 0, nil
	}
	return there, nil
}
