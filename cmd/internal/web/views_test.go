package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/screen"
	"git-ws/review/writers"
)

func (s *site) attribute(page, name string) string {
	s.Helper()
	found := regexp.MustCompile(name + `="([^"]*)"`).FindStringSubmatch(page)
	if found == nil {
		s.Fatalf("no %s in:\n%s", name, page)
	}
	return html.UnescapeString(found[1])
}

// newLine is in a page that draws a line with that number on the new side.
func newLine(number int) string { return html.EscapeString(fmt.Sprintf(`"new":%d,`, number)) }

// sourceOf is in a page that draws lines of a file.
func (s *site) sourceOf(path string) string {
	name, err := json.Marshal(path)
	s.check(err)
	return strings.ReplaceAll(html.EscapeString(`{"path":`+string(name)), "+", "&#43;")
}

func (s *site) start() (begun start) {
	s.Helper()
	s.check(json.Unmarshal([]byte(s.attribute(s.get(""), "data-start")), &begun))
	return begun
}

func TestTheFirstLoadHasRowsAndNoContent(t *testing.T) {
	s := newSite(t, service.Web{})
	fact, question := s.tell("Logins are counted"), s.ask("Is ten right?", 3)
	_, err := s.ws.Repo().Ensure("team/other")
	s.check(err)
	page := s.get("")
	s.has(page, "Is ten right?", "login.go:3", "2 for you", `href="?w=team%2fother"`)
	s.lacks(page, "it matters", "data-drawn")
	s.has(s.get(threadOf(question)), "it matters", newLine(3))
	s.lacks(s.get("?w=team%2fother"), "Is ten right?")
	s.expect(http.StatusNotFound, s.send(s.request(http.MethodGet, "?w=missing", nil)))

	if begun := s.start(); begun.Keys.Thread["y"] != "yes" || begun.Keys.Thread["tab"] != "" {
		t.Errorf("got %+v", begun)
	}
	s.has(s.get("thread"), `data-id="`+string(question))
	s.has(s.get("walk?by=1&id="+string(question)), string(fact))
}

func TestStoredTextStaysText(t *testing.T) {
	s := newSite(t, service.Web{})
	const markup = `"><script>x</script>`
	id := s.write(writers.Draft{Label: markup + "?", Options: []string{markup, "b"}})
	s.press(threadOf(id), "Reply", markup)
	s.press("", "Goal", markup)
	for _, route := range []string{"", threadOf(id), "diff?id=" + string(id), "history?all=1&id=" + string(id)} {
		page := s.get(route)
		s.has(page, "&lt;script&gt;")
		s.lacks(page, "<script>")
	}
}

// loadDiff asks for a diff as the page does, and returns the number of the load and its list of files.
func (s *site) loadDiff(query string) (load, page string) {
	s.Helper()
	page = s.get("diff?" + query + "&after=" + s.attribute(s.get("diff?"+query), "data-load"))
	return s.attribute(page, "data-load"), page
}

// diff returns a diff with the lines of all its files.
func (s *site) diff(query string) string {
	s.Helper()
	load, page := s.loadDiff(query)
	route := "files?load=" + load
	for i := range strings.Count(page, `<section class="file"`) {
		route += fmt.Sprintf("&file=%d:0", i)
	}
	return page + s.get(route)
}

// isUnder checks that a heading is drawn right under a line of the new side.
func (s *site) isUnder(page string, id review.ID, line int) {
	s.Helper()
	if !regexp.MustCompile(newLine(line) + `.*\n<article class="talk" data-id="` + string(id)).MatchString(page) {
		s.Errorf("%s is not under line %d:\n%s", id, line, page)
	}
}

