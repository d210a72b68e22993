package web

import (
	"testing"

	"git-ws/cmd/internal/service"
)

func TestValuesAndOptionsStayText(t *testing.T) {
	const hostile = `"><i onclick=x>`
	s := newSite(t, service.Web{})
	id := string(s.ask("Keep the limit?", 3))
	s.git.Git("ws", "field", "add", "kind", "select("+hostile+", b)", "--default", hostile)
	s.git.Git("ws", "field", "add", "owner", "text")
	s.git.Git("ws", "set", id, "owner="+hostile+"\x1b[2J")
	for _, route := range []string{"", "thread?id=" + id, "values?id=" + id, "fields", "table?group=kind", "board?group=kind"} {
		drawn := s.get(route)
		s.has(drawn, "&lt;i onclick=x&gt;")
		s.lacks(drawn, "<i onclick")
	}
}
