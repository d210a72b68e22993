package githubtest

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"time"
)

// Exchange is a valid request to the API that nothing has been done about yet.
type Exchange struct {
	Writer  http.ResponseWriter
	Request *http.Request
	// Operation is the name that the client gave its query or mutation.
	Operation string
	// Answer does what was asked, and writes the reply.
	Answer func(http.ResponseWriter)
}

// Interceptor gets each request in the server's stead.
type Interceptor func(Exchange)

// Intercept holds until it is called again, with nil for none.
func (s *Server) Intercept(with Interceptor) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = with
}

// At has a fault strike only the nth request, counted from 1.
func At(n int, fault Interceptor) Interceptor {
	var seen atomic.Int64
	return func(e Exchange) {
		if seen.Add(1) == int64(n) {
			fault(e)
			return
		}
		e.Answer(e.Writer)
	}
}

// AfterActing does what was asked, and then has a fault take the reply's place.
func AfterActing(fault Interceptor) Interceptor {
	return func(e Exchange) {
		e.Answer(httptest.NewRecorder())
		fault(e)
	}
}

// Status refuses. Like a careless proxy, it repeats the token.
func Status(status int) Interceptor {
	return func(e Exchange) {
		writeJSON(e.Writer, status, object{"message": http.StatusText(status) + " for " + e.Request.Header.Get("Authorization")})
	}
}

// Hang never replies.
func Hang(e Exchange) { <-e.Request.Context().Done() }

// SecondaryLimit refuses with a retry-after.
func SecondaryLimit(seconds int) Interceptor {
	return func(e Exchange) {
		e.Writer.Header().Set("Retry-After", strconv.Itoa(seconds))
		writeJSON(e.Writer, http.StatusForbidden, object{"message": "You have exceeded a secondary rate limit."})
	}
}

// PrimaryLimit says, with status 200, that the hour's points are spent.
func PrimaryLimit(reset time.Time) Interceptor {
	return func(e Exchange) {
		e.Writer.Header().Set("X-Ratelimit-Remaining", "0")
		e.Writer.Header().Set("X-Ratelimit-Reset", strconv.FormatInt(reset.Unix(), 10))
		writeJSON(e.Writer, http.StatusOK, object{"errors": []refusal{{Type: "RATE_LIMITED", Message: "API rate limit exceeded"}}})
	}
}
