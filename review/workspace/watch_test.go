package workspace

import (
	"context"
	"os"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
)

func TestADirectoryInTheStateWakesOnlyAWatcherThatAsksForIt(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	repo, err := Open(gittest.New(t).Dir)
	check(err)
	t.Cleanup(func() { check(repo.Close()) })
	ws, err := repo.Ensure("login")
	check(err)
	output := repo.state.Path(ws.StateDir() + "/output")
	check(repo.state.MakeDir(output))
	watch := func() *Watcher {
		watcher, err := repo.NewWatcher()
		check(err)
		t.Cleanup(func() { check(watcher.Close()) })
		check(watcher.Follow(ws))
		return watcher
	}
	waiter, screen := watch(), watch()
	check(screen.FollowAll("output"))
	check(os.WriteFile(output+"/1.jsonl", nil, 0o600))

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	check(screen.Next(ctx))
	// Events come in order, so one from the output would come before this one.
	mark := repo.state.Path(ws.StateDir() + "/mark")
	check(os.WriteFile(mark, nil, 0o600))
	if event := <-waiter.events.Events; event.Name != mark {
		t.Errorf("a waiter was woken by %v", event)
	}
}
