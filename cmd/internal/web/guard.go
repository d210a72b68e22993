package web

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard lets through only what comes from the page itself, or from someone who was given its address.
//
// The token is the first part of every path, so the page's relative addresses carry it.
// A cookie would also be sent to every other server on this machine, whatever its port.
type guard struct {
	token string
	// hosts are the names that a browser may know the server by. Any other is a site that has pointed its name here.
	hosts []string
	next  http.Handler
}

func newGuard(port int, next http.Handler) *guard {
	token, suffix := strings.ToLower(rand.Text()), fmt.Sprintf(":%d", port)
	if port == 80 {
		suffix = "" // Browsers leave it out.
	}
	return &guard{token: token, hosts: []string{loopback + suffix, "localhost" + suffix}, next: http.StripPrefix("/"+token, next)}
}

func (g *guard) address() string { return "http://" + g.hosts[0] + "/" + g.token + "/" }

func (g *guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", pagePolicy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")

	token, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case !slices.Contains(g.hosts, r.Host):
		http.Error(w, "This page is served only as "+strings.Join(g.hosts, " and ")+".", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) != 1:
		http.Error(w, "Open the whole address that git ws web printed. It is new at every start.", http.StatusForbidden)
	case !isOwnOrigin(r):
		http.Error(w, "That request does not come from this page.", http.StatusForbidden)
	case !hasSlash:
		http.Redirect(w, r, "/"+token+"/", http.StatusFound)
	default:
		g.next.ServeHTTP(w, r)
	}
}

// isOwnOrigin lets a read do without an origin, as browsers name none when they load a page.
func isOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "http://"+r.Host || origin == "" && (r.Method == http.MethodGet || r.Method == http.MethodHead)
}
