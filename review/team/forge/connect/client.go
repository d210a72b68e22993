package connect

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"git-ws/review/team/forge"
	"git-ws/review/team/forge/github"
)

// maxReply bounds one reply of a forge.
const maxReply = 64 << 20

// newClient returns a client that reaches one forge and nothing else, by a redirect or otherwise.
func newClient(site url.URL, patience time.Duration) *http.Client {
	return &http.Client{Transport: confined{site: site, patience: patience, next: http.DefaultTransport}}
}

type confined struct {
	site     url.URL
	patience time.Duration
	next     http.RoundTripper
}

// ErrElsewhere is a request that was not sent, since it would have left the forge.
var ErrElsewhere = errors.New("the token goes to no other address")

func (c confined) allows(target *url.URL) bool {
	to := siteOf(target, "")
	return to.Scheme == c.site.Scheme && (to.Host == c.site.Host || github.Hosted(c.site.Host) && to.Host == "api."+c.site.Host)
}

func (c confined) RoundTrip(request *http.Request) (*http.Response, error) {
	if !c.allows(request.URL) {
		err := fmt.Errorf("%s leads to %s://%s, and %w; if it has moved, change the remote's URL",
			c.site.Host, request.URL.Scheme, request.URL.Host, ErrElsewhere)
		if request.Body != nil {
			err = errors.Join(err, request.Body.Close())
		}
		return nil, err
	}
	ctx, cancel := context.WithTimeout(request.Context(), c.patience)
	explain := func(err error) error {
		switch {
		case request.Context().Err() != nil:
			return request.Context().Err()
		case errors.Is(ctx.Err(), context.DeadlineExceeded):
			return fmt.Errorf("%w: %s did not answer within %s (ws.forgeTimeout)", forge.ErrUnavailable, c.site.Host, c.patience)
		}
		return fmt.Errorf("%w: %w", forge.ErrUnavailable, err)
	}
	response, err := c.next.RoundTrip(request.WithContext(ctx))
	if err != nil {
		defer cancel()
		return nil, explain(err)
	}
	response.Body = reply{http.MaxBytesReader(nil, response.Body, maxReply), explain, cancel}
	return response, nil
}

// reply is a body that has the rest of its request's time to arrive.
type reply struct {
	body    io.ReadCloser
	explain func(error) error
	cancel  func()
}

func (r reply) Read(buffer []byte) (int, error) {
	n, err := r.body.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = r.explain(err)
	}
	return n, err
}

func (r reply) Close() error {
	defer r.cancel()
	return r.body.Close()
}
