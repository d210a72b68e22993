package mcp_test

import (
	"reflect"
	"testing"

	"git-ws/review/prompt"
	"git-ws/review/view"
)

func TestLooseSpellingsMeanTheSame(t *testing.T) {
	u, w := start(t)
	written := func(arguments args) view.Heading {
		heading := u.show(w.add(prompt.QuestionTool, question(arguments)))
		heading.ID, heading.At, heading.Version = "", "", ""
		return heading
	}
	want := written(args{"file": "login.go", "line": 10, "options": []string{"1", "2"}, "also": []args{{"file": "login.go", "line": 20}}})
	if len(want.Places) != 2 || len(want.Options) != 2 {
		t.Fatalf("want two places and two options: %+v", want)
	}
	for name, arguments := range map[string]args{
		"inside strings": {
			"note": `["` + bullet + `"]`, "file": "login.go", "line": "10", "options": `["1", "2"]`,
			"also": `[{"file": "login.go", "line": "20"}]`,
		},
		"bare items": {
			"note": bullet, "file": "login.go", "line": 10, "options": []int{1, 2}, "also": args{"file": "login.go", "line": 20},
		},
		"empty items are absent": {
			"note": []string{bullet, ""}, "file": "login.go", "line": 10, "options": []any{"1", nil, "2"},
			"also": []any{nil, args{"file": "login.go", "line": 20}},
		},
		"empty is absent": {
			"file": "login.go", "line": 10, "options": []string{"1", "2"}, "also": `{"file": "login.go", "line": 20, "url": ""}`,
			"id": "", "act": "", "end_line": "", "revspec": nil, "side": "new",
		},
	} {
		if got := written(arguments); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: wrote %+v, want %+v", name, got, want)
		}
	}
	w.do(prompt.ListTool, args{"all": "true", "page": "1"}, "asked ")
}

func TestCaptionGoesToTheFileOrElseTheAddress(t *testing.T) {
	u, w := start(t)
	heading := u.show(w.add(prompt.FactTool, args{
		"label": "A fact", "file": "login.go", "url": "https://example.org/a", "says": "the code",
		"also": args{"url": "https://example.org/b", "says": "the page"},
	}))
	want := []view.Address{{URL: "https://example.org/a"}, {URL: "https://example.org/b", Caption: "the page"}}
	if !reflect.DeepEqual(heading.Addresses, want) || len(heading.Places) != 1 || heading.Places[0].Caption != "the code" {
		t.Errorf("wrote %+v", heading)
	}
}

func TestRefusesAllBadArgumentsAtOnce(t *testing.T) {
	_, w := start(t)
	w.refused(prompt.QuestionTool,
		args{"label": true, "title": "x", "line": "ten", "end_line": 1.5, "also": []any{"login.go", args{"path": "x", "line": -1}}},
		"label must be a string", `no argument "title"`, `line must be a whole number, 0 or more, not "ten"`, "end_line must",
		"also[0] must be an object", `also[1] has no argument "path"`, "also[1].line must")
	w.refused(prompt.StateTool, args{"id": ""}, "id is missing", "act is missing")
	w.refused(prompt.ListTool, args{"all": "please"}, "all must be true or false")
	w.refused(prompt.FactTool, args{"label": "A fact", "options": []string{"a", "b"}}, `no argument "options"`)
	w.refused(prompt.QuestionTool, question(args{"note": make([]string, 1001)}), "1001 items")
}
