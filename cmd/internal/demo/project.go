package demo

import "context"

const (
	branch  = "add-login"
	revspec = "main...HEAD"
	goal    = "Make the login safe to ship"
)

// makeProject commits a small web server on main, and a login for it on the branch.
func (s *stage) makeProject(ctx context.Context) error {
	commits := []struct {
		start   []string
		message string
		files   map[string]string
	}{
		{[]string{"init", "--initial-branch=main"}, "Serve the shop", map[string]string{
			"go.mod": "module shop\n\ngo 1.24\n", "main.go": mainOpening + mainClosing, "users.go": usersFile,
		}},
		{[]string{"switch", "--create", branch}, "Add a login", map[string]string{
			"main.go": mainOpening + loginRoute + mainClosing, "login.go": loginFile, "session.go": sessionFile,
		}},
	}
	for _, commit := range commits {
		for name, content := range commit.files {
			if err := s.write(name, content); err != nil {
				return err
			}
		}
		for _, args := range [][]string{commit.start, {"add", "."}, {"commit", "--message", commit.message}} {
			if _, err := s.output(ctx, args...); err != nil {
				return err
			}
		}
	}
	return nil
}

const mainOpening = `package main

import (
	"log"
	"net/http"
)

func main() {
	http.Handle("/", http.FileServer(http.Dir("public")))
`

const loginRoute = `	http.HandleFunc("/login", login)
`

const mainClosing = `	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}
`

const usersFile = `package main

type user interface {
	hasPassword(password string) bool
}

var users = map[string]user{}
`

const loginFile = `package main

import (
	"log"
	"net/http"
)

func login(w http.ResponseWriter, r *http.Request) {
	name, password := r.FormValue("name"), r.FormValue("password")
	log.Printf("login by %q with %q", name, password)

	user, found := users[name]
	if !found {
		http.Error(w, "no such user", http.StatusNotFound)
		return
	}
	if !user.hasPassword(password) {
		http.Error(w, "wrong name or password", http.StatusUnauthorized)
		return
	}
	http.SetCookie(w, &http.Cookie{Name: "session", Value: newSession(name)})
}
`

const sessionFile = `package main

import (
	"crypto/rand"
	"encoding/hex"
	"sync"
	"time"
)

const sessionLife = 365 * 24 * time.Hour

var sessions sync.Map // the user's name, by token

func newSession(name string) string {
	secret := make([]byte, 4)
	rand.Read(secret)
	token := hex.EncodeToString(secret)
	sessions.Store(token, name)
	time.AfterFunc(sessionLife, func() { sessions.Delete(token) })
	return token
}
`
