package api

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"git-ws/cmd/internal/heap"
	"git-ws/cmd/internal/service"
)

// heapGrowth trades a little time for memory, since an editor keeps a server for each open repository.
const heapGrowth = 60

// Serve answers the messages of one client, one to a line, until its input or the context ends.
func Serve(ctx context.Context, opts service.API) error {
	heap.SetGrowth(heapGrowth)
	server := New(opts)
	return errors.Join(server.ServeLines(ctx, opts.In, opts.Out), server.Close())
}

// ServeLines is [Serve] on a server that stays open. Every act that it has read is carried out before it returns.
func (s *Server) ServeLines(ctx context.Context, in io.Reader, out io.Writer) error {
	c := s.connect(ctx, cancellableWriter{ctx, out})
	lines, ended := make(chan []byte), make(chan error, 1)
	go func() { ended <- readLines(c.ctx, in, lines) }()
	var readErr error
	for reading := true; reading; {
		select {
		case line := <-lines:
			c.receive(line)
		case readErr = <-ended:
			reading = false
		case <-c.ctx.Done():
			reading = false
		}
	}
	if err := errors.Join(readErr, c.close()); ctx.Err() == nil {
		return err
	}
	return nil
}

// cancellableWriter gives up a write once the context ends, so that a client which has stopped reading cannot keep the server alive.
type cancellableWriter struct {
	ctx context.Context
	to  io.Writer
}

func (w cancellableWriter) Write(message []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	written := make(chan error, 1)
	go func() {
		_, err := w.to.Write(message)
		written <- err
	}()
	select {
	case err := <-written:
		return len(message), err
	case <-w.ctx.Done():
		return 0, w.ctx.Err()
	}
}

// readLines passes over blank lines. Of one that is too long, it keeps only enough to tell that.
func readLines(ctx context.Context, in io.Reader, lines chan<- []byte) error {
	reader := bufio.NewReaderSize(in, bufferSize)
	var line []byte
	for {
		part, err := reader.ReadSlice('\n')
		if len(line) <= MaxMessageSize {
			line = append(line, bytes.TrimSuffix(part, []byte("\n"))...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if len(bytes.TrimSpace(line)) > 0 {
			select {
			case lines <- line:
			case <-ctx.Done():
				return nil
			}
		}
		if line = nil; errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
