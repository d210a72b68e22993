package gitstore

import (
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

// runWithTranscript runs a transaction on some refs. Where there can be no transcript, it does without.
func (r *Repo) runWithTranscript(refs []Ref, update *command) error {
	shared, err := r.sharing()
	if err != nil {
		return err
	}
	file, err := shared.create(r.localPath("locks", uniqueName(transcriptPrefix)), 0o666)
	if err != nil {
		return update.run()
	}
	discard := func() error { return errors.Join(file.Close(), removeIfPresent(file.Name())) }
	if lockInherited(file) != nil || !exists(file.Name()) {
		return errors.Join(discard(), update.run())
	}
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = string(ref)
	}
	if _, err := file.WriteString(strings.Join(names, " ") + "\n"); err != nil {
		return errors.Join(err, discard())
	}
	git := update.process()
	git.Stdout, git.Stderr = file, file
	if err = git.Run(); err == nil {
		return discard()
	}
	_, printed, readErr := readTranscript(file.Name())
	err = errors.Join(update.failure(err, strings.Replace(printed, started, "", 1)), readErr)
	if printed == started { // Git alone was killed.
		return errors.Join(err, file.Close())
	}
	return errors.Join(err, discard())
}

func readTranscript(path string) (refs, printed string, err error) {
	content, err := os.ReadFile(path)
	refs, printed, _ = strings.Cut(string(content), "\n")
	return Ref(name), printed, err
}

// clearAfterKilledGits removes the transcripts that nobody holds, and the locks that their gits left.
func (r *Repo) clearAfterKilledGits() error {
	return r.clearTickets(transcriptPrefix, func(dead ticket) error {
		refs, printed, err := readTranscript(dead.Path())
		for ref := range strings.FieldsSeq(refs) {
			if err == nil && printed == started && Ref(ref).check() == nil {
				err = r.clearLocksOf(dead, Ref(ref))
			}
		}
		if isAbsent(err) { // Another process has seen to it.
			return nil
		}
		return err
	})
}

func (r *Repo) clearLocksOf(transcript ticket, ref Ref) error {
	start, err := transcript.Stat()
	if err != nil {
		return err
	}
	// Each lock, and then the files that git makes only while it holds that.
	locks := [][]string{{filepath.Join(r.refHome(ref), "reftable", "tables.list.lock")}}
	if packed := filepath.Join(r.commonDir, "packed-refs"); r.fileRefs {
		locks = [][]string{{r.refLock(ref).path}, {packed + ".lock", packed + ".new"}}
	}
	for _, files := range locks {
		lock, statErr := os.Lstat(files[0])
		if statErr != nil {
			continue
		}
		if after := lock.ModTime().Sub(start.ModTime()); after >= 0 && after <= lockPatience {
			err = errors.Join(err, clearIfItStays(files[0], lock, files[1:]...))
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

// clearMirrorLocks removes what a killed fetch has left. A mirror holds nothing that the next fetch does not bring again.
func (r *Repo) clearMirrorLocks(mirror Mirror) error {
	dir := filepath.Dir(r.refPath(Ref(mirror.To + "any")))
	return filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if isAbsent(err) {
			return nil
		}
		if err != nil || !strings.HasSuffix(path, ".lock") {
			return err
		}
		return clearIfItStays(path, info)
	})
}
