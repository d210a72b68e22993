package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"net/http"
	"strings"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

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
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	_, bad := errors.AsType[badRequestError](err)
	switch reason := api.ErrorOf(err).Data.Reason; {
	case tooLarge:
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, errLoadGone):
		return http.StatusGone
	case bad:
		return http.StatusBadRequest
	case reason == api.UnknownWorkspace, reason == review.UnknownID, errors.Is(err, code.ErrNoPicture):
		return http.StatusNotFound
	case reason == review.Unseen:
		return http.StatusConflict
	case review.ReasonOf(err) != "", reason == api.StaleProposal, reason == review.CannotUndo, reason == api.NoPermission:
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

// replyPart answers with a template as a JSON string.
func (v *visit) replyPart(name string, data any) error {
	html, err := v.part(name, data)
	if err != nil {
		return err
	}
	return v.reply(html)
}

// replyIf answers with a value, or with null if there is none.
func (v *visit) replyIf(value any, found bool) error {
	if !found {
		value = nil
	}
	return v.reply(value)
}

func rowHTML(row screen.Row) (template.HTML, error) {
	return drawn(func(w io.Writer) error { return page.Renderer{}.ListedRow(w, row) })
}

// drawn returns what a template or a [page.Renderer] writes, both of which escape all stored text.
func drawn(draw func(io.Writer) error) (template.HTML, error) {
	var html strings.Builder
	err := draw(&html)
	return template.HTML(html.String()), err
}
