package gitstore

import (
	"errors"
	"os"
	"sync"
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
	return r.Advance(ref, func(head Hash, _ CommitWriter) (Hash, error) { return next(head) })
}

// CommitWriter stores a commit, as [Repo.WriteCommit] does.
type CommitWriter func(NewCommit) (Hash, error)

// Advance is [Repo.Update] for a next that makes one commit. If next stores it with the
// writer that it is given, the ref's new content is synced in parallel with the objects.
// That spares each write one of its four waits for the disk.
func (r *Repo) Advance(ref Ref, next func(Hash, CommitWriter) (Hash, error)) (Hash, error) {
	defer r.lockQueue()()
	for {
		head, err := r.ReadRef(ref)
		if err != nil {
			return "", err
		}
		move := refMove{repo: r}
		result, err := next(head, move.writeCommit)
		if err != nil {
			return "", move.abandon(err)
		}
		if result == head {
			return head, move.abandon(nil)
		}
		err = move.abandon(r.swap(ref, head, result, move.ticketFor))
		if err == nil {
			return result, nil
		}
		if !errors.Is(err, ErrMoved) {
			return "", err
		}
	}
}

// refMove is one try at moving a ref, with the ticket that was begun for it, if any.
type refMove struct {
	repo  *Repo
	to    Hash
	early func() (ticket, error)
}

func (m *refMove) writeCommit(commit NewCommit) (Hash, error) {
	return m.repo.writeCommit(commit, func(hash Hash) {
		if m.early == nil && m.repo.fileRefs && canRenameOpenFiles {
			m.to, m.early = hash, sync.OnceValues(func() (ticket, error) { return m.repo.ticketFor(hash) })
			go m.early() //nolint:errcheck // The next call gives the same result.
		}
	})
}

func (m *refMove) ticketFor(hash Hash) (ticket, error) {
	early := m.early
	if early == nil || m.to != hash {
		return m.repo.ticketFor(hash)
	}
	m.early = nil
	return early()
}

// abandon discards a ticket that was not used, and adds any failure at that to the error of the try.
func (m *refMove) abandon(err error) error {
	if m.early == nil {
		return err
	}
	if held, notMade := m.early(); notMade == nil {
		if discardErr := held.discard(); discardErr != nil {
			return errors.Join(err, discardErr)
		}
	}
	return err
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
	file, err := shared.create(path, 0o666)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}