func TestADiffOpensOnItsPlaceWithThreadsUnderTheirLines(t *testing.T) {
	s := newSite(t, service.Web{})
	near, far := s.ask("Is ten right?", 3), s.ask("Is this used?", 24)
	first := s.get("diff?id=" + string(near))
	s.isUnder(first, near, 3)
	s.has(first, "On login.go:24, which is not shown")
	s.lacks(first, "other.go")
	s.isUnder(s.diff("id="+string(far)), far, 24)
	s.has(s.diff("id="+string(near)), s.sourceOf("other.go"), code.OutOfSight)

	s.has(s.diff("reach=since&id="+string(near)), "Nothing in its files has changed")
	s.git.Write("login.go", "// moved\n"+s.git.Read("login.go"))
	s.isUnder(s.diff("reach=since&id="+string(near)), near, 4)
	s.lacks(s.get(threadOf(near)), "Changed since it was asked")
	s.press(threadOf(near), "Settle")
	s.press(threadOf(near), "Unsettle")
	s.has(s.get(threadOf(near)), "Changed since it was asked", "// moved")
}

func TestALongFileComesInParts(t *testing.T) {
	s := newSite(t, service.Web{})
	s.git.Write("a.txt", strings.Repeat("long\n", 2*linesAtOnce))
	s.lacks(s.get("diff"), newLine(firstLines+1))
	load, _ := s.loadDiff("")
	part := s.get("files?file=0:0&load=" + load)
	s.has(part, newLine(3000), "3000 more lines")
	s.lacks(part, newLine(3001))
	s.has(s.get("files?file=0:3000&load="+load), newLine(6000))

	// It opens far enough to have the place.
	id := s.write(writers.Draft{Label: "So long?", Places: []place.Request{{File: "a.txt", Line: 4500}}})
	s.isUnder(s.get("diff?id="+string(id)), id, 4500)
}

func TestBadRequestsInADiff(t *testing.T) {
	s := newSite(t, service.Web{})
	load, _ := s.loadDiff("")
	for _, file := range []string{"2:0", "-1:0", "0:-1", "x"} {
		s.expect(http.StatusBadRequest, s.send(s.request(http.MethodGet, "files?load="+load+"&file="+file, nil)))
	}
	s.expect(http.StatusBadRequest, s.postTo("move?load="+load, move{Name: "fly"}))
	s.has(s.expect(http.StatusOK, s.postTo("move?load="+load, move{Name: widenHunk, From: screen.Position{File: 9}})), "no file here")
	s.expect(http.StatusGone, s.postTo("move?load=0", move{Name: moveToThread}))
	s.has(s.diff("commit=gone"), "no longer part of the change", s.sourceOf("other.go"))
}

func TestReadOnlyReadsADiffAndWritesNothing(t *testing.T) {
	s := newSite(t, service.Web{ReadOnly: true})
	s.lacks(s.diff(""), `class="viewed"`)
	load, _ := s.loadDiff("")
	s.expect(http.StatusOK, s.postTo("move?load="+load, move{Name: keepPosition, From: screen.Position{File: 1}}))
	s.has(s.get("diff"), s.sourceOf("other.go"))
	if mark, err := screen.LastBookmark(s.ws, screen.ReviewQuery{}); err != nil || mark.Path != "" {
		t.Errorf("the repository has the bookmark %+v (%v)", mark, err)
	}
}

func TestOddFileNames(t *testing.T) {
	s := newSite(t, service.Web{})
	for name, shown := range map[string]string{"日本 語.txt": "日本 語.txt", "a [1].md": "a [1].md", "-x.go": "-x.go", "a+b&c#\x1b[2J": `a+b&c#\x1b[2J`} {
		s.git.Write(name, "in the odd file\n")
		s.git.Commit("Add it")
		id := s.write(writers.Draft{Label: "Odd?", Revspec: "HEAD^!", Places: []place.Request{{File: name, Line: 1}}})
		diff := s.diff("id=" + string(id))
		s.has(html.UnescapeString(s.get("")), shown+":1")
		for _, page := range []string{s.get(threadOf(id)), diff} {
			s.has(html.UnescapeString(page), ">"+shown)
			s.has(page, s.sourceOf(name), newLine(1))
			s.lacks(page, "\x1b", "Nothing has changed")
		}
	}
}

