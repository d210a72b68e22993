// Command play lets a model be the writer from a shell, against one long-lived
// git-ws mcp, and counts what that costs. It is for development, and is not released.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/rpc"
	"os"
	"os/exec"
	"strings"

	"git-ws/review/process"
)

const usage = `usage: PLAY_SOCKET=PATH play COMMAND

  start [FLAG...]    start git-ws mcp here, with the flags; print its instructions and tools
  call TOOL [JSON]   call a tool and print its reply; with - the JSON is read from stdin
  count              print the calls, characters and refusals so far, by tool
  stop               stop the server, and print the count

git-ws must be on the PATH. A server that gets no command for an hour stops`

// ready is the line with which the background process says that it listens. Any other is its failure.
const ready = "ready"

func main() {
	if err := run(os.Getenv("PLAY_SOCKET"), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(socket string, args []string) error {
	if socket == "" || len(args) == 0 {
		return errors.New(usage)
	}
	switch command, rest := args[0], args[1:]; {
	case command == "start":
		return start(socket, rest)
	case command == "serve":
		return serve(socket, rest)
	case command == "count" && len(rest) == 0:
		return ask(socket, "Count", Call{})
	case command == "stop" && len(rest) == 0:
		return ask(socket, "Stop", Call{})
	case command == "call" && len(rest) == 1:
		return ask(socket, "Call", Call{Tool: rest[0], JSON: "{}"})
	case command == "call" && len(rest) == 2 && rest[1] == "-":
		input, err := io.ReadAll(os.Stdin)
		if err != nil {
			return err
		}
		return ask(socket, "Call", Call{Tool: rest[0], JSON: string(input)})
	case command == "call" && len(rest) == 2:
		return ask(socket, "Call", Call{Tool: rest[0], JSON: rest[1]})
	}
	return errors.New(usage)
}

func start(socket string, flags []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	background := exec.Command(self, append([]string{"serve"}, flags...)...)
	background.SysProcAttr = process.Detached()
	said, err := background.StderrPipe()
	if err != nil {
		return err
	}
	if err := background.Start(); err != nil {
		return err
	}
	var failure []string
	lines := bufio.NewScanner(said)
	for lines.Scan() {
		if lines.Text() == ready {
			return ask(socket, "Greeting", Call{})
		}
		failure = append(failure, lines.Text())
	}
	return errors.Join(errors.New(strings.Join(failure, "\n")), lines.Err(), background.Wait())
}

// ask calls a method of the background process's [Player], and prints its answer.
func ask(socket, method string, call Call) error {
	connection, err := rpc.Dial("unix", socket)
	if err != nil {
		return fmt.Errorf("no server answers; run play start: %w", err)
	}
	var answer string
	if err = connection.Call("Player."+method, call, &answer); err == nil {
		fmt.Println(answer)
	}
	return errors.Join(err, connection.Close())
}
