package mcp

import (
	"cmp"
	"errors"
	"os"
	"strings"
	"sync"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// agent is the client that the server works for. Its repository is opened
// when first needed, so that the server starts anywhere and a failure can be mended
// without a restart.
type agent struct {
	binary string
	// mayUseRoots means that the user has named no directory to serve.
	mayUseRoots bool

	mutex  sync.Mutex
	dir    string
	name   review.WriterName // "" for the client's own
	client review.WriterName // "" until it has introduced itself
	toBind workspace.Name    // "" once bound to it, so that the user's unbinding holds
	repo   *workspace.Repo
	opened *writers.Session
	isRun  bool // the session is a runner's, which knows the conversation itself
}

func newAgent(opts service.MCP) (*agent, error) {
	a := &agent{dir: opts.Dir, binary: opts.Binary, mayUseRoots: opts.Dir == "."}
	var nameErr, bindErr error
	if opts.As != "" {
		a.name, nameErr = review.ParseWriterName(opts.As)
	}
	if opts.Bind != "" {
		a.toBind, bindErr = workspace.ParseName(opts.Bind)
	}
	return a, errors.Join(nameErr, bindErr)
}

// introduce starts the session, so that hooks can find it, and binds it if the server was started bound.
func (a *agent) introduce(client string) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.client != "" {
		return nil
	}
	a.client = writerNameOf(client)
	err := a.open()
	if a.toBind == "" && errors.Is(err, workspace.ErrNoRepository) {
		return nil // Outside a repository the agent may have no use for us, and its tools say so if it does.
	}
	return err
}

// writerNameOf shortens the names that the well-known clients give, such as gemini-cli-mcp-client.
func writerNameOf(client string) review.WriterName {
	switch product, _, _ := strings.Cut(client, "-"); product {
	case "claude", "codex", "copilot", "cursor", "gemini":
		client = product
	}
	return review.WriterNameFrom(client)
}

// moveTo opens the repository at dir, for a server that has found none where it started.
func (a *agent) moveTo(dir string) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.dir = dir
	return a.open()
}

// open needs the mutex.
func (a *agent) open() error {
	if a.repo == nil {
		repo, err := workspace.Open(a.dir)
		if err != nil {
			return err
		}
		repo.UseBinary(a.binary)
		if err := a.begin(repo); err != nil {
			return errors.Join(err, repo.Close())
		}
		a.repo = repo
	}
	if a.toBind != "" {
		if err := a.opened.Bind(a.toBind); err != nil {
			return err
		}
		a.toBind = ""
	}
	return nil
}

// begin starts a session, unless the agent has one from its runner.
func (a *agent) begin(repo *workspace.Repo) (err error) {
	if a.opened, err = writers.ServeRun(repo); err != nil {
		return err
	}
	if a.opened != nil {
		a.toBind, a.isRun = "", true
		return nil
	}
	client := cmp.Or(a.client, writerNameOf(""))
	if a.opened, err = writers.NewSession(repo, client, cmp.Or(a.name, client)); err != nil || client != "copilot" {
		return err
	}
	// Copilot CLI starts a server for each conversation of its process, and says for which.
	return a.opened.Identify(writers.Caller{Conversation: writers.Conversation(os.Getenv("COPILOT_AGENT_SESSION_ID"))})
}

func (a *agent) session() (*writers.Session, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	err := a.open()
	return a.opened, err
}

func (a *agent) writer() (*writers.Writer, error) {
	session, err := a.session()
	if err != nil {
		return nil, err
	}
	return session.Writer()
}

// write runs one of the writer's writes, and returns what the model is to read of it.
func (a *agent) write(do func(*writers.Writer) (writers.Reply, error)) (string, error) {
	writer, err := a.writer()
	if err != nil {
		return "", err
	}
	reply, err := do(writer)
	return reply.Text, err
}

// writeThen is write for a call that may go on to take up the next question.
func (a *agent) writeThen(next flag, do func(*writers.Writer) (writers.Reply, error)) (string, error) {
	return a.write(func(writer *writers.Writer) (writers.Reply, error) {
		if next {
			writer = writer.ThenNext()
		}
		return do(writer)
	})
}

func (a *agent) close() error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.repo == nil {
		return nil
	}
	return errors.Join(a.opened.Close(), a.repo.Close())
}
