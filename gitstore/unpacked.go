package gitstore

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
)

// Packing is due when this much was written since it last began. The count is
// far below git's own threshold, most of which belongs to the project.
const (
	dueBytes   = 8 << 20
	dueObjects = 512
)

// Packing keeps its state in one directory. Deleting it only leaves the work to git gc.
const (
	packingDir = "packing"
	// The journal has a line, "hash size", for each loose object of ours.
	journalName = "journal"
	// A packer renames the journal to have this prefix, and removes it when it is done.
	takenPrefix = "taken-"
	packingLock = "lock"
)

func journalLine(hash Hash, size int) string { return fmt.Sprintf("%s %d\n", hash, size) }

// journal lists loose objects as ours. It need not be on disk: git gc packs what a crash leaves out.
func (r *Repo) journal(name, lines string) error {
	path := r.localPath(packingDir, name)
	if err := r.ensureFile(path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(lines)
	return errors.Join(err, file.Close())
}

// syncFetched puts what a fetch brought on disk, given the tips of its refs before and after.
func (r *Repo) syncFetched(before, after []Hash) error {
	arrived := slices.DeleteFunc(after, func(tip Hash) bool { return slices.Contains(before, tip) })
	if len(arrived) == 0 {
		return nil
	}
	loose, err := r.git("rev-list", "--objects", "--unpacked", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin").
		withInput(joinLines(slices.Concat(arrived, excluding(before)))).hashes()
	// A damaged copy ends the list early. It is refused when it is read, which must not stop the others.
	if _, damaged := errors.AsType[*GitError](err); err != nil && !damaged {
		return err
	}
	return errors.Join(r.syncAndJournal(loose), syncPaths(r.packs.dir))
}

// syncAndJournal syncs the loose objects that git stored for us, and lists them in the journal.
// Git never syncs their names, and before 2.36 it does not sync their content either.
func (r *Repo) syncAndJournal(hashes []Hash) error {
	paths := []string{r.objectDir}
	var lines strings.Builder
	for _, hash := range hashes {
		path := r.loosePath(hash)
		if info, err := os.Stat(path); err == nil {
			lines.WriteString(journalLine(hash, int(info.Size())))
			paths = append(paths, path, filepath.Dir(path))
		}
	}
	_ = r.journal(journalName, lines.String()) // The objects are stored, and git gc packs them if we do not.
	return syncPaths(paths...)
}

// readJournal passes over lines that a crash tore.
func (r *Repo) readJournal(name string) (hashes []Hash, bytes int, _ error) {
	content, err := os.ReadFile(r.localPath(packingDir, name))
	if isAbsent(err) {
		return nil, 0, nil
	}
	for line := range strings.SplitSeq(string(content), "\n") {
		hash, digits, _ := strings.Cut(line, " ")
		if size, err := strconv.Atoi(digits); err == nil && r.format.valid(Hash(hash)) {
			hashes, bytes = append(hashes, Hash(hash)), bytes+size
		}
	}
	return hashes, bytes, err
}

// PackDue reports whether it is time for [Repo.Pack]. It never is while that
// runs, or when the user has turned git's automatic housekeeping off.
func (r *Repo) PackDue() (bool, error) {
	config, err := r.Config()
	if err != nil {
		return false, err
	}
	if wanted, err := config.Bool("maintenance.auto", true); !wanted || err != nil {
		return false, err
	}
	limit := dueObjects
	if gitLimit, err := strconv.Atoi(config.Get("gc.auto")); err == nil {
		if gitLimit <= 0 {
			return false, nil
		}
		limit = min(limit, gitLimit/8+1)
	}
	hashes, bytes, err := r.readJournal(journalName)
	if err != nil || len(hashes) < limit && bytes < dueBytes {
		return false, err
	}
	lock, err := r.lockPacking()
	if lock == nil {
		return false, err
	}
	return true, lock.Unlock()
}

// lockPacking returns nil when others are packing, or when no object may be deleted. The lock ends with its process.
func (r *Repo) lockPacking() (*flock.Flock, error) {
	path := r.localPath(packingDir, packingLock)
	if err := r.ensureFile(path); err != nil {
		return nil, err
	}
	config, err := r.Config()
	if err != nil {
		return nil, err
	}
	if precious, err := config.Bool("extensions.preciousObjects", false); precious || err != nil || r.gitIsPacking() {
		return nil, err
	}
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return lock, nil
}
