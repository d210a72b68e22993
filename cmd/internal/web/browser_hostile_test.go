//go:build unix

package web_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review/prompt"
)

// hostileTag says so on the console if it ever runs, as the browser does if only its policy stops it.
const hostileTag = `<img src=x onerror=console.log(1)>`

// storeHostileText puts markup wherever a person, a writer or a file can. It returns
// a question, whose picture too is hostile. What any of it would load is on a server that fails the test.
func (s *browsing) storeHostileText() (id string) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		s.t.Errorf("the browser asked for %s", r.URL)
	}))
	s.t.Cleanup(elsewhere.Close)
	text := strings.ReplaceAll(hostileTag+`
"'></textarea></title><script>fetch("ELSEWHERE/script")</script>
[[javascript:console.log(1)][a link]] [[JaVaScRiPt:console.log(1)]] [[data:text/html,<script>console.log(1)</script>][data]]
[[ELSEWHERE/picture.png]] [[ELSEWHERE/"onmouseover="console.log(1)][quoted]]
@@html:<iframe src="ELSEWHERE/frame"></iframe>@@
#+begin_export html
<link rel=stylesheet href="ELSEWHERE/style"><meta http-equiv=refresh content="0;ELSEWHERE/away">
#+end_export`, "ELSEWHERE", elsewhere.URL)

	s.repo.Write(hostileTag+".html", text)
	s.repo.Write("logo.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="console.log(1)">`+
		`<script>fetch("`+elsewhere.URL+`/svg")</script><image href="`+elsewhere.URL+`/inner.png" width="9" height="9"/></svg>`)
	s.repo.Commit("Add hostile files")
	id = string(s.call(prompt.QuestionTool, mcpclient.Args{
		"label": "Keep " + hostileTag + "?", "note": "why :: " + hostileTag, "options": []string{hostileTag, "no"},
		"file": hostileTag + ".html", "line": 2, "says": hostileTag, "revspec": "main...HEAD",
		"also": []mcpclient.Args{{"file": "logo.svg", "says": `" onload="console.log(1)`}},
	}).ID())
	s.repo.Git("ws", "goal", hostileTag)
	s.repo.Git("ws", "answer", id, text)
	s.work(id)

	// Typed into the file, as a teammate can, nothing is escaped; and an id can be anything.
	s.t.Setenv("TYPED", "* Typed by hand\n:PROPERTIES:\n:ID: \"><img/src=x>\n:END:\n"+text)
	s.repo.Git("-c", `core.editor=printf %s "$TYPED" >>`, "ws", "edit")
	return id
}

// isInert checks that no stored text has become markup.
func (s *browsing) isInert() {
	s.t.Helper()
	live := evaluate[[]string](s.tab, `$$("body *").filter((e) =>
		e.matches("script, iframe, object, embed, link, meta, style, svg, img:not(.place > img)") ||
		e.getAttributeNames().some((name) => name.startsWith("on")) ||
		e.matches("a[href]") && !["http:", "https:", location.protocol].includes(e.protocol)
	).map((e) => e.outerHTML)`)
	if len(live) > 0 {
		s.t.Errorf("stored text has become markup: %q", live)
	}
}

func (s *browsing) showsHostileQuestion() {
	s.t.Helper()
	for _, part := range []string{".goal", ".title", ".point", ".options", ".caption", ".place .where", ".line", ".entry"} {
		s.see(part, hostileTag)
	}
	s.until(`$(".place > img")?.naturalWidth === 40`)
	s.isInert()
}

func (s *browsing) hostilePage() {
	id := s.storeHostileText()
	s.open()
	s.isOn(id)
	s.showsHostileQuestion()
	picture := evaluate[string](s.tab, `$(".place > img").src`)

	s.click(".tabs button", "Diff")
	s.see(".file", "<script>")
	s.isInert()
	s.see(".talk", hostileTag)
	s.isInert()
	s.press("H")
	s.see(".moments", hostileTag)
	s.isInert()
	s.press("G")
	s.see(".frame h2", "Typed by hand")
	s.see(".body", "<script>")
	s.isInert()
	s.press("e")
	s.until(`$("#draft").value.includes("</textarea>")`)
	s.isInert()

	// Opened by itself, the picture is a download and no page.
	if err := chromedp.Do(s.ctx, chromedp.Navigate(picture)); err == nil || !strings.Contains(err.Error(), "ERR_ABORTED") {
		s.t.Errorf("going to the picture gave %v, want a download", err)
	}
}

func (s *browsing) hostileExport() {
	s.storeHostileText()
	file := filepath.Join(s.t.TempDir(), "review.html")
	s.repo.Git("ws", "export", "--format", "html", "-o", file)
	s.tab = s.openTab("file://" + file)
	s.holds(`$$("details").map((part) => part.open = true)`)
	s.see(".title", "Typed by hand")
	s.showsHostileQuestion()
}
