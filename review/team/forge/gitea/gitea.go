// Package gitea speaks to Gitea, and to Forgejo, which has the same API for reviews.
package gitea

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	sdk "code.gitea.io/sdk/gitea"

	"git-ws/review/team/forge"
)

// Forge is one repository on a Gitea.
type Forge struct {
	client     *http.Client
	site       *url.URL
	repository forge.Repository
	token      string
}

// New returns a repository of the Gitea whose root is site. It sends no request.
func New(client *http.Client, site *url.URL, repository forge.Repository, token string) forge.Forge {
	return &Forge{client: client, site: site, repository: repository, token: token}
}

// api returns a client for one exchange, since the SDK keeps the context in it.
// It does not ask for the server's version, which Forgejo numbers in its own way.
func (f *Forge) api(ctx context.Context) (*sdk.Client, error) {
	return sdk.NewClient(f.site.String(), sdk.SetGiteaVersion(""), sdk.SetContext(ctx),
		sdk.SetHTTPClient(f.client), sdk.SetToken(f.token), sdk.SetUserAgent("git-ws"))
}

// failure gives an error of the SDK its kind.
func (f *Forge) failure(response *sdk.Response, err error) error {
	if err == nil || response == nil {
		return err
	}
	said := forge.Quote(f.site.Host, err.Error(), f.token)
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized:
		return fmt.Errorf("%w: %s", forge.ErrNoToken, said)
	case status == http.StatusForbidden:
		return fmt.Errorf("%w: %s; git-ws needs write:repository, read:issue and read:user", forge.ErrNoRights, said)
	case status == http.StatusNotFound:
		return fmt.Errorf("%w with that number is in %s, or the token may not see it: %s", forge.ErrNoPullRequest, f.repository, said)
	case status == http.StatusTooManyRequests:
		return &forge.RateLimitError{Until: retryAfter(response.Header.Get("Retry-After"))}
	case status >= http.StatusInternalServerError:
		return fmt.Errorf("%w: %s answered %s", forge.ErrUnavailable, f.site.Host, response.Status)
	case status >= http.StatusMultipleChoices:
		return errors.New(said)
	case errors.Is(err, context.Canceled), errors.Is(err, forge.ErrUnavailable):
		return err
	}
	return fmt.Errorf("%w: the reply of %s is not Gitea's: %w", forge.ErrUnavailable, f.site.Host, err)
}

func retryAfter(header string) time.Time {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Now().Add(time.Duration(seconds) * time.Second)
	}
	if at, err := http.ParseTime(header); err == nil {
		return at
	}
	return time.Time{}
}

// pageSize is only a wish: a server sends at most its MAX_RESPONSE_ITEMS, which is 50 unless it is set.
const pageSize = 1000

// all reads every page of a list. A page may be short or empty and not be the last,
// because Gitea takes others' pending reviews out of it after it has counted them.
func all[T any](f *Forge, id func(T) int64, read func(sdk.ListOptions) ([]T, *sdk.Response, error)) ([]T, error) {
	var items []T
	seen, longest := map[int64]bool{}, 1
	for page := 1; ; page++ {
		got, response, err := read(sdk.ListOptions{Page: page, PageSize: pageSize})
		if err != nil {
			return nil, f.failure(response, err)
		}
		had := len(items)
		for _, item := range got {
			if !seen[id(item)] {
				seen[id(item)] = true
				items = append(items, item)
			}
		}
		longest = max(longest, len(got))
		total, err := strconv.Atoi(response.Header.Get("X-Total-Count"))
		if counted := err == nil; counted && page*longest >= total || !counted && len(items) == had {
			return items, nil
		}
	}
}

func idOf(number int64) forge.ID { return forge.ID(strconv.FormatInt(number, 10)) }

// accountOf takes the Ghost, whose id is -1, for the deleted user that it stands for.
func accountOf(user *sdk.User) forge.Account {
	if user == nil || user.ID == -1 {
		return forge.Account{}
	}
	return forge.Account{Login: user.UserName, Name: user.FullName}
}
