package gitstore

import (
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// queueTimeout is how long an update waits for its turn before it goes ahead
// regardless, since the process in front may have been stopped.
const queueTimeout = 2 * time.Second

// Update moves a ref to what next makes of its head, and returns the new head.
// An absent ref is "", and returning head changes nothing. If the ref moves
// meanwhile, next is called again; its error ends the update.
func (r *Repo) Update(ref Ref, next func(head Hash) (Hash, error)) (Hash, error) {
	return r.Advance(ref, func(head Hash, _ *Move) (Hash, error) { return next(head) })
}

// Advance is [Repo.Update] for a next that stores what the ref is to point at. What it stores
// through the [Move] is on disk before the ref moves, and the whole takes three waits for the disk.
func (r *Repo) Advance(ref Ref, next func(Hash, *Move) (Hash, error)) (Hash, error) {
	defer r.lockQueue()()
	move := Move{repo: r}
	defer move.finish()
	for {
		head, err := r.ReadRef(ref)
		if err != nil {
			return "", err
		}
		result, err := next(head, &move)
		if err != nil {
			return "", err
		}
		if result == head {
			return head, nil
		}
		err = r.swap(refChange{ref: ref, old: head, next: result, unsynced: move.unsynced})
		if err == nil {
			move.isSynced = true
			return result, nil
		}
		if !errors.Is(err, ErrMoved) {
			return "", err
		}
	}
}

// Move gathers what has to be on disk before a ref moves, so that all of it shares one wait with the ref's new content.
type Move struct {
	repo     *Repo
	unsynced []string
	isSynced bool
	// after runs once the update has ended, whether the ref moved or not.
	after []func()
}

func (m *Move) finish() {
	for _, step := range m.after {
		step()
	}
}

// WriteCommit stores a commit, as [Repo.WriteCommit] does.
func (m *Move) WriteCommit(commit NewCommit) (Hash, error) {
	hash, unsynced, err := m.repo.writeCommit(commit)
	m.Sync(unsynced...)
	return hash, err
}

// Sync has files and directories put on disk before the ref moves.
func (m *Move) Sync(paths ...string) { m.unsynced = append(m.unsynced, paths...) }

// CreateScratchRef makes a second ref, as [Repo.SwapScratchRef] does, unless it exists by then. To need no wait
// of its own it appears only as the update ends, and then done gets the result.
func (m *Move) CreateScratchRef(ref Ref, at Hash, done func(error)) {
	var held ticket
	if m.repo.fileRefs && canRenameOpenFiles {
		held, _ = m.repo.ticketFor(at) // Without a ticket the swap makes its own, or says why it cannot.
	}
	if held.Flock != nil {
		m.Sync(held.Path())
	}
	m.after = append(m.after, func() {
		change := refChange{ref: ref, next: at, isScratch: true}
		if m.isSynced {
			change.ticket = held
		}
		err := m.repo.swap(change)
		if errors.Is(err, ErrMoved) {
			err = nil
		}
		if held.Flock != nil {
			err = errors.Join(err, held.discard())
		}
		done(err)
	})
}

// lockQueue queues our own processes, so that they do not write objects only
// to lose the race for the ref. The swap alone keeps updates safe, so a queue
// that cannot be joined is no error.
func (r *Repo) lockQueue() (leave func()) {
	path := r.localPath("locks", "queue")
	_ = r.ensureFile(path)
	queue := flock.New(path, flock.SetFlag(os.O_RDONLY))
	unlock := func() { _ = queue.Unlock() }
	if first, err := queue.TryLock(); first || err != nil {
		return unlock
	}
	// Waiting in the kernel wakes us at once, and cannot be called off.
	turn := make(chan struct{})
	go func() {
		_ = queue.Lock()
		close(turn)
	}()
	select {
	case <-turn:
		return unlock
	case <-time.After(queueTimeout):
		go func() {
			<-turn
			unlock()
		}()
		return func() {}
	}
}

// ensureFile makes an empty file that the repository's other users can open too, unless there is one.
func (r *Repo) ensureFile(path string) error {
	if exists(path) {
		return nil
	}
	shared, err := r.sharing()
	if err != nil {
		return err
	}
	file, err := shared.create(path, 0o666, shared.makeDir)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}
