package gitstore

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Git marks its locks in no way, so one that a killed git has left looks like a
// live one. Our runs of update-ref therefore print to a transcript under
// ws/locks, on which git inherits a kernel lock. A transcript that nobody holds,
// and that stops after the transaction's start, tells which locks git had, and when.
const (
	transcriptPrefix = "git-"
	started          = "start: ok\n"
	// lastChance is how long a lock that seems left behind gets to go away by itself.
	lastChance = time.Second
)

// inheritedTicket is a file under ws/locks whose kernel lock a git can inherit.
type inheritedTicket struct{ *os.File }

// errNoTicket means that there can be no ticket here, so git has to run without.
var errNoTicket = errors.New("no ticket")

func (r *Repo) newInheritedTicket(prefix string) (inheritedTicket, error) {
	shared, err := r.sharing()
	if err != nil {
		return inheritedTicket{}, err
	}
	file, err := shared.create(r.localPath("locks", uniqueName(prefix)), 0o666)
	if err != nil {
		return inheritedTicket{}, errors.Join(errNoTicket, err)
	}
	made := inheritedTicket{file}
	if lockInherited(file) != nil || !exists(file.Name()) {
		return inheritedTicket{}, cmp.Or(made.discard(), errNoTicket)
	}
	return made, nil
}

func (t inheritedTicket) discard() error { return errors.Join(t.Close(), removeIfPresent(t.Name())) }

// runWithTranscript runs a transaction on some refs. Where there can be no transcript, it does without.
func (r *Repo) runWithTranscript(refs []Ref, update *command) error {
	file, err := r.newInheritedTicket(transcriptPrefix)
	if errors.Is(err, errNoTicket) {
		return update.run()
	}
	if err != nil {
		return err
	}
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = string(ref)
	}
	if _, err := file.WriteString(strings.Join(names, " ") + "\n"); err != nil {
		return errors.Join(err, file.discard())
	}
	git := update.process()
	git.Stdout, git.Stderr = file.File, file.File
	if err = git.Run(); err == nil {
		return file.discard()
	}
	_, printed, readErr := readTranscript(file.Name())
	err = errors.Join(update.failure(err, strings.Replace(printed, started, "", 1)), readErr)
	if printed == started { // Git alone was killed.
		return errors.Join(err, file.Close())
	}
	return errors.Join(err, file.discard())
}

func readTranscript(path string) (refs, printed string, err error) {
	content, err := os.ReadFile(path)
	refs, printed, _ = strings.Cut(string(content), "\n")
	return refs, printed, err
}

// clearAfterKilledGits removes the transcripts and pulses that nobody holds, and the locks that their gits left.
func (r *Repo) clearAfterKilledGits() error {
	return errors.Join(r.clearTickets(transcriptPrefix, r.clearAfterUpdate), r.clearTickets(pulsePrefix, r.clearAfterFetch))
}

func (r *Repo) clearAfterUpdate(transcript ticket) error {
	refs, printed, err := readTranscript(transcript.Path())
	if isAbsent(err) { // Another process has seen to it.
		return nil
	}
	if err != nil || printed != started {
		return err
	}
	start, err := transcript.Stat()
	if err != nil {
		return err
	}
	var locks []gitLock
	for name := range strings.FieldsSeq(refs) {
		if ref := Ref(name); ref.check() == nil {
			shared, err := r.allRefsLocks(r.refHome(ref))
			if err != nil {
				return err
			}
			locks = append(locks, shared...)
			if r.fileRefs {
				locks = append(locks, gitLock{path: r.refLock(ref).path})
			}
		}
	}
	return clearLocksMade(locks, start.ModTime(), start.ModTime().Add(lockPatience))
}

// gitLock is a lock file, and the files that git makes only while it holds that.
type gitLock struct {
	path    string
	guarded []string
}

// allRefsLocks lists the lock on packed-refs, or those of the reftable in a git
// directory: one on the list of tables, and one on each table that is being compacted.
func (r *Repo) allRefsLocks(gitDir string) (locks []gitLock, _ error) {
	if r.fileRefs {
		packed := filepath.Join(r.commonDir, "packed-refs")
		return []gitLock{{packed + ".lock", []string{packed + ".new"}}}, nil
	}
	dir := filepath.Join(gitDir, "reftable")
	names, err := namesIn(dir, "")
	for _, name := range names {
		if strings.HasSuffix(name, ".lock") {
			locks = append(locks, gitLock{path: filepath.Join(dir, name)})
		}
	}
	return locks, err
}

// clearLocksMade removes those of the locks that date from a span of time, and stay.
func clearLocksMade(locks []gitLock, from, until time.Time) (err error) {
	for _, lock := range locks {
		info, statErr := os.Lstat(lock.path)
		if statErr == nil && !info.ModTime().Before(from) && !info.ModTime().After(until) {
			err = errors.Join(err, clearIfItStays(lock.path, info, lock.guarded...))
		}
	}
	return err
}

// clearIfItStays removes a lock, and the files that it guards, unless it shows a sign of life.
func clearIfItStays(path string, seen fs.FileInfo, guarded ...string) error {
	time.Sleep(min(lastChance, time.Until(seen.ModTime().Add(lastChance))))
	left, ok := claim(path)
	if !ok {
		return nil
	}
	if now, err := left.Stat(); err != nil || !os.SameFile(now, seen) || !now.ModTime().Equal(seen.ModTime()) || !left.isAt(path) {
		return errors.Join(err, left.Unlock())
	}
	var err error
	for _, file := range guarded {
		err = errors.Join(err, removeIfPresent(file))
	}
	return errors.Join(err, left.discard())
}
