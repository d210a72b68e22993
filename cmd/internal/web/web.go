// Package web serves a repository's workspaces to a browser on the same machine.
//
// It holds no rule. The server draws every part of the page, with a button for each
// offer of package action, and says where the cursor goes. The script presses the button that a
// key stands for, posts its request, and notes what the user has had on screen.
package web

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"git-ws/cmd/internal/service"
	"git-ws/review/writers"
)

const (
	loopback       = "127.0.0.1"
	maxHeaderSize  = 64 << 10
	requestTimeout = 30 * time.Second
	// The usual ports are below those that the system hands out, and above those that browsers refuse.
	firstPort, ports = 17000, 10000
)

// Serve prints the page's address, and serves it until the context ends.
func Serve(ctx context.Context, opts service.Web) (err error) {
	s, err := newServer(opts)
	if err != nil {
		return err
	}
	listener, err := listen(opts)
	if err != nil {
		return fmt.Errorf("%w; give another --port, or none to take any that is free", err)
	}
	guard := newGuard(listener.Addr().(*net.TCPAddr).Port, s.routes())

	running, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	httpServer := &http.Server{
		Handler: guard, MaxHeaderBytes: maxHeaderSize, ReadHeaderTimeout: requestTimeout,
		BaseContext: func(net.Listener) context.Context { return running },
	}
	go func() { fail(httpServer.Serve(listener)) }()
	s.background.Go(func() { fail(fmt.Errorf("watch for changes: %w", writers.Observe(running, opts.Repo, s.bell.ring))) })

	address := guard.address()
	if opts.Diff != nil {
		address += "#/diff"
		prepare := sync.OnceValues(s.prepare)
		s.prepared.Store(&prepare)
		s.background.Go(func() { _, _ = prepare() }) // The request that takes it gets its result.
	}
	if _, printErr := fmt.Fprintln(opts.Out, address); printErr != nil {
		fail(printErr)
	} else if opts.Open {
		if remove, openErr := openBrowser(address, opts.Log); openErr != nil {
			fail(openErr)
		} else {
			defer func() { err = errors.Join(err, remove()) }()
		}
	}

	<-running.Done()
	s.background.Wait()                                      // The watcher makes directories in the repository, which it must not do after Serve returns.
	defer func() { err = errors.Join(err, s.api.Close()) }() // It waits for calls, which end with their connections.
	if ctx.Err() == nil {
		return errors.Join(context.Cause(running), httpServer.Close())
	}
	return httpServer.Close()
}

// listen takes the port that was asked for. With none it prefers the same one for a repository
// each time, since a browser keeps what was typed while the server was down under the port.
func listen(opts service.Web) (net.Listener, error) {
	on := func(port int) (net.Listener, error) {
		return net.Listen("tcp", net.JoinHostPort(loopback, strconv.Itoa(port)))
	}
	if opts.Port != 0 {
		return on(opts.Port)
	}
	if listener, err := on(firstPort + int(crc32.ChecksumIEEE([]byte(opts.Repo.CommonDir()))%ports)); err == nil {
		return listener, nil
	}
	return on(0)
}
