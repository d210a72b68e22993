package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/rpc"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"git-ws/cmd/internal/mcp/mcpclient"
)

const longestIdle = time.Hour

// Call is a tool's name and its arguments.
type Call struct{ Tool, JSON string }

// Player holds the connection to the server. It serves one command at a time.
type Player struct {
	client  *mcpclient.Client
	tally   tally
	stopped bool
}

func serve(socket string, flags []string) (err error) {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socket, Net: "unix"})
	if err != nil {
		return fmt.Errorf("run play stop, or remove the socket of a dead server: %w", err)
	}
	defer func() { err = errors.Join(err, listener.Close()) }()
	if err := os.Chmod(socket, 0o600); err != nil {
		return err
	}
	signal.Ignore(syscall.SIGPIPE) // Nobody reads its stderr once it is ready.
	client, err := mcpclient.Start(context.Background(), mcpclient.Options{Name: "player", Flags: flags})
	if err != nil {
		return err
	}
	player, server := &Player{client: client}, rpc.NewServer()
	err = server.Register(player)
	if err == nil {
		fmt.Fprintln(os.Stderr, ready)
	}
	for err == nil && !player.stopped {
		var connection net.Conn
		if err = listener.SetDeadline(time.Now().Add(longestIdle)); err != nil {
			break
		}
		if connection, err = listener.Accept(); err == nil {
			server.ServeConn(connection)
		}
	}
	if !player.stopped {
		err = errors.Join(err, client.Close())
	}
	return err
}

// Greeting gives all that a model is told before its first call.
func (p *Player) Greeting(_ Call, answer *string) error {
	tools, err := p.client.Tools(context.Background())
	if err != nil {
		return err
	}
	parts := []string{p.client.Instructions}
	for _, tool := range tools {
		schema, err := json.Marshal(tool.InputSchema)
		if err != nil {
			return err
		}
		parts = append(parts, fmt.Sprintf("%s: %s\n%s", tool.Name, tool.Description, schema))
	}
	*answer = strings.Join(parts, "\n\n")
	return nil
}

// Call calls a tool, and counts it. Arguments that are not a JSON object never reach the server, and do not count.
func (p *Player) Call(call Call, answer *string) error {
	var args mcpclient.Args
	var compact bytes.Buffer
	if err := json.Unmarshal([]byte(call.JSON), &args); err != nil {
		return fmt.Errorf("the arguments are not a JSON object: %w", err)
	}
	if err := json.Compact(&compact, []byte(call.JSON)); err != nil {
		return err
	}
	result, err := p.client.Call(context.Background(), call.Tool, args)
	if err != nil {
		return err
	}
	p.tally.add(call.Tool, utf8.RuneCount(compact.Bytes()), result)
	if *answer = result.Text; result.IsError {
		*answer = "(error) " + result.Text
	}
	return nil
}

// Count gives the tally.
func (p *Player) Count(_ Call, answer *string) error { //nolint:unparam // net/rpc requires the error.
	*answer = p.tally.String()
	return nil
}

// Stop ends the server, and gives the tally.
func (p *Player) Stop(_ Call, answer *string) error {
	p.stopped, *answer = true, p.tally.String()
	return p.client.Close()
}
