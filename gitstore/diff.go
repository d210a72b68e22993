package gitstore

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// MaxPatch is the size of the longest diff. A longer one is [ErrTooLarge].
const MaxPatch = 32 << 20

// DiffOptions narrow a diff and shape its hunks.
type DiffOptions struct {
	// Paths are literal files or directories, from the top. None means all.
	Paths []string
	// Context is the number of unchanged lines around each change. Zero is git's three.
	Context int
	// AsOnDisk lets a committed file among Paths count as it stands on disk, whatever the
	// index says of it, which spares loading that. The file may have become ignored since.
	AsOnDisk bool
	// Staged has the index stand in for the working tree.
	Staged bool
	// IgnoreSpace leaves out changes to white space alone.
	IgnoreSpace bool
	// BinaryOver, if set, is the size over which a file counts as binary.
	BinaryOver int
	// Listed says that Paths are from [Repo.ChangedFiles], with both names of each
	// renamed file. No other file is then looked at, and hashes are given in full, as there.
	Listed bool
	// InBase says that Paths are files which the base has. One that is untracked
	// would show as deleted, so only then are untracked files looked for.
	InBase bool
}

// Diff is [Repo.Patch], parsed.
func (r *Repo) Diff(sides Range, opts DiffOptions) ([]*gitdiff.File, error) {
	patch, err := r.Patch(sides, opts)
	if err != nil {
		return nil, err
	}
	files, _, err := gitdiff.Parse(bytes.NewReader(patch))
	if err != nil {
		return nil, fmt.Errorf("read git's diff: %w", err)
	}
	return files, nil
}

// Patch returns the diff that git shows with its default settings, whatever
// the user's are. Untracked files count as added in the working tree, and a
// rename shows as one even if Paths has only one of its names. A commit that
// this clone lacks is a [MissingCommitError].
func (r *Repo) Patch(sides Range, opts DiffOptions) ([]byte, error) {
	format := []string{"--patch"}
	if opts.Context > 0 {
		format = append(format, "--unified="+strconv.Itoa(opts.Context))
	}
	if opts.IgnoreSpace {
		format = append(format, "--ignore-all-space")
	}
	if opts.Listed {
		format = append(format, "--full-index")
	}
	patch, err := r.compare(sides, format, opts)
	if err == nil && opts.InBase && addsOrDeletes(patch) {
		opts.InBase = false
		patch, err = r.compare(sides, format, opts)
	}
	if err != nil || len(opts.Paths) == 0 || opts.Listed || !addsOrDeletes(patch) {
		return patch, err
	}
	renames, err := r.renames(sides, DiffOptions{Staged: opts.Staged})
	if err != nil {
		return nil, err
	}
	paths := slices.Clone(opts.Paths)
	for from, to := range renames {
		if covers(opts.Paths, from) != covers(opts.Paths, to) {
			paths = append(paths, from, to)
		}
	}
	if len(paths) == len(opts.Paths) {
		return patch, nil
	}
	opts.Paths, opts.AsOnDisk = paths, false
	return r.compare(sides, format, opts)
}

// addsOrDeletes reports whether a patch has a file that may be half of a rename.
func addsOrDeletes(patch []byte) bool {
	return bytes.Contains(patch, []byte("\nnew file mode ")) || bytes.Contains(patch, []byte("\ndeleted file mode "))
}

func covers(paths []string, file string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		return path == "." || strings.HasPrefix(file+"/", strings.TrimSuffix(path, "/")+"/")
	})
}

// Renames maps the old path of each renamed file to its new one.
func (r *Repo) Renames(sides Range) (map[string]string, error) {
	return r.renames(sides, DiffOptions{})
}

func (r *Repo) renames(sides Range, opts DiffOptions) (map[string]string, error) {
	out, err := r.compare(sides, []string{"--name-status", "-z", "--diff-filter=R"}, opts)
	if err != nil {
		return nil, err
	}
	renames := map[string]string{}
	for fields := strings.Split(string(out), "\x00"); len(fields) >= 3; fields = fields[3:] {
		renames[fields[1]] = fields[2]
	}
	return renames, nil
}

// diffCommand is a diff through plumbing, which reads few of the user's settings, with those few pinned.
func (r *Repo) diffCommand(sides Range, index scratchIndex, format []string, opts DiffOptions) *command {
	diff := index.use(r.git("diff-index", string(sides.Base)))
	if sides.Tip != "" {
		diff = r.git("diff-tree", "-r", string(sides.Base), string(sides.Tip))
		r.skipIndex(diff, opts.Paths)
	} else if opts.Staged {
		diff.args = append(diff.args, "--cached", "--ita-invisible-in-index")
	}
	if opts.BinaryOver > 0 {
		diff.withSettings("core.bigFileThreshold=" + strconv.Itoa(opts.BinaryOver))
	}
	diff.args = slices.Concat(diff.args, format, []string{
		"--find-renames", "-l1000", "--no-color", "--no-ext-diff", "--no-textconv", "--diff-algorithm=myers",
		"--indent-heuristic", "--ignore-submodules=dirty", "--src-prefix=a/", "--dst-prefix=b/", "--",
	}, opts.Paths)
	return diff.withSettings("diff.suppressBlankEmpty=false", "core.quotePath=false", "core.abbrev=12")
}

func (r *Repo) compare(sides Range, format []string, opts DiffOptions) (out []byte, err error) {
	if err := r.checkSides(sides); err != nil {
		return nil, err
	}
	var index scratchIndex
	if sides.Tip == "" && !opts.Staged && !opts.InBase {
		if index, err = r.indexFor(opts); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, index.remove()) }()
	}
	diff := r.diffCommand(sides, index, format, opts)
	diff.limit = MaxPatch
	out, err = diff.output()
	if errors.Is(err, ErrTooLarge) {
		return nil, fmt.Errorf("the diff is %w (over %d MiB); name fewer files or a smaller range", ErrTooLarge, MaxPatch>>20)
	}
	return out, err
}

// checkSides also keeps anything but a hash from reaching git's command line.
func (r *Repo) checkSides(sides Range) error {
	if _, err := r.treeOf(sides.Base); err != nil {
		return err
	}
	if sides.Tip == "" {
		return r.needWorktree()
	}
	_, err := r.treeOf(sides.Tip)
	return err
}
