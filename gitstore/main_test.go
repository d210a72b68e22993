package gitstore

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"testing"

	"git-ws/gitstore/gittest"
)

const (
	testRef Ref = "refs/workspaces/test"
	// roleVariable turns the test binary into one of the processes that tests need beside them.
	roleVariable = "GITSTORE_TEST_ROLE"
)

var ada = Person{gittest.Name, gittest.Email}

func TestMain(m *testing.M) {
	role := os.Getenv(roleVariable)
	if role == "" {
		gittest.Main(m)
	} else if err := play(role, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func process(tb testing.TB, dir, role string, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), must(os.Executable()), args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	cmd.Env = append(cmd.Environ(), roleVariable+"="+role)
	return cmd
}

func play(role string, args []string) error {
	repo, err := Open(".")
	if err != nil {
		return err
	}
	switch role {
	case "append":
		for _, line := range args {
			if err := appendLine(repo, line); err != nil {
				return err
			}
			fmt.Println(line)
		}
	case "read":
		_, configErr := repo.Config()
		_, err = readLines(repo, must(repo.ReadRef(testRef)))
		return errors.Join(configErr, err)
	case "fetch":
		return repo.Transport(args[0], nil).Fetch(Mirror{From: testPrefix, To: "refs/mirror/"})
	case "hold":
		defer repo.lockQueue()()
		lock := repo.refLock(Ref(args[0]))
		held, err := repo.newTicket([]byte("half a hash"))
		if err == nil {
			err = lock.acquire(held)
		}
		if err != nil {
			return err
		}
		fmt.Println("holding")
		_, err = os.Stdin.Read(make([]byte, 1))
		return errors.Join(err, held.discard())
	}
	return nil
}

// appendLine adds a line to the one file on testRef, as a write to a workspace does.
func appendLine(repo *Repo, line string) error {
	person, err := repo.Identity()
	if err != nil {
		return err
	}
	_, err = repo.Advance(testRef, func(head Hash, move *Move) (Hash, error) {
		content, err := readLines(repo, head)
		if err != nil {
			return "", err
		}
		commit := NewCommit{Write: map[string][]byte{"lines": append(content, line+"\n"...)}, Author: person, Committer: person, Message: "append"}
		if head != "" {
			commit.Parents = []Hash{head}
		}
		return move.WriteCommit(commit)
	})
	return err
}

func readLines(repo *Repo, head Hash) ([]byte, error) {
	if head == "" {
		return nil, nil
	}
	files, err := repo.Files(head)
	if err != nil {
		return nil, err
	}
	return repo.ReadBlob(files["lines"], 64<<20)
}

func open(tb testing.TB, dir string) *Repo {
	tb.Helper()
	repo, err := Open(dir)
	ok(tb, err)
	tb.Cleanup(func() { ok(tb, repo.Close()) })
	return repo
}

// withoutGit proves that what follows in a test runs in-process.
func withoutGit(t *testing.T) { t.Setenv("PATH", t.TempDir()) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func ok(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func fails(tb testing.TB, err, want error) {
	tb.Helper()
	if !errors.Is(err, want) {
		tb.Fatalf("got the error %v, want %v", err, want)
	}
}

func equal[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("got  %+v\nwant %+v", got, want)
	}
}
