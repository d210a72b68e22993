package proposal

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
)

// A change is worked out on files as git stores them, so that its patch fits in every
// clone. This file takes them from the form that they have on disk, and back.

// load reads the files that a change names. The fault of a name comes up again when it is opened.
func (d *draft) load(names []string) error {
	contents := gitstore.Contents{}
	for _, name := range names {
		file, err := d.find(name)
		if err != nil && !isFault(err) {
			return err
		}
		if err == nil && file.onDisk.Exists {
			contents[file.name] = file.onDisk.Data
		}
	}
	contents, err := d.tree.Git.AsStored(contents)
	if err != nil {
		return err
	}
	modes, err := d.tree.Git.ModesNotOnDisk(d.names()...)
	for _, file := range d.files {
		if file.onDisk.Exists {
			file.was = blob{mode: cmp.Or(modes[file.name], gitMode(file.onDisk.isExecutable())), data: contents[file.name]}
			file.now = file.was
		}
	}
	return err
}

// dropsCR reports whether git stores the file with LF where it has CRLF on disk.
func (f *draftFile) dropsCR() bool {
	return bytes.Contains(f.onDisk.Data, []byte("\r\n")) && !bytes.Contains(f.was.data, []byte("\r\n"))
}

// inStoredForm takes a text that may have been copied from the file on disk.
func (f *draftFile) inStoredForm(texts ...*string) {
	if f.dropsCR() {
		for _, text := range texts {
			*text = strings.ReplaceAll(*text, "\r\n", "\n")
		}
	}
}

// checkEncoding keeps UTF-8 out of a file that is in some other encoding, which nothing names.
func (f *draftFile) checkEncoding(added string) error {
	at := strings.IndexFunc(added, func(r rune) bool { return r >= utf8.RuneSelf && (r != utf8.RuneError || utf8.ValidString(added)) })
	if at < 0 || utf8.Valid(f.was.data) {
		return nil
	}
	char, _ := utf8.DecodeRuneInString(added[at:])
	return faultf("%q is not in UTF-8 and declares no encoding, so %q cannot be written in it. "+
		"Keep to ASCII, or ask the user to set its working-tree-encoding in .gitattributes.", f.name, char)
}

// checkedOut returns the files that the change leaves, as git would write them.
func (d *draft) checkedOut() (gitstore.Contents, error) {
	contents := gitstore.Contents{}
	for _, file := range d.files {
		if file.now.exists() && !cmp.Or(file.movedFrom, file).isRaw {
			contents[file.name] = file.now.data
		}
	}
	contents, err := d.tree.Git.AsCheckedOut(contents)
	if unfit, ok := errors.AsType[*gitstore.EncodingError](err); ok {
		return nil, faultf("The new text of %q cannot be written in the encoding that .gitattributes gives it.", unfit.Path)
	}
	return contents, err
}

// written returns the bytes of each file that the change leaves. They are git's, except in a file
// that git would have checked out otherwise: its untouched lines keep their line ends.
func (d *draft) written() (gitstore.Contents, error) {
	written, err := d.checkedOut()
	if err != nil {
		return nil, err
	}
	before := gitstore.Contents{}
	for _, file := range d.files {
		target := cmp.Or(file.movedTo, file)
		isConverted := !bytes.Equal(file.onDisk.Data, file.was.data) || !bytes.Equal(written[target.name], target.now.data)
		if file.was.exists() && target.now.exists() && !file.isRaw && isConverted {
			before[file.name] = file.was.data
		}
	}
	if before, err = d.tree.Git.AsCheckedOut(before); err != nil {
		return nil, err
	}
	spliced := gitstore.Contents{}
	for _, file := range d.files {
		if gits, isConverted := before[file.name]; isConverted && !bytes.Equal(gits, file.onDisk.Data) {
			target := cmp.Or(file.movedTo, file)
			if spliced[target.name], err = file.spliced(target.now.data, written[target.name]); err != nil {
				return nil, err
			}
		}
	}
	stored, err := d.tree.Git.AsStored(spliced)
	for _, file := range d.files {
		if data, isSpliced := stored[file.name]; isSpliced && bytes.Equal(data, file.now.data) {
			written[file.name] = spliced[file.name]
		}
	}
	return written, err
}

// spliced is the file on disk with only the changed lines taken from checkedOut, which is
// git's form of next. Each of those ends as the line on disk beside it does.
func (f *draftFile) spliced(next, checkedOut []byte) ([]byte, error) {
	changes, err := hunks(f.was.data, next)
	newlines := func(text []byte) int { return bytes.Count(text, []byte("\n")) }
	if err != nil || newlines(f.onDisk.Data) != newlines(f.was.data) || newlines(checkedOut) != newlines(next) {
		return checkedOut, err
	}
	var result []byte
	old, fresh, eol := &patching{rest: f.onDisk.Data}, &patching{rest: checkedOut}, lineEnd(f.onDisk.Data)
	pass := func(op gitdiff.LineOp) {
		if op == gitdiff.OpAdd {
			result = append(result, withLineEnd(strings.ReplaceAll(string(fresh.next()), "\r\n", "\n"), eol)...)
			return
		}
		line := old.next()
		if bytes.HasSuffix(line, []byte("\n")) {
			eol = lineEnd(line)
		}
		if op == gitdiff.OpContext {
			fresh.next()
			result = append(result, line...)
		}
	}
	for _, hunk := range changes {
		for old.read < linesAbove(hunk.OldPosition, hunk.OldLines) {
			pass(gitdiff.OpContext)
		}
		for _, line := range hunk.Lines {
			pass(line.Op)
		}
	}
	return slices.Concat(result, old.rest), nil
}
