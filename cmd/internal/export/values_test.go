package export

import (
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
)

func TestValuesAreExportedAsText(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("fields.org", "* TODO Split this\n:PROPERTIES:\n:ID: abc\n:POINTS: many\n:END:\n")
	repo.Commit("Start")
	repo.Git("ws", "new", "review", "--from", "fields.org")
	repo.Git("ws", "field", "add", "severity", "select(major, nit)", "--default", "major")
	repo.Git("ws", "field", "add", "points", "number")
	repo.Git("ws", "field", "add", "owner", "text")
	repo.Git("ws", "set", "abc", "owner=<script>*x*")
	for format, wanted := range map[string][]string{
		"html": {`"value default"><span>severity</span> major<`, `"value misfit"><span>points</span> many (does not fit)<`, "<span>owner</span> &lt;script&gt;*x*<"},
		"md":   {"*severity:* major · *points:* many **(does not fit)** · *owner:* " + literal("<script>*x*")},
	} {
		exported := repo.Git("ws", "export", "--format", format)
		for _, want := range wanted {
			if !strings.Contains(exported, want) {
				t.Errorf("the %s lacks %q:\n%s", format, want, exported)
			}
		}
	}
}