func TestUncommittedCodeIsCountedWhereItIsNow(t *testing.T) {
	s := newSite(t, service.Web{})
	id := s.write(writers.Draft{Label: "Is ten right?", Places: []place.Request{{File: "login.go", Line: 3}}})
	s.git.Write("login.go", "// one\n// two\n"+s.git.Read("login.go"))
	page := s.get(threadOf(id))
	request, err := action.Decode([]byte(`{"name": "raise", "text": "Why?", "code": ` + s.attribute(page, "data-source") + `}`))
	s.check(err)
	request.Code.Lines = make([]code.Line, 1)
	s.check(json.Unmarshal([]byte(s.attribute(page, "data-drawn")), &request.Code.Lines[0]))
	s.expect(http.StatusOK, s.post(request))
	s.has(s.snapshot().InState(review.Todo)[0].Org(), "package login\n--- [[file:login.go::3]")
}

func TestHistory(t *testing.T) {
	s := newSite(t, service.Web{})
	id := s.ask("Is ten right?", 3)
	s.tell("Logins are counted")
	s.press(threadOf(id), "Reply", "surely")
	own := s.get("history?id=" + string(id))
	s.has(own, "answered "+string(id)+": surely")
	s.lacks(own, "Logins are counted", "Show earlier")
	s.has(s.get("history?all=1&id="+string(id)), "Logins are counted")
	newest := s.get("history?all=1&limit=1&id=" + string(id))
	s.has(newest, "surely", "Show earlier")
	s.lacks(newest, "Logins are counted")
}

func TestAPictureCannotRunScript(t *testing.T) {
	s := newSite(t, service.Web{})
	const svg = `<svg xmlns="http://www.w3.org/2000/svg"><script>x()</script></svg>`
	s.git.Write("logo.svg", svg)
	id := s.write(writers.Draft{Label: "Is it right?", Places: []place.Request{{File: "logo.svg"}}})
	got := s.send(s.request(http.MethodGet, s.attribute(s.get(threadOf(id)), "img src"), nil))
	s.has(s.expect(http.StatusOK, got), svg)
	s.has(got.header.Get("Content-Type"), "image/svg+xml")
	s.has(got.header.Get("Content-Disposition"), "attachment")
	s.has(got.header.Get("Content-Security-Policy"), "sandbox;", "default-src 'none'")
	s.expect(http.StatusNotFound, s.send(s.request(http.MethodGet, "picture?picture=workspace.org&id="+string(id), nil)))
}

// listen opens the stream of events, and returns what waits for the next one that is wanted.
func (s *site) listen(query string) (await func(wanted func(update) bool) update) {
	response, err := http.DefaultClient.Do(s.request(http.MethodGet, "events?"+query, nil))
	s.check(err)
	s.Cleanup(func() { s.check(response.Body.Close()) })
	stream := bufio.NewReader(response.Body)
	return func(wanted func(update) bool) update {
		for {
			line, err := stream.ReadString('\n')
			s.check(err)
			if data, isData := strings.CutPrefix(line, "data: "); isData {
				var news update
				if s.check(json.Unmarshal([]byte(data), &news)); wanted(news) {
					return news
				}
			}
		}
	}
}

func TestEventsBringOnlyWhatChanged(t *testing.T) {
	s := newSite(t, service.Web{})
	first := s.ask("Is ten right?", 3)
	await := s.listen("stamp=" + string(s.start().Stamp))
	if news := await(func(update) bool { return true }); news.Outline != nil {
		t.Errorf("the page is sent rows that it has: %+v", news.Outline)
	}

	second := s.ask("Is this used?", 24)
	news := await(func(news update) bool { return news.Outline != nil })
	if rows := slices.Collect(maps.Keys(news.Outline.Rows)); !slices.Equal(rows, []review.ID{second}) || !slices.Equal(news.Outline.Order, []review.ID{first, second}) {
		t.Errorf("got %+v", news.Outline)
	}
	s.has(string(news.Parts["header"]), "2 for you")

	s.check(action.DeleteWorkspace(s.ws))
	s.has(await(func(news update) bool { return news.Trouble != "" }).Trouble, "login")
}
