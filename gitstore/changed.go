package gitstore

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// LargeFile is the size over which [Repo.ChangedFiles] reads nothing of a file.
const LargeFile = 4 << 20

// ChangedFile is one file of a diff, without its lines.
type ChangedFile struct {
	// Path is "" for a file that is deleted, and OldPath for one that is new. So are that side's hash and mode.
	Path, OldPath string
	OldMode, Mode fs.FileMode
	// Old and New name its content as git would store it. An uncommitted one need not be an object.
	Old, New       Hash
	Added, Removed int
	Binary         bool
	// Large means that it is uncommitted and over [LargeFile]. New then stands for its size and time.
	Large bool
	// Generated is its attribute linguist-generated, or nil if it has none.
	Generated *bool

	untracked bool
}

func (f ChangedFile) name() string { return cmp.Or(f.Path, f.OldPath) }

// ListOptions say what [Repo.ChangedFiles] compares and finds out.
type ListOptions struct {
	// Staged has the index stand in for the working tree.
	Staged bool
	// Counted fills in Added, Removed and Binary, which takes as long as the diff itself.
	Counted bool
}

// ChangedFiles lists the files that [Repo.Patch] would show, by path. It writes no object.
func (r *Repo) ChangedFiles(sides Range, opts ListOptions) ([]ChangedFile, error) {
	if err := r.checkSides(sides); err != nil {
		return nil, err
	}
	var (
		wg               sync.WaitGroup
		untracked        []ChangedFile
		sideErr, attrErr error
		attributes       map[string]fileAttributes
	)
	onDisk := sides.Tip == "" && !opts.Staged
	if onDisk {
		wg.Go(func() { untracked, sideErr = r.untrackedFiles() })
	}
	files, err := r.listChanges(sides, scratchIndex{}, opts)
	wg.Wait()
	if err = cmp.Or(err, sideErr); err == nil {
		files, err = r.withUntracked(files, untracked, sides, opts)
	}
	if err != nil || len(files) == 0 {
		return nil, err
	}

	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.name()
	}
	wg.Go(func() { attributes, attrErr = r.askAttributes(r.checkAttr("linguist-generated", "diff"), names) })
	if onDisk {
		err = r.readFromDisk(files, opts.Counted)
	}
	wg.Wait()
	for i := range files {
		file, its := &files[i], attributes[names[i]]
		if value, has := its["linguist-generated"]; has {
			file.Generated = new(value != "unset" && value != "false")
		}
		if file.untracked && its["diff"] == "unset" {
			file.Added, file.Binary = 0, true
		}
	}
	// Git lists a file whose time alone has changed.
	files = slices.DeleteFunc(files, func(f ChangedFile) bool { return f.Path == f.OldPath && f.Old == f.New && f.OldMode == f.Mode })
	slices.SortStableFunc(files, func(a, b ChangedFile) int { return strings.Compare(a.name(), b.name()) })
	return files, cmp.Or(err, attrErr)
}

func (r *Repo) untrackedFiles() ([]ChangedFile, error) {
	paths, err := r.untracked(nil)
	files := make([]ChangedFile, len(paths))
	for i, path := range paths {
		files[i] = ChangedFile{Path: path, untracked: true}
	}
	return files, err
}

// withUntracked adds the untracked files. Git has to see them only if one may be a deleted file under a new name.
func (r *Repo) withUntracked(files, untracked []ChangedFile, sides Range, opts ListOptions) (_ []ChangedFile, err error) {
	if len(untracked) == 0 || !slices.ContainsFunc(files, func(f ChangedFile) bool { return f.Path == "" }) {
		return append(files, untracked...), nil
	}
	var small []string
	var large []ChangedFile
	for _, file := range untracked {
		if info, err := os.Lstat(filepath.Join(r.top, file.Path)); err == nil && info.Size() > LargeFile {
			large = append(large, file)
		} else {
			small = append(small, file.Path)
		}
	}
	index, err := r.indexWith(small)
	if err != nil {
		return nil, err
	}
	files, err = r.listChanges(sides, index, opts)
	return append(files, large...), errors.Join(err, index.remove())
}

func (r *Repo) listChanges(sides Range, index scratchIndex, opts ListOptions) ([]ChangedFile, error) {
	format := []string{"--raw", "-z", "--no-abbrev"}
	if opts.Counted {
		format = append(format, "--numstat")
	}
	fields, err := r.diffCommand(sides, index, format, DiffOptions{Staged: opts.Staged, BinaryOver: LargeFile}).records()
	if err != nil {
		return nil, err
	}
	return parseChanges(fields)
}

// parseChanges reads the records of --raw, and those of --numstat that follow them.
func parseChanges(fields []string) (files []ChangedFile, _ error) {
	next := func() (field string) {
		if len(fields) > 0 {
			field, fields = fields[0], fields[1:]
		}
		return field
	}
	byName := map[string]int{}
	for len(fields) > 0 && strings.HasPrefix(fields[0], ":") {
		record := next()
		words := strings.Fields(record[1:])
		if len(words) != 5 {
			return nil, fmt.Errorf("read git's list of changes: %q", record)
		}
		var file ChangedFile
		var oldErr, newErr error
		file.OldMode, file.Old, oldErr = parseSide(words[0], words[2])
		file.Mode, file.New, newErr = parseSide(words[1], words[3])
		if err := cmp.Or(oldErr, newErr); err != nil {
			return nil, fmt.Errorf("read git's list of changes: %w", err)
		}
		switch path := next(); words[4][0] {
		case 'A':
			file.Path = path
		case 'D':
			file.OldPath = path
		case 'R':
			file.OldPath, file.Path = path, next()
		default:
			file.OldPath, file.Path = path, path
		}
		byName[file.name()], files = len(files), append(files, file)
	}
	for len(fields) > 0 {
		added, rest, _ := strings.Cut(next(), "\t")
		removed, path, _ := strings.Cut(rest, "\t")
		if path == "" { // A rename, whose two names follow.
			_, path = next(), next()
		}
		if i, listed := byName[path]; listed {
			var addedErr, removedErr error
			files[i].Added, addedErr = strconv.Atoi(added)
			files[i].Removed, removedErr = strconv.Atoi(removed)
			files[i].Binary = addedErr != nil || removedErr != nil // Git has a dash for each.
		}
	}
	return files, nil
}

func parseSide(mode, hash string) (fs.FileMode, Hash, error) {
	if strings.Trim(hash, "0") == "" {
		hash = ""
	}
	bits, err := strconv.ParseUint(mode, 8, 32)
	return fs.FileMode(bits), Hash(hash), err
}
