//go:build linux || darwin

package guard

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
	"time"
)

// TestMain lets the test binary play a guard that adopts no orphans, as on macOS, and a stubborn child of its agent.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "guard":
		if _, err := keep([]string{"sh", "-c", `"$0" "$1" & wait`, os.Args[0], os.Args[1]}); err != nil {
			log.Fatal(err)
		}
	case "in-a-session":
		if _, err := syscall.Setsid(); err != nil {
			log.Fatal(err)
		}
		fallthrough
	case "in-the-group":
		signal.Ignore(syscall.SIGTERM)
		fmt.Println(os.Getpid())
		time.Sleep(time.Hour)
	default:
		m.Run()
	}
}

func TestWithNoAdoptionAChildThatIgnoresSIGTERMIsKilled(t *testing.T) {
	for _, child := range []string{"in-the-group", "in-a-session"} {
		t.Run(child, func(t *testing.T) {
			t.Parallel()
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			farEnd, lifeline, lifelineErr := os.Pipe()
			output, printed, outputErr := os.Pipe()
			check(errors.Join(lifelineErr, outputErr))
			guard := exec.Command(os.Args[0], child, "guard")
			guard.Stdout, guard.ExtraFiles = printed, []*os.File{farEnd}
			check(errors.Join(guard.Start(), farEnd.Close(), printed.Close(), output.SetReadDeadline(time.Now().Add(time.Minute))))
			var pid int
			_, err := fmt.Fscanln(bufio.NewReader(output), &pid)
			check(errors.Join(err, lifeline.Close(), guard.Wait()))

			if _, err := io.ReadAll(output); err != nil { // The child holds the pipe for as long as it lives.
				t.Errorf("the child is left: %v", errors.Join(err, syscall.Kill(pid, syscall.SIGKILL)))
			}
			check(output.Close())
		})
	}
}
