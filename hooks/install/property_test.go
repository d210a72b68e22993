package install

import (
	"encoding/json"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"

	"git-ws/gitstore/gittest"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	gittest.Main(m)
}

func settingsOf(t rapid.TB, entries ...Entry) (all []setting) {
	for _, entry := range entries {
		settings, err := entry.settings()
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, settings...)
	}
	return all
}

var (
	jsonEntries = []Entry{
		JSONValue{"/f", []string{"servers", "ws"}, map[string]any{"command": "git-ws", "args": []string{"mcp"}}},
		JSONItem{"/f", []string{"hooks", "stop"}, map[string]string{"run": "git-ws hook x"}, " hook x"},
		JSONItem{"/f", []string{"hooks", "start"}, "ours", ""},
		JSONItem{"/f", []string{"hooks", "start"}, "ours too", ""},
		JSONValue{"/f", []string{"a.b"}, true},
	}
	tomlEntries = []Entry{
		TOMLValue{"/f", []string{"servers", "ws"}, map[string]any{"command": "git-ws", "args": []string{"mcp"}, "env": map[string]int{"a b": 1}}},
		TOMLValue{"/f", []string{"features", "hooks"}, true},
		TOMLValue{"/f", []string{"model"}, "ours"},
	}
)

// roundTrip puts the entries into a text, in memory, and checks that undoing
// that restores it. It returns the text in between, or why it was refused.
func roundTrip(t rapid.TB, text string, entries []Entry) (string, error) {
	file := &draftFile{path: "/f", real: "/f", before: content{text, true}, after: content{text, true}}
	d, settings := &draft{[]*draftFile{file}}, settingsOf(t, entries...)
	var done, again receipt
	if err := done.put(d, settings...); err != nil {
		return "", err
	}
	applied := file.after.text
	if err := again.put(d, settings...); err != nil || len(again.Edits) > 0 {
		t.Fatalf("a second run changed %q: %v, %v", applied, again.Edits, err)
	}
	if altered, err := done.undo(d); err != nil || file.changed() {
		t.Fatalf("before  %q\napplied %q\nremoved %q\n%v, %v", text, applied, file.after.text, altered, err)
	}
	return applied, nil
}

func oneOf(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "") }

// asSaved gives a text the line ends and the byte-order mark of some editor.
func asSaved(t *rapid.T, text string) string {
	return oneOf(t, "", byteOrderMark) + strings.ReplaceAll(text, "\n", oneOf(t, "\n", "\r\n"))
}

func jsonGap(t *rapid.T) string {
	return oneOf(t, "", "", " ", "\n", "\n  ", "\n\t", "  \n\n    ", " // note, \"}\n", "/* note, ] */", "\n  // note\n")
}

func jsonContainer(t *rapid.T, opener, closer string, children ...string) string {
	children = rapid.Permutation(children).Draw(t, "")[:rapid.IntRange(0, len(children)).Draw(t, "")]
	text := opener
	for i, child := range children {
		text += jsonGap(t) + child + jsonGap(t)
		if i < len(children)-1 || rapid.Bool().Draw(t, "") {
			text += ","
		}
	}
	return text + jsonGap(t) + closer
}

func TestJSONIsRestoredAndKeepsWhatItHad(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		member := func(key, value string) string { return fmt.Sprintf("%q%s:%s%s", key, jsonGap(t), jsonGap(t), value) }
		list := func() string {
			return jsonContainer(t, "[", "]", `"ours"`, `"theirs // \""`, `1e3`, `{"run": "old hook x"}`)
		}
		text := asSaved(t, jsonGap(t)+oneOf(t, jsonContainer(t, "{", "}",
			member("servers", jsonContainer(t, "{", "}", member("ws", oneOf(t, "null", `{"command": "old"}`)), member("theirs", "{}"))),
			member("hooks", jsonContainer(t, "{", "}", member("stop", list()), member("start", list()))),
			member("a.b", oneOf(t, "true", "false")), member("theirs", `"é\u00e9"`),
		), "")+jsonGap(t))
		applied, err := roundTrip(t, text, jsonEntries)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if plain, err := hujson.Standardize([]byte(strings.TrimPrefix(applied, byteOrderMark) + "\n")); err != nil || !json.Valid(plain) {
			t.Fatalf("%q became %q, which is not JSON", text, applied)
		}
		keeps(t, text, applied)
	})
}

func keeps(t *rapid.T, text, applied string) {
	for _, part := range []string{"theirs", "note", byteOrderMark} {
		if strings.Count(applied, part) != strings.Count(text, part) {
			t.Fatalf("%q became %q, with another count of %q", text, applied, part)
		}
	}
	if strings.Contains(text, "\r\n") && strings.Count(applied, "\n") != strings.Count(applied, "\r\n") {
		t.Fatalf("%q became %q, with mixed line ends", text, applied)
	}
}

func TestTOMLIsRestoredAndKeepsWhatItHad(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		some := func(lines ...string) (text string) {
			for _, line := range lines {
				if rapid.Bool().Draw(t, "") {
					text += oneOf(t, "", "\n", "# note\n", "  ") + line + oneOf(t, "\n", " # note\n", "\n\n")
				}
			}
			return text
		}
		text := some(`model="old"`, "theirs = '''\n[features]\n'''") + oneOf(t,
			some("features.theirs = 1"), "[features]\n"+some("hooks = false", "theirs = [\n  1, # note\n]"))
		text += some("[servers]", "[[theirs_list]]", "[servers.theirs]\nx = {y = 1}", "[ servers . \"ws\" ]\n"+some("args = [\n'old',\n]", "theirs = 2"))
		text = asSaved(t, strings.TrimSuffix(text, oneOf(t, "", "\n")))
		applied, err := roundTrip(t, text, tomlEntries)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		keeps(t, text, applied)
	})
}

func TestLinesAreRestored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := asSaved(t, rapid.StringOf(rapid.RuneFrom([]rune("a#/ \n"))).Draw(t, ""))
		ours := setting{Kind: textLines, Text: "# ours\n/a"}
		applied, done, _ := linesEditor{}.put(text, ours)
		if found, _ := (linesEditor{}).has(applied, ours); !found {
			t.Fatalf("not in %q", applied)
		}
		if removed, _ := (linesEditor{}).undo(applied, done); removed != text {
			t.Fatalf("%q became %q, then %q", text, applied, removed)
		}
	})
}

func FuzzJSON(f *testing.F) {
	f.Add("{\n  \"hooks\": {\"stop\": [1,], /* c */ \"start\": []}, // d\n  \"servers\": {\"ws\": 1}\n}\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := roundTrip(t, text, jsonEntries); err != nil {
			t.Log(err)
		}
	})
}

func FuzzTOML(f *testing.F) {
	f.Add("model = 'a' # c\nfeatures.x = 1\n\n[servers.ws]\nargs = [\n]\n[[b]]\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := roundTrip(t, text, tomlEntries); err != nil {
			t.Log(err)
		}
	})
}
