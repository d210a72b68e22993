package hooks

import (
	"slices"

	"git-ws/review/process"
)

// inDaemon reports whether this hook was started by a process that serves several
// terminals. Its environment is then that of whichever terminal came first.
func (t Traits) inDaemon() (bool, error) {
	if t.Daemon == "" {
		return false, nil
	}
	client, err := process.Client()
	if err != nil {
		return false, err
	}
	return t.isDaemon(client)
}

func (t Traits) isDaemon(client process.Process) (bool, error) {
	words, err := client.Words()
	return slices.Contains(words, t.Daemon), err
}

// terminal returns the process that the user has typed in. A daemon does not
// say, so there it is the client's only other process, or 0 if there are several.
func (t Traits) terminal() (int, error) {
	client, err := process.Client()
	if err != nil {
		return 0, err
	}
	if shared, err := t.isDaemon(client); !shared {
		return client.ID, err
	}
	all, err := process.All()
	terminals := slices.DeleteFunc(all, func(other process.Process) bool {
		if other.Name != client.Name {
			return true
		}
		shared, unreadable := t.isDaemon(other)
		return shared && unreadable == nil
	})
	if len(terminals) != 1 {
		return 0, err
	}
	return terminals[0].ID, err
}
