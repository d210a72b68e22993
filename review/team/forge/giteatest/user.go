package giteatest

import (
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	sdk "code.gitea.io/sdk/gitea"
	"golang.org/x/net/html"

	"git-ws/gitstore/gittest"
)

const password = "only-for-this-test"

// User has a token for the API, and is signed in to the pages.
type User struct {
	Login, Token string
	API          *sdk.Client

	server  *Server
	browser *http.Client
}

// SignUp makes a user, through the page for that.
func (s *Server) SignUp(tb testing.TB, login string) *User {
	tb.Helper()
	jar, err := cookiejar.New(nil)
	check(tb, err)
	user := &User{Login: login, server: s, browser: &http.Client{Jar: jar}}
	user.Post(tb, "/user/sign_up", url.Values{
		"user_name": {login}, "email": {login + "@example.com"}, "password": {password}, "retype": {password},
	})
	user.Token = user.NewToken(tb, "all")
	user.API, err = sdk.NewClient(s.URL.String(), sdk.SetGiteaVersion(""), sdk.SetToken(user.Token))
	check(tb, err)
	return user
}

// NewToken makes a token with the given scopes.
func (u *User) NewToken(tb testing.TB, scopes ...sdk.AccessTokenScope) string {
	tb.Helper()
	api, err := sdk.NewClient(u.server.URL.String(), sdk.SetGiteaVersion(""), sdk.SetBasicAuth(u.Login, password))
	check(tb, err)
	token, _, err := api.CreateAccessToken(sdk.CreateAccessTokenOption{Name: fmt.Sprint(scopes), Scopes: scopes})
	check(tb, err)
	return token.Token
}

// Post sends a form, as a page would.
func (u *User) Post(tb testing.TB, path string, form url.Values) {
	tb.Helper()
	for _, cookie := range u.browser.Jar.Cookies(u.server.URL) {
		if cookie.Name == "_csrf" {
			form.Set("_csrf", cookie.Value)
		}
	}
	response, err := u.browser.PostForm(u.server.URL.String()+path, form)
	check(tb, err)
	bodyOf(tb, response)
	check(tb, response.Body.Close())
}

// Push pushes to a repository on the server, such as "owner/name", by force.
func (u *User) Push(repo *gittest.Repo, to string, refspecs ...string) {
	remote := u.server.URL.JoinPath(to + ".git")
	remote.User = url.UserPassword(u.Login, u.Token)
	repo.Git(append([]string{"push", "--quiet", "--force", remote.String()}, refspecs...)...)
}

// Pull is a pull request on the server.
type Pull struct {
	Owner, Name string
	Number      int64
}

// Path is that of its page.
func (p Pull) Path() string { return fmt.Sprintf("/%s/%s/pulls/%d", p.Owner, p.Name, p.Number) }

// Publish makes a public repository of main and a branch, and a pull request from one to the other.
func (u *User) Publish(tb testing.TB, repo *gittest.Repo, name, branch string) Pull {
	tb.Helper()
	_, _, err := u.API.CreateRepo(sdk.CreateRepoOption{Name: name, DefaultBranch: "main"})
	check(tb, err)
	u.Push(repo, u.Login+"/"+name, "main", branch)
	Await(tb, "the first push", func() bool {
		got, _, err := u.API.GetRepo(u.Login, name)
		check(tb, err)
		return !got.Empty
	})
	pull, _, err := u.API.CreatePullRequest(u.Login, name, sdk.CreatePullRequestOption{Base: "main", Head: branch, Title: "Merge " + branch})
	check(tb, err)
	return Pull{Owner: u.Login, Name: name, Number: pull.Index}
}

// Update pushes main and a pull request's branch, and waits until the pull request has followed.
func (u *User) Update(tb testing.TB, repo *gittest.Repo, pull Pull, branch string) {
	tb.Helper()
	u.Push(repo, pull.Owner+"/"+pull.Name, "main", branch)
	head, base := repo.Git("rev-parse", branch), repo.Git("merge-base", "main", branch)
	Await(tb, "the pull request to follow its branch", func() bool {
		got, _, err := u.API.GetPullRequest(pull.Owner, pull.Name, pull.Number)
		check(tb, err)
		refs, _, err := u.API.GetRepoRefs(pull.Owner, pull.Name, fmt.Sprintf("pull/%d/head", pull.Number))
		check(tb, err)
		return got.MergeBase == base && len(refs) == 1 && refs[0].Object.SHA == head
	})
}

// LineComment is what the form on a line of the Files tab sends.
type LineComment struct {
	Path string
	// Line is negative on the old side.
	Line int
	Text string
	// ReplyTo is the review whose conversation the form stands in.
	ReplyTo int64
	// Pending keeps the comment for a review that is not submitted yet.
	Pending bool
}

// Comment writes on a line, through the page.
func (u *User) Comment(tb testing.TB, pull Pull, comment LineComment) {
	tb.Helper()
	got, _, err := u.API.GetPullRequest(pull.Owner, pull.Name, pull.Number)
	check(tb, err)
	side := "proposed"
	if comment.Line < 0 {
		side = "previous"
	}
	u.Post(tb, pull.Path()+"/files/reviews/comments", url.Values{
		"origin": {"diff"}, "latest_commit_id": {got.Head.Sha}, "path": {comment.Path}, "side": {side},
		"line": {strconv.Itoa(max(comment.Line, -comment.Line))}, "content": {comment.Text},
		"reply": {strconv.FormatInt(comment.ReplyTo, 10)}, "single_review": {strconv.FormatBool(!comment.Pending)},
	})
}

// Resolve resolves the conversation that a comment starts, through the page.
func (u *User) Resolve(tb testing.TB, pull Pull, comment string) {
	tb.Helper()
	u.Post(tb, fmt.Sprintf("/%s/%s/issues/resolve_conversation", pull.Owner, pull.Name),
		url.Values{"origin": {"diff"}, "action": {"Resolve"}, "comment_id": {comment}})
}

// Conversations returns the words that a page shows in each conversation on code, comment by comment.
func (u *User) Conversations(tb testing.TB, path string) (conversations [][]string) {
	tb.Helper()
	response, err := u.browser.Get(u.server.URL.String() + path)
	check(tb, err)
	page, err := html.Parse(strings.NewReader(bodyOf(tb, response)))
	check(tb, err)
	check(tb, response.Body.Close())
	for _, conversation := range ofClass(page, "conversation-holder") {
		var comments []string
		for _, comment := range ofClass(conversation, "render-content") {
			var text strings.Builder
			for node := range comment.Descendants() {
				if node.Type == html.TextNode {
					text.WriteString(node.Data)
				}
			}
			comments = append(comments, strings.Join(strings.Fields(text.String()), " "))
		}
		conversations = append(conversations, comments)
	}
	return conversations
}

func ofClass(root *html.Node, class string) (nodes []*html.Node) {
	for node := range root.Descendants() {
		if slices.ContainsFunc(node.Attr, func(attribute html.Attribute) bool {
			return attribute.Key == "class" && slices.Contains(strings.Fields(attribute.Val), class)
		}) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
