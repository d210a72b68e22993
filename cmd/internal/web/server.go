package web

import (
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/page"
	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

//go:embed static templates
var files embed.FS

// server is what all requests share.
type server struct {
	// pulling says how far a pull from the forge has come, while there is one.
	pulling atomic.Pointer[string]
	service.Web
	first workspace.Name
	// openedOn is the branch that the server was started on.
	openedOn  string
	email     string
	keys      keys.Map
	reaction  time.Duration
	templates *template.Template
	api       *api.Server
	bell      bell
	tally     tally
	loads     loads
	// prepared is the change that the server was started on, until a page takes it.
	prepared atomic.Pointer[func() (*load, error)]
	// bookmarks has the reader's positions, on a server that is read-only.
	bookmarks syncMap[stamp, screen.Bookmark]
	// background is the work that outlasts a request. It must end before the repository is closed.
	background sync.WaitGroup
}

func newServer(opts service.Web) (*server, error) {
	s := &server{Web: opts, api: api.New(service.API{Repo: opts.Repo, Name: opts.Name, Version: opts.Version, ReadOnly: opts.ReadOnly})}
	ws, err := opts.Repo.Select(opts.Name)
	if unchosen, several := errors.AsType[*workspace.UnchosenError](err); several {
		ws, err = opts.Repo.Select(string(unchosen.Names[0])) // The others are a click away.
	}
	if err != nil {
		return nil, err
	}
	s.first = ws.Name()
	if s.openedOn, err = opts.Repo.Git().WorkBranch(); err != nil {
		return nil, err
	}
	if s.email, err = opts.Repo.Email(); err != nil {
		return nil, err
	}
	config, err := opts.Repo.Config()
	if err != nil {
		return nil, err
	}
	if s.keys, err = keys.Load(config); err != nil {
		return nil, err
	}
	clock, err := screen.NewClock(config)
	if err != nil {
		return nil, err
	}
	s.reaction = clock.Reaction
	s.templates, err = template.New("").Funcs(template.FuncMap{
		"key":      s.keys.Key,
		"keyFor":   s.keyFor,
		"count":    review.Count,
		"json":     page.JSON,
		"safe":     view.Safe,
		"inline":   page.Inline,
		"writable": func() bool { return !opts.ReadOnly },
	}).ParseFS(files, "templates/*.html")
	return s, err
}

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /static/{file}", http.FileServerFS(files))
	mux.HandleFunc("GET /static/page.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		fmt.Fprintf(w, "%s", page.Style())
	})
	mux.Handle("GET /{$}", s.handle((*visit).outline))
	mux.Handle("GET /events", s.handle((*visit).events))
	mux.Handle("GET /search", s.handle((*visit).search))
	mux.Handle("GET /look", s.handle((*visit).look))
	mux.Handle("GET /walk", s.handle((*visit).walk))
	mux.Handle("GET /thread", s.handle((*visit).thread))
	mux.Handle("GET /diff", s.handle((*visit).diff))
	mux.Handle("GET /files", s.handle((*visit).files))
	mux.Handle("POST /move", s.handle((*visit).move))
	mux.Handle("GET /history", s.handle((*visit).history))
	mux.Handle("GET /rules", s.handle((*visit).rules))
	mux.Handle("GET /fields", s.handle((*visit).fields))
	mux.Handle("GET /table", s.handle((*visit).table))
	mux.Handle("GET /board", s.handle((*visit).board))
	mux.Handle("GET /picture", s.handle((*visit).picture))
	mux.Handle("GET /checks", s.handle((*visit).checks))
	mux.Handle("POST /why", s.handle((*visit).why))
	mux.Handle("POST /api", s.api)
	if !s.ReadOnly {
		mux.Handle("GET /finish", s.handle((*visit).finish))
		mux.Handle("GET /posting", s.handle((*visit).posting))
		mux.Handle("GET /progress", s.handle((*visit).progress))
		mux.Handle("GET /clean", s.handle((*visit).clean))
		mux.Handle("GET /approve", s.handle((*visit).approve))
		mux.Handle("GET /values", s.handle((*visit).values))
		mux.Handle("GET /regroup", s.handle((*visit).regroup))
		mux.Handle("POST /subject", s.handle((*visit).subject))
		mux.Handle("GET /drafts", s.handle((*visit).drafts))
		mux.Handle("POST /drafts", s.handle((*visit).keepDraft))
		mux.Handle("POST /act", s.handle((*visit).act))
	}
	return mux
}
