package connect

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"git-ws/review/team/forge"
)

// address is where a repository is on a forge.
type address struct {
	// site is the forge's root. It has no host if the remote is a local path.
	site       url.URL
	repository forge.Repository
	// user is the name in an HTTP remote's URL, by which a credential helper tells accounts apart.
	user string
}

var (
	scpForm  = regexp.MustCompile(`^(?:[^/]*@)?(\[[^/\]]+\]|[^/:@]{2,}):/?([^:].*)$`)
	repoPath = regexp.MustCompile(`^(.*)/([\w.-]+)/([\w.-]+?)(?:\.git)?/*$`)
	pullPath = regexp.MustCompile(`^(.*)/pulls?/([1-9][0-9]{0,8})(?:/(?:files|changes|commits|checks)(?:/.*)?|/)?$`)
)

// parseRemote reads any form of a remote's URL that ends in an owner and a name.
func parseRemote(text string) (address, bool) {
	if !strings.Contains(text, "://") {
		parts := scpForm.FindStringSubmatch(text)
		if parts == nil {
			return addressOf(&url.URL{Path: text})
		}
		text = "ssh://" + parts[1] + "/" + parts[2]
	}
	parsed, err := url.Parse(text)
	if err != nil {
		return address{}, false
	}
	return addressOf(parsed)
}

func addressOf(u *url.URL) (address, bool) {
	parts := repoPath.FindStringSubmatch(u.Path)
	if parts == nil || strings.Trim(parts[2], ".") == "" || strings.Trim(parts[3], ".") == "" {
		return address{}, false
	}
	found := address{repository: forge.Repository{Owner: parts[2], Name: parts[3]}}
	switch {
	case isWeb(u):
		found.site, found.user = siteOf(u, parts[1]), u.User.Username()
	case u.Hostname() != "":
		host := strings.TrimSuffix(u.Host, ":"+u.Port())
		found.site = siteOf(&url.URL{Scheme: "https", Host: host}, "")
	}
	return found, true
}

func isWeb(u *url.URL) bool { return (u.Scheme == "https" || u.Scheme == "http") && u.Hostname() != "" }

// siteOf spells a forge's root in one way, so that two can be compared.
func siteOf(u *url.URL, path string) url.URL {
	host := strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"https": ":443", "http": ":80"}[u.Scheme])
	if host == "ssh.github.com" || host == "www.github.com" {
		host = "github.com"
	}
	return url.URL{Scheme: u.Scheme, Host: host, Path: strings.TrimRight(path, "/")}
}

// parsePull reads the URL of a pull request, or of one of its tabs.
func parsePull(text string) (address, forge.Number, error) {
	if parsed, err := url.Parse(text); err == nil && isWeb(parsed) {
		if parts := pullPath.FindStringSubmatch(parsed.Path); parts != nil {
			parsed.Path = parts[1]
			found, ok := addressOf(parsed)
			if number, err := strconv.Atoi(parts[2]); ok && err == nil {
				return found, forge.Number(number), nil
			}
		}
	}
	return address{}, 0, errors.New("that is not the URL of a pull request, which looks like https://HOST/OWNER/NAME/pull/12")
}

// cloneURL is the repository's address over HTTP.
func (a address) cloneURL() *url.URL {
	return a.site.JoinPath(a.repository.Owner, a.repository.Name+".git")
}

// checkPrivate refuses a site on the way to which anybody could read a token.
func checkPrivate(site url.URL) error {
	if host := site.Hostname(); site.Scheme == "https" || host == "localhost" || net.ParseIP(host).IsLoopback() {
		return nil
	}
	return fmt.Errorf("a token is never sent over plain HTTP, as to %s; give the forge's https address in ws.forge", site.String())
}
