package mcp

import (
	"cmp"
	"errors"
	"strings"
	"sync"

	"git-ws/review"
	"git-ws/review/workspace"
)

// agent is the one at the other end of the connection. Its repository is opened
// when first needed, so that the server starts anywhere and a failure can be mended
// without a restart.
type agent struct {
	dir string

	mutex      sync.Mutex
	name       review.WriterName // "" until the option or the client gives one
	introduced bool
	toBind     workspace.Name // "" once bound to it, so that the user's unbinding holds
	repo       *workspace.Repo
	opened     *workspace.Session
}

func newAgent(opts Options) (*agent, error) {
	a := &agent{dir: opts.Dir}
	var nameErr, bindErr error
	if opts.As != "" {
		a.name, nameErr = review.ParseWriterName(opts.As)
	}
	if opts.Bind != "" {
		a.toBind, bindErr = workspace.ParseName(opts.Bind)
	}
	return a, errors.Join(nameErr, bindErr)
}

// introduce names the writer after its client, and binds it if the server was started bound.
func (a *agent) introduce(client string) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.introduced {
		return nil
	}
	a.introduced, a.name = true, cmp.Or(a.name, writerNameOf(client))
	if a.toBind == "" {
		return nil
	}
	return a.open()
}

// writerNameOf shortens the names that the well-known clients give, such as gemini-cli-mcp-client.
func writerNameOf(client string) review.WriterName {
	switch product, _, _ := strings.Cut(client, "-"); product {
	case "claude", "codex", "gemini":
		client = product
	}
	return review.WriterNameFrom(client)
}

// open needs the mutex.
func (a *agent) open() error {
	if a.repo == nil {
		repo, err := workspace.Open(a.dir)
		if err != nil {
			return err
		}
		a.repo, a.opened = repo, repo.NewSession()
	}
	a.name = cmp.Or(a.name, writerNameOf(""))
	if a.toBind != "" {
		if err := a.opened.Bind(a.toBind, a.name); err != nil {
			return err
		}
		a.toBind = ""
	}
	return nil
}

// session returns the agent's session, and the name that it asks for when it binds.
func (a *agent) session() (*workspace.Session, review.WriterName, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	err := a.open()
	return a.opened, a.name, err
}

func (a *agent) writer() (*workspace.Writer, error) {
	session, _, err := a.session()
	if err != nil {
		return nil, err
	}
	return session.Writer()
}

// write runs one of the writer's writes, and returns what the model is to read of it.
func (a *agent) write(do func(*workspace.Writer) (workspace.Reply, error)) (string, error) {
	writer, err := a.writer()
	if err != nil {
		return "", err
	}
	reply, err := do(writer)
	return reply.Text, err
}

func (a *agent) close() error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.repo == nil {
		return nil
	}
	return errors.Join(a.opened.Close(), a.repo.Close())
}
