package mcp_test

import (
	"slices"
	"strings"
	"testing"

	"git-ws/review/prompt"
)

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or too early in:\n%s", part, text)
		}
	}
}

func TestATourOrdersTheReview(t *testing.T) {
	u, w := start(t)
	u.Write("a.go", "left out\n")
	u.Write("日本 語.txt", "not committed yet\n")
	question := w.ask("Keep it?")
	wantNoText(t, u.ws("review"), "tour")
	id := w.add(prompt.TourTool, args{"label": "Read the login", "note": bullet, "stops": []args{
		{"label": "The words", "file": "日本 語.txt"},
		{"label": "The check", "file": "login.go", "line": 10, "end_line": 11, "risk": "locks \x1b[2Jpeople out"},
		{"label": "The end", "file": "login.go", "line": 70},
	}}, "login.go:10-11 (with its hunk)", "changed 10")

	wantInOrder(t, u.ws("list", "--mine"), id, question)
	wantText(t, u.ws("next"), "1. The words", "changed 10")
	listed := u.ws("review")
	wantInOrder(t, listed, "1. The words", "日本 語.txt", "2. The check", "risk: locks", "3. The end", "login.go", "not in the tour", "a.go")
	wantNoText(t, listed, "\x1b")
	wantText(t, u.ws("review", "--json"), `"not_in_tour"`, `"stops"`)
	w.do(prompt.ListTool, args{"all": true}, "tour "+id, "3. The end · login.go:70")
	for _, format := range []string{"md", "html"} {
		exported := u.ws("export", "--format", format)
		wantInOrder(t, exported, "Read the login", "1. The words", "2. The check", "people out", "changed ", "Keep it?")
		wantNoText(t, exported, "not committed yet")
	}

	u.Write("login.go", "a new first line\n"+u.Read("login.go"))
	wantInOrder(t, u.ws("tour"), "Read the login", "it matters", "2. The check", "login.go:11-12", "not in the tour", "a.go")
	tour := decoded[struct {
		Stops []struct{ Label, File string }
		Rest  []string `json:"not_in_tour"`
	}](u, "tour")
	if len(tour.Stops) != 3 || tour.Stops[1].Label != "The check" || tour.Stops[1].File != "login.go" || !slices.Equal(tour.Rest, []string{"a.go"}) {
		t.Errorf("the tour is %+v", tour)
	}

	w.do(prompt.TourTool, args{"label": "Shorter", "stops": args{"label": "Only this", "file": "login.go"}}, "rewrote "+id)
	wantInOrder(t, u.ws("review"), "1. Only this", "login.go", "not in the tour", "a.go", "日本 語.txt")
	wantText(t, u.ws("tour"), "1. Only this")
	u.ws("drop", id)
	wantNoText(t, u.ws("review"), "tour")
	u.ws("undo")
	wantText(t, u.ws("tour"), "Shorter")
}

func TestABadTourIsRefusedWhole(t *testing.T) {
	u, w := start(t)
	u.Write("long.go", strings.Repeat("line\n", 100))
	good := args{"label": "The check", "file": "login.go"}
	w.do(prompt.TourTool, args{"label": "Read it", "stops": slices.Repeat([]args{good}, 12)})
	before := u.refs()
	for want, stops := range map[string][]args{
		"That is 13 stops; the limit is 12": slices.Repeat([]args{good}, 13),
		"at least one stop":                 {},
		"missing.go":                        {good, {"label": "Gone", "file": "missing.go"}},
		"70 lines":                          {{"label": "Far", "file": "login.go", "line": 99}},
		"Stop 1 is 100 lines":               {{"label": "All", "file": "long.go", "line": 1, "end_line": 100}},
		"The label of stop 2 is empty":      {good, {"file": "login.go"}},
		"stops[0].file is missing":          {{"label": "Nowhere"}},
		"The risk of stop 1 must be one":    {{"label": "Two", "file": "login.go", "risk": "a\n* DONE b"}},
	} {
		w.refused(prompt.TourTool, args{"label": "Another", "stops": stops}, want)
	}
	if u.refs() != before {
		t.Error("a refused tour was written")
	}
}

func TestAPulledTourWaitsToBeAccepted(t *testing.T) {
	u, w := start(t)
	theirs := user{u.Clone(), t}
	stops := args{"label": "The check", "file": "login.go", "line": 10}
	id := theirs.boundWriter().add(prompt.TourTool, args{"label": "Their way", "stops": stops})
	u.Git("remote", "add", "theirs", theirs.Dir)
	wantText(t, u.ws("pull", "theirs"), "1 new tour")
	wantText(t, u.ws("tour"), "Their way")
	wantNoText(t, w.do(prompt.ListTool, args{"all": true}).Text, "Their way")

	w.add(prompt.TourTool, args{"label": "Our way", "stops": stops})
	wantNoText(t, w.do(prompt.ListTool, args{"all": true}).Text, "Their way")
	if text := u.ws("show", "--org"); strings.Count(text, ":WS_KIND: tour") != 1 {
		t.Errorf("want one tour in:\n%s", text)
	}
	u.ws("accept", id)
	w.do(prompt.ListTool, args{"all": true}, "Their way", "Our way")
}
