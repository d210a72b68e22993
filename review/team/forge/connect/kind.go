package connect

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"git-ws/review/team/forge"
	"git-ws/review/team/forge/github"
)

// kind is the software that a forge runs, as ws.forge names it.
type kind string

const (
	gitHub  kind = "github"
	gitea   kind = "gitea"
	forgejo kind = "forgejo"
)

// setting is ws.forge. Either part may be missing.
type setting struct {
	kind kind
	site url.URL
}

var errSetting = errors.New("ws.forge must be github, gitea or forgejo, the forge's address, or both, as in \"gitea https://example.com/git\"")

func parseSetting(text string) (s setting, _ error) {
	for word := range strings.FieldsSeq(text) {
		named := kind(strings.ToLower(word))
		site, err := url.Parse(word)
		switch {
		case s.kind == "" && (named == gitHub || named == gitea || named == forgejo):
			s.kind = named
		case s.site.Host == "" && err == nil && isWeb(site):
			s.site = siteOf(site, site.Path)
		default:
			return setting{}, errSetting
		}
	}
	return s, nil
}

// kindOf goes by the host's name, then by the setting, and then asks the site, with no token.
func kindOf(ctx context.Context, client *http.Client, site url.URL, set kind) (kind, error) {
	switch {
	case github.Hosted(site.Host):
		return gitHub, nil
	case site.Host == "codeberg.org":
		return forgejo, nil
	case site.Host == "gitea.com":
		return gitea, nil
	case set != "":
		return set, nil
	}
	for _, probe := range []struct {
		path string
		kind kind
	}{{"api/v1/version", gitea}, {"api/v3/meta", gitHub}} {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, site.JoinPath(probe.path).String(), nil)
		if err != nil {
			return "", err
		}
		response, err := client.Do(request)
		if errors.Is(err, ErrElsewhere) { // A page to sign in on
			continue
		} else if err != nil {
			return "", errors.Unwrap(err)
		}
		if err := response.Body.Close(); err != nil {
			return "", err
		}
		switch {
		case response.StatusCode >= http.StatusInternalServerError:
			return "", fmt.Errorf("%w: %s answered with status %d", forge.ErrUnavailable, site.Host, response.StatusCode)
		case response.Header.Get("X-GitHub-Enterprise-Version") != "":
			return gitHub, nil
		case response.StatusCode == http.StatusOK && strings.Contains(response.Header.Get("Content-Type"), "json"):
			return probe.kind, nil
		}
	}
	return "", fmt.Errorf("cannot tell which forge %s is; say so with `git config ws.forge gitea`, or github or forgejo", site.String())
}
