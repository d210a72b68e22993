package gitstore

import (
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// queuePatience is how long an update waits for its turn before it goes ahead
// regardless, since the process in front may have been stopped.
const queuePatience = 2 * time.Second

// Update moves a ref to what next makes of its head, and returns the new head.
// An absent ref is "", and returning head changes nothing. If the ref moves
// meanwhile, next is called again; its error ends the update.
func (r *Repo) Update(ref Ref, next func(head Hash) (Hash, error)) (Hash, error) {
	defer r.awaitTurn()()
	for {
		head, err := r.ReadRef(ref)
		if err != nil {
			return "", err
		}
		result, err := next(head)
		if err != nil {
			return "", err
		}
		if result == head {
			return head, nil
		}
		if err = r.SwapRef(ref, head, result); err == nil {
			return result, nil
		}
		if !errors.Is(err, ErrMoved) {
			return "", err
		}
	}
}

// awaitTurn queues our own processes, so that they do not write objects only
// to lose the race for the ref. The swap alone keeps updates safe, so a queue
// that cannot be joined is no error.
func (r *Repo) awaitTurn() (leave func()) {
	path := r.localPath("locks", "queue")
	if !exists(path) {
		_ = r.createEmpty(path)
	}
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
	case <-time.After(queuePatience):
		go func() {
			<-turn
			unlock()
		}()
		return func() {}
	}
}

func (r *Repo) createEmpty(path string) error {
	shared, err := r.sharing()
	if err != nil {
		return err
	}
	file, err := shared.create(path, 0o666)
	if err != nil {
		return err
	}
	return file.Close()
}
