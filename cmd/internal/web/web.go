// Package web serves a repository's workspaces to a browser on the same machine.
//
// It holds no rule. The server draws every part of the page, buttons included, and
// turns a request into the same typed act as any other interface. The script only
// moves the cursor, keeps drafts, and presses the button that a key stands for.
package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"git-ws/cmd/internal/service"
	"git-ws/review/writers"
)

const (
	loopback       = "127.0.0.1"
	maxHeaderSize  = 64 << 10
	requestTimeout = 30 * time.Second
)

// Serve prints the page's address, and serves it until the context ends.
func Serve(ctx context.Context, opts service.Web) (err error) {
	s, err := newServer(opts)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, strconv.Itoa(opts.Port)))
	if err != nil {
		return fmt.Errorf("%w; give another --port, or none to take any that is free", err)
	}
	door := newGuard(listener.Addr().(*net.TCPAddr).Port, s.routes())

	running, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	httpServer := &http.Server{
		Handler: door, MaxHeaderBytes: maxHeaderSize, ReadHeaderTimeout: requestTimeout,
		BaseContext: func(net.Listener) context.Context { return running },
	}
	go func() { fail(httpServer.Serve(listener)) }()
	go func() { fail(fmt.Errorf("watch for changes: %w", writers.Observe(running, opts.Repo, s.bell.ring))) }()

	if _, printErr := fmt.Fprintln(opts.Out, door.address()); printErr != nil {
		fail(printErr)
	} else if opts.Open {
		if remove, openErr := openBrowser(door.address(), opts.Log); openErr != nil {
			fail(openErr)
		} else {
			defer func() { err = errors.Join(err, remove()) }()
		}
	}

	<-running.Done()
	if ctx.Err() == nil {
		return errors.Join(context.Cause(running), httpServer.Close())
	}
	return httpServer.Close()
}
