package api

import (
	"io"
	"net/http"
)

// ServeHTTP answers the one message that was posted. After a subscribe the response stays open, with a
// notification on each further line. It checks nothing of who is asking, so it must stand behind a guard.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.posts.RLock()
	defer s.posts.RUnlock()
	message, err := io.ReadAll(io.LimitReader(r.Body, MaxMessageSize+1))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	out := &flushingWriter{to: w}
	c := s.connect(r.Context(), out)
	c.receive(message)
	c.calls.Wait()
	if c.subscription != nil {
		<-c.ctx.Done()
	}
	switch err := c.close(); {
	case out.started: // The client has had its status, and sees the response end.
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		w.WriteHeader(http.StatusNoContent)
	}
}

// flushingWriter sends each message at once.
type flushingWriter struct {
	to      http.ResponseWriter
	started bool
}

func (f *flushingWriter) Write(message []byte) (int, error) {
	if !f.started {
		f.started = true
		f.to.Header().Set("Content-Type", "application/json")
	}
	n, err := f.to.Write(message)
	if err != nil {
		return n, err
	}
	return n, http.NewResponseController(f.to).Flush()
}
