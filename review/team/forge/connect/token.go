package connect

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"
	"unicode"

	"git-ws/gitstore"
	"git-ws/review/team/forge"
	"git-ws/review/team/forge/github"
)

// token is a secret, and where it was found.
type token struct{ secret, source string }

// variables are those that hold a token for a host, by gh's rules for GitHub.
func (k kind) variables(host string) []string {
	switch {
	case k == forgejo:
		return []string{"FORGEJO_TOKEN", "GITEA_TOKEN"}
	case k == gitea:
		return []string{"GITEA_TOKEN", "FORGEJO_TOKEN"}
	case github.Hosted(host):
		return []string{"GH_TOKEN", "GITHUB_TOKEN"}
	}
	return []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
}

// findToken asks the environment, gh and git's credential helpers, in that order, and never the user.
func findToken(ctx context.Context, git *gitstore.Repo, k kind, at address) (token, error) {
	host := at.site.Host
	variables := k.variables(host)
	for _, name := range variables {
		if secret := strings.TrimSpace(os.Getenv(name)); secret != "" {
			return checked(token{secret, name})
		}
	}
	fix := "set " + variables[0]
	if k == gitHub {
		if secret := ghToken(ctx, host); secret != "" {
			return checked(token{secret, "gh"})
		}
		fix = "run `gh auth login --hostname " + host + "`, " + fix
	}
	asked := at.cloneURL()
	if at.user != "" {
		asked.User = url.User(at.user)
	}
	secret, err := git.Password(asked)
	if err != nil {
		return token{}, err
	}
	if secret == "" {
		return token{}, fmt.Errorf("%w for %s: %s, or give one to git's credential helper", forge.ErrNoToken, host, fix)
	}
	return checked(token{secret, "git's credential helper"})
}

func checked(t token) (token, error) {
	if strings.ContainsFunc(t.secret, unicode.IsControl) {
		return token{}, fmt.Errorf("%w: the one from %s holds a line break or another control character", forge.ErrNoToken, t.source)
	}
	return t, nil
}

// ghToken is "" if gh is missing or not logged in there.
func ghToken(ctx context.Context, host string) string {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	gh := exec.CommandContext(ctx, "gh", "auth", "token", "--hostname="+host)
	gh.WaitDelay = time.Second
	out, err := gh.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

// discreet is a forge whose errors say which token was used, and never hold it, though a server may echo it.
type discreet struct {
	forge forge.Forge
	token token
}

func (d discreet) Find(ctx context.Context, head forge.Repository, branch string) (forge.Number, error) {
	number, err := d.forge.Find(ctx, head, branch)
	return number, d.reword(err)
}

func (d discreet) Read(ctx context.Context, number forge.Number, progress func(int)) (forge.PullRequest, error) {
	pull, err := d.forge.Read(ctx, number, progress)
	return pull, d.reword(err)
}

func (d discreet) Submit(ctx context.Context, pull forge.PullRequest, review forge.Submission) error {
	return d.reword(d.forge.Submit(ctx, pull, review))
}

func (d discreet) SetResolved(ctx context.Context, pull forge.PullRequest, thread forge.ID, resolved bool) error {
	return d.reword(d.forge.SetResolved(ctx, pull, thread, resolved))
}

func (d discreet) reword(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	if request, ok := errors.AsType[*url.Error](err); ok { // Its method and URL are of no use to the reader.
		text = strings.Replace(text, request.Error(), request.Err.Error(), 1)
	}
	text = strings.ReplaceAll(text, d.token.secret, "[token]")
	if errors.Is(err, forge.ErrNoToken) || errors.Is(err, forge.ErrNoRights) {
		text += " (the token came from " + d.token.source + ")"
	}
	return &rewordedError{text, err}
}

type rewordedError struct {
	text  string
	cause error
}

func (e *rewordedError) Error() string { return e.text }
func (e *rewordedError) Unwrap() error { return e.cause }
