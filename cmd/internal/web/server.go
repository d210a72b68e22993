package web

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/page"
	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/proposal"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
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
	bookmarks sync.Map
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

// visit is one request, with the workspace that it is about as that is now.
type visit struct {
	*server
	w        http.ResponseWriter
	r        *http.Request
	ws       *workspace.Workspace
	snapshot *workspace.Snapshot
}

// handle serves a request about the workspace that its w parameter names. An error is answered in plain words.
func (s *server) handle(serve func(*visit) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := &visit{server: s, w: w, r: r}
		err := v.read()
		if err == nil {
			err = serve(v)
		}
		if err != nil {
			http.Error(w, err.Error(), statusOf(err))
		}
	}
}

// read reads the workspace that the request names, following a rename.
func (v *visit) read() (err error) {
	name := cmp.Or(v.param("w"), string(v.first))
	v.ws, err = v.Repo.Select(name)
	if _, unknown := errors.AsType[*workspace.UnknownError](err); unknown {
		renames, renamesErr := v.Repo.Renames()
		if renamed := renames[workspace.Name(name)]; renamed != "" {
			v.ws, err = v.Repo.Select(string(renamed))
		}
		err = errors.Join(err, renamesErr)
	}
	if err != nil {
		return err
	}
	v.snapshot, err = v.ws.Read()
	return err
}

func (v *visit) body() ([]byte, error) {
	return io.ReadAll(http.MaxBytesReader(v.w, v.r.Body, maxRequestSize))
}

// decode reads a posted value that is not an act.
func (v *visit) decode(value any) error {
	body, err := v.body()
	if err != nil {
		return err
	}
	if err := json.Unmarshal(body, value); err != nil {
		return badRequestError{err}
	}
	return nil
}

func (v *visit) param(name string) string { return v.r.URL.Query().Get(name) }

// badRequestError is a request that the page would never make.
type badRequestError struct{ error }

func (e badRequestError) Unwrap() error { return e.error }

func statusOf(err error) int {
	refusal, refused := errors.AsType[*review.Refusal](err)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	_, bad := errors.AsType[badRequestError](err)
	_, unknown := errors.AsType[*workspace.UnknownError](err)
	_, stale := errors.AsType[*proposal.StaleError](err)
	_, failed := errors.AsType[*action.StaleProposalError](err)
	switch {
	case tooLarge:
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, errLoadGone):
		return http.StatusGone
	case bad:
		return http.StatusBadRequest
	case unknown, errors.Is(err, code.ErrNoPicture), refused && refusal.Reason == review.UnknownID:
		return http.StatusNotFound
	case refused && refusal.Reason == review.Unseen:
		return http.StatusConflict
	case refused, stale, failed, errors.Is(err, workspace.ErrNothingToUndo), errors.Is(err, writers.ErrNoPermission):
		return http.StatusUnprocessableEntity
	}
	return http.StatusInternalServerError
}

// show answers with a template. Nothing is sent until all of it is drawn, so that a failure can still be told.
func (v *visit) show(name string, data any) error {
	html, err := v.part(name, data)
	if err != nil {
		return err
	}
	return v.showHTML(string(html))
}

func (v *visit) showHTML(html string) error {
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, err := io.WriteString(v.w, html)
	return err
}

// part draws one of the templates' named parts.
func (s *server) part(name string, data any) (template.HTML, error) {
	return drawn(func(w io.Writer) error { return s.templates.ExecuteTemplate(w, name, data) })
}

func (v *visit) reply(value any) error {
	v.w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(v.w).Encode(value)
}

// drawn returns what a template or a [page.Renderer] writes, both of which escape all stored text.
func drawn(draw func(io.Writer) error) (template.HTML, error) {
	var html strings.Builder
	err := draw(&html)
	return template.HTML(html.String()), err
}
