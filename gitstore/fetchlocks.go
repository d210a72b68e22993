package gitstore

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A fetch prints no transcript, and may run for long before it takes a lock. So
// it inherits a pulse: a file under ws/locks that holds when the fetch began,
// and is written again at every beat. One that nobody holds tells when a fetch
// was killed, and the locks that were made just then are its own.
const (
	pulsePrefix = "fetch-"
	beat        = 100 * time.Millisecond
)

// runWithPulse runs a fetch. Where there can be no pulse, it does without.
func (r *Repo) runWithPulse(fetch *command) error {
	pulse, err := r.newInheritedTicket(pulsePrefix)
	if errors.Is(err, errNoTicket) {
		return fetch.run()
	}
	if err != nil {
		return err
	}
	// Locks are dated by the file system's clock, which need not be ours.
	made, err := pulse.Stat()
	if err != nil {
		return errors.Join(err, pulse.discard())
	}
	began := []byte(made.ModTime().Format(time.RFC3339Nano))
	fetch.inherited = []*os.File{pulse.File}
	ended := make(chan error, 1)
	go func() { ended <- fetch.run() }()
	for beats := time.Tick(beat); ; {
		_, _ = pulse.WriteAt(began, 0) // On a full disk, the fetch has the better error.
		select {
		case <-beats:
		case err := <-ended:
			if wasKilled(err) {
				return errors.Join(err, pulse.Close(), r.clearOnceDead(pulse.Name()))
			}
			return errors.Join(err, pulse.discard())
		}
	}
}

func wasKilled(err error) bool {
	failure, ok := errors.AsType[*GitError](err)
	return ok && failure.Status < 0
}

// clearOnceDead gives the processes that a killed fetch had started a moment to end, since they hold its pulse too.
func (r *Repo) clearOnceDead(pulse string) error {
	for start := time.Now(); ; time.Sleep(beat) {
		if err := r.clearAfterKilledGits(); err != nil || !exists(pulse) || time.Since(start) > lockPatience {
			return err
		}
	}
}

func (r *Repo) clearAfterFetch(pulse ticket) error {
	content, err := os.ReadFile(pulse.Path())
	if isAbsent(err) || err == nil && len(content) == 0 { // Another process has seen to it, or no fetch began.
		return nil
	}
	last, statErr := pulse.Stat()
	if err := errors.Join(err, statErr); err != nil {
		return err
	}
	from := last.ModTime().Add(-lockPatience)
	if began, err := time.Parse(time.RFC3339Nano, string(content)); err == nil && began.After(from) {
		from = began
	}
	locks, err := r.allRefsLocks(r.commonDir)
	locks = append(locks, gitLock{path: filepath.Join(r.commonDir, "shallow.lock")})
	return errors.Join(err, clearLocksMade(locks, from, last.ModTime().Add(lockPatience)))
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
