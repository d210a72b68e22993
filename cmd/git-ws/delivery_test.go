package main_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func TestAnActSaysHowTheWriterWillHear(t *testing.T) {
	repo := newWorkspace(t)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want string, args ...string) {
		t.Helper()
		if got := repo.Git(append([]string{"ws"}, args...)...); !strings.Contains(got, want) {
			t.Errorf("git ws %q printed %q, want %q", args, got, want)
		}
	}
	opened, err := workspace.Open(repo.Dir)
	check(err)
	session, err := writers.NewSession(opened, "claude", "claude")
	check(err)
	check(session.Bind("login"))

	woken := make(chan error, 1)
	go func() {
		_, err := session.Wait(t.Context(), time.Minute)
		woken <- err
	}()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(repo.Git("ws", "status"), "waiting for you"); {
		if time.Now().After(deadline) {
			t.Fatal("status never showed the writer waiting")
		}
	}
	expect("claude was woken.", "raise", "Add a test")
	check(<-woken)

	id := headings(t, repo)[0].ID
	expect("claude is busy, and will hear it later", "answer", string(id), "a short one")
	expect("will hear it at its next step", "answer", string(id), "and soon", "--now")

	writer, err := session.Writer()
	check(err)
	_, err = writer.Step(id, string(review.Work), "")
	check(err)
	expect("claude on "+string(id), "status", "--short")

	check(errors.Join(session.Close(), opened.Close()))
	expect("claude is not running. To resume", "no", string(id))
}
