// Package github speaks to GitHub and GitHub Enterprise through their GraphQL API.
package github

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/api"

	"git-ws/review/team/forge"
)

// Forge is a repository on GitHub.
type Forge struct {
	client     *http.Client
	site       *url.URL
	repository forge.Repository
	token      string
}

// New returns a repository of the GitHub whose root is site. It sends no request.
func New(client *http.Client, site *url.URL, repository forge.Repository, token string) forge.Forge {
	return &Forge{client: client, site: site, repository: repository, token: token}
}

// Hosted says whether GitHub itself runs a site. Such a site has its API on a host of its own.
func Hosted(host string) bool { return host == "github.com" || strings.HasSuffix(host, ".ghe.com") }

func (f *Forge) endpoint() *url.URL {
	if Hosted(f.site.Host) {
		return &url.URL{Scheme: f.site.Scheme, Host: "api." + f.site.Host, Path: "/graphql"}
	}
	return &url.URL{Scheme: f.site.Scheme, Host: f.site.Host, Path: path.Join("/", f.site.Path, "api/graphql")}
}

// variables are a request's, in the form that go-gh takes.
type variables = map[string]any

// A rate limit is waited out if it ends soon, and only so often.
const (
	longestWait = 10 * time.Second
	mostWaits   = 3
)

// ask sends a query or mutation. It repeats one only if a rate limit kept all of it from being run.
func ask[Reply any](ctx context.Context, f *Forge, query string, given variables) (reply Reply, _ error) {
	for waits := 0; ; waits++ {
		data, err := f.send(ctx, query, given)
		ran := len(data) > 0 && string(data) != "null"
		if err == nil {
			if !ran {
				return reply, f.garbled(errors.New("it has no data"))
			}
			if err := json.Unmarshal(data, &reply); err != nil {
				return reply, f.garbled(err)
			}
			return reply, nil
		}
		limit, limited := errors.AsType[*forge.RateLimitError](err)
		if !limited || ran || waits == mostWaits || time.Until(limit.Until) > longestWait {
			return reply, err
		}
		select {
		case <-ctx.Done():
			return reply, ctx.Err()
		case <-time.After(time.Until(limit.Until)):
		}
	}
}

func (f *Forge) send(ctx context.Context, query string, given variables) (data json.RawMessage, _ error) {
	// With these, go-gh reads neither gh's settings nor GH_DEBUG. The exchange replaces the host.
	const host = "github.invalid"
	via := &exchange{client: f.client, endpoint: f.endpoint()}
	client, err := api.NewGraphQLClient(api.ClientOptions{
		Host: host, APIHost: host, AuthToken: f.token, Transport: via, LogIgnoreEnv: true, SkipDefaultHeaders: true,
		Headers: map[string]string{"Content-Type": "application/json", "User-Agent": "git-ws", "X-Github-Next-Global-ID": "1"},
	})
	if err != nil {
		return nil, err
	}
	if err := client.DoWithContext(ctx, query, given, &data); err != nil {
		return data, f.failure(err, via.header)
	}
	return data, nil
}

// exchange takes one request of go-gh, which knows no port or path for a site, to the endpoint.
type exchange struct {
	client   *http.Client
	endpoint *url.URL
	// header is the reply's, which go-gh keeps to itself if the status is 200.
	header http.Header
}

func (e *exchange) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL, request.Host = e.endpoint, ""
	response, err := e.client.Do(request)
	if err != nil {
		return nil, err
	}
	e.header = response.Header
	if response.StatusCode == http.StatusOK {
		// In what it knows to be JSON, go-gh rewrites control characters, and even `\u001b` in suggested code.
		response.Header.Del("Content-Type")
	}
	return response, nil
}

// failure gives an error of go-gh its kind.
func (f *Forge) failure(err error, header http.Header) error {
	if refused, ok := errors.AsType[*api.HTTPError](err); ok {
		return f.statusFailure(refused)
	}
	if refused, ok := errors.AsType[*api.GraphQLError](err); ok {
		return f.queryFailure(refused.Errors, header)
	}
	if request, ok := errors.AsType[*url.Error](err); ok { // The outer one names the stand-in for the host.
		return request.Err
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, forge.ErrUnavailable) {
		return err
	}
	return f.garbled(err)
}

func (f *Forge) statusFailure(refused *api.HTTPError) error {
	switch status := refused.StatusCode; {
	case status == http.StatusUnauthorized:
		return fmt.Errorf("%w: %s", forge.ErrNoToken, f.quote(refused.Message))
	case status == http.StatusTooManyRequests, status == http.StatusForbidden &&
		(refused.Headers.Get("Retry-After") != "" || isSpent(refused.Headers) || strings.Contains(refused.Message, "rate limit")):
		return rateLimit(refused.Headers)
	case status == http.StatusForbidden:
		return f.noRights(refused.Message)
	case status >= http.StatusInternalServerError:
		return fmt.Errorf("%w: %s answered %d %s", forge.ErrUnavailable, f.site.Host, status, http.StatusText(status))
	}
	return fmt.Errorf("%s, with status %d; if it is not a GitHub, correct ws.forge", f.quote(refused.Message), refused.StatusCode)
}

var errGone = errors.New("a thread or your pending review has just been deleted, on the page or by a push from another clone")

func (f *Forge) queryFailure(items []api.GraphQLErrorItem, header http.Header) error {
	first := items[0]
	switch {
	case first.Type == "RATE_LIMITED", first.Type == "RATE_LIMIT", strings.Contains(first.Message, "submitted too quickly"):
		return rateLimit(header)
	case first.Type == "FORBIDDEN", first.Type == "INSUFFICIENT_SCOPES":
		return f.noRights(first.Message)
	case first.Type == "NOT_FOUND" && len(first.Path) > 0 && first.Path[0] == "repository":
		return fmt.Errorf("%w: in %s, %s", forge.ErrNoPullRequest, f.repository, f.quote(first.Message))
	case first.Type == "NOT_FOUND":
		return fmt.Errorf("%w: %s", errGone, f.quote(first.Message))
	case first.Type == "INTERNAL", first.Type == "SERVICE_UNAVAILABLE", strings.HasPrefix(first.Message, "Something went wrong"):
		return fmt.Errorf("%w: %s", forge.ErrUnavailable, f.quote(first.Message))
	}
	return errors.New(f.quote(first.Message))
}

func (f *Forge) noRights(said string) error {
	return fmt.Errorf("%w: %s; git-ws needs the scope repo, or write access to pull requests", forge.ErrNoRights, f.quote(said))
}

func (f *Forge) garbled(err error) error {
	return fmt.Errorf("%w: the reply of %s is not GitHub's: %w", forge.ErrUnavailable, f.site.Host, err)
}

func (f *Forge) quote(said string) string { return forge.Quote(f.site.Host, said, f.token) }

func isSpent(header http.Header) bool { return header.Get("X-Ratelimit-Remaining") == "0" }

// rateLimit follows GitHub's order: retry-after, then the reset of a spent allowance, and otherwise a minute.
func rateLimit(header http.Header) *forge.RateLimitError {
	now := time.Now()
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 31); err == nil {
		return &forge.RateLimitError{Until: now.Add(time.Duration(seconds) * time.Second)}
	}
	if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 40); err == nil && isSpent(header) {
		until := time.Unix(reset, 0)
		if theirs, err := http.ParseTime(header.Get("Date")); err == nil { // The two clocks may differ.
			until = now.Add(until.Sub(theirs))
		}
		return &forge.RateLimitError{Until: until}
	}
	return &forge.RateLimitError{Until: now.Add(time.Minute)}
}
