//go:build linux || darwin

package guard

import (
	"errors"
	"os"
	"slices"
	"syscall"
	"time"

	"git-ws/review/process"
)

const (
	// grace is how long the agent has to save its session, before it is killed.
	grace    = 2 * time.Second
	killPace = 20 * time.Millisecond
)

// family is the processes of an agent. It goes by descent as well as by process group, since agents run each command in a session of its own.
type family struct {
	group     int
	childless <-chan struct{}
	// members are remembered, since where orphans cannot be adopted their descent is lost with their parent.
	members []int
}

// endAll asks first, and then kills.
func endAll(group int, childless <-chan struct{}) error {
	agent := family{group: group, childless: childless}
	_, _ = agent.signal(syscall.SIGTERM) // Whatever this does not end is killed next.
	if agent.endsWithin(grace) {
		return nil
	}
	for limit := time.Now().Add(grace); ; {
		_, err := agent.signal(syscall.SIGKILL)
		if agent.endsWithin(killPace) {
			return nil
		}
		if time.Now().After(limit) { // What is left may not be signalled, or dies by itself, or waits to be collected.
			return err
		}
	}
}

// signal sends to all that are left, and reports whether there are any.
func (f *family) signal(how syscall.Signal) (found bool, _ error) {
	all, err := process.All()
	f.members = withDescendants(all, f.members)
	for _, pid := range append([]int{-f.group}, f.members...) {
		if killErr := syscall.Kill(pid, how); !errors.Is(killErr, syscall.ESRCH) {
			found, err = true, errors.Join(err, killErr)
		}
	}
	return found, err
}

func (f *family) endsWithin(patience time.Duration) bool {
	over := time.After(patience)
	select {
	case <-f.childless:
	case <-over:
		return false
	}
	for {
		if found, _ := f.signal(0); !found { // One that may not be signalled is found too.
			return true
		}
		select {
		case <-time.After(killPace):
		case <-over:
			return false
		}
	}
}

// withDescendants returns those of some processes that still exist, and all that descend from them or from this one.
func withDescendants(all []process.Process, known []int) (found []int) {
	children := map[int][]int{}
	for _, each := range all {
		if each.Parent == os.Getpid() || slices.Contains(known, each.ID) {
			found = append(found, each.ID)
		} else {
			children[each.Parent] = append(children[each.Parent], each.ID)
		}
	}
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}
