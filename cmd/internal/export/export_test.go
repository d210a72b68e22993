package export

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	nethtml "golang.org/x/net/html"

	"git-ws/cmd/internal/bintest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	reviewcode "git-ws/review/code"
	"git-ws/review/proposal"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func TestMain(m *testing.M) { bintest.Main(m) }

const (
	hostile   = "<script>x</script> [a](javascript:x) @ada \x1b[2J"
	pngHeader = "\x89PNG\r\n\x1a\n"

	htmlElements     = "meta title style header nav strong main footer h1 h2 details summary div p span a code ol li time figure figcaption img ins del"
	markdownElements = "h1 h2 h3 p ul li em strong code pre a blockquote br"
)

var oddNames = []string{"日本 語.txt", "a [1].md", "-x.go", "`<b>&\"\x1b[2J.go"}

// hostileReview has hostile text wherever a workspace holds text.
func hostileReview(t *testing.T) *gittest.Repo {
	t.Helper()
	repo := gittest.New(t)
	repo.Write(".gitignore", "private.png\n")
	repo.Commit("Start")
	places := []string{"--at=stored.png", "--at=private.png"}
	repo.Write("stored.png", pngHeader+"stored")
	repo.Write("private.png", pngHeader+"private")
	for _, name := range oddNames {
		repo.Write(name, "```\n</code></pre>"+hostile+"\n````\n")
		places = append(places, "--at="+name+":2")
	}
	repo.Commit("Change")
	repo.Git("config", "user.name", "*Ada* @ada")
	text := `* DONE ` + hostile + `
  :PROPERTIES:
  :ID: "><b>
  :WRITER: <b>
  :REVSPEC: <b>
  :END:
  - <b> :: [[javascript:x][y]]
  - <b> : [[https://example.org/"><b>]]
  - what :: [[id:"><b>][<b>]]
`
	repo.Write("hostile.org", text)
	repo.Git("ws", "new", "review", "--from", "hostile.org", "--goal", "</title>"+hostile)
	for _, place := range places {
		repo.Git("ws", "raise", place, hostile)
	}
	repo.Pipe(hostile+"\n* DONE x\n#+end_src\n:END:\n,* x\na **b**\n\n```\n    <b>\n===\n", "ws", "answer", `"><b>`, "-")
	repo.Git("ws", "settle", `"><b>`)
	return repo
}

// checkInert fails if a page has an element that is not listed, or an attribute that runs or loads something.
func checkInert(t *testing.T, page, elements string) {
	t.Helper()
	root, err := nethtml.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		if node.Type == nethtml.ElementNode && !slices.Contains(strings.Fields("html head body "+elements), node.Data) {
			t.Errorf("there is a <%s>", node.Data)
		}
		for _, attr := range node.Attr {
			if attr.Key == "style" || strings.HasPrefix(attr.Key, "on") ||
				attr.Key == "href" && !strings.HasPrefix(attr.Val, "#") && !strings.HasPrefix(attr.Val, "https://") ||
				attr.Key == "src" && !strings.HasPrefix(attr.Val, "data:image/") {
				t.Errorf("<%s> has %s=%q", node.Data, attr.Key, attr.Val)
			}
		}
	}
	if strings.Contains(page, "\x1b") {
		t.Errorf("stored text is raw in:\n%s", page)
	}
	shown := html.UnescapeString(page)
	for _, text := range append([]string{hostile, "* DONE x", "#+end_src", ":END:", ",* x", "a **b**"}, oddNames...) {
		if text = strings.ReplaceAll(text, "\x1b", `\x1b`); !strings.Contains(shown, text) {
			t.Errorf("%s does not show", text)
		}
	}
}

func TestHostileTextStaysText(t *testing.T) {
	repo := hostileReview(t)
	t.Run("html", func(t *testing.T) {
		page := repo.Git("ws", "export", "--format", "html")
		checkInert(t, page, htmlElements)

		style := regexp.MustCompile(`(?s)<style>(.*)</style>`).FindStringSubmatch(page)[1]
		digest := sha256.Sum256([]byte(style))
		policy := "default-src 'none'; img-src data:; style-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:])
		if !strings.Contains(html.UnescapeString(page), policy) {
			t.Error("the policy does not allow the page's style")
		}
		stored := `src="data:image/png;base64,` + base64.StdEncoding.EncodeToString([]byte(pngHeader+"stored"))
		if !strings.Contains(page, stored) || strings.Count(page, "<img") != 1 || !strings.Contains(page, "private.png") {
			t.Errorf("want the stored picture, and only the name of the private one:\n%s", strings.Replace(page, style, "", 1))
		}
	})
	t.Run("markdown", func(t *testing.T) {
		page := forge(t, repo.Git("ws", "export"))
		checkInert(t, page, markdownElements)
		if prose := regexp.MustCompile(`(?s)<pre>.*?</pre>`).ReplaceAllString(page, ""); strings.Contains(prose, "@ada") {
			t.Errorf("there is a mention in:\n%s", prose)
		}
	})
}

func openReview(t *testing.T, git *gittest.Repo) *workspace.Workspace {
	t.Helper()
	repo, err := workspace.Open(git.Dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := repo.Close(); err != nil {
			t.Error(err)
		}
	})
	ws, err := repo.Select("review")
	if err != nil {
		t.Fatal(err)
	}
	return ws
}

func TestAProposalShowsItsDiffAndTheDecision(t *testing.T) {
	git := hostileReview(t)
	ws := openReview(t, git)
	reply, err := writers.Named(ws, "claude").Propose(writers.Draft{Label: "Tidy up?", Note: []string{"why :: it is untidy"}}, proposal.Change{
		Actions: []proposal.Action{
			{Kind: proposal.Create, File: "AGENTS.md", Text: "```\n</code></pre><script>proposed</script> \x1b[2J\n"},
			{Kind: proposal.Move, File: "a [1].md", To: "<b>.md"},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	git.Git("ws", "apply", string(reply.ID), "--only", "<b>.md", "-m", "no <i>new</i> rules")
	exportsShow(t, git, "proposal applied")

	// A later proposal, even one that is carried over a rewording, hides no earlier one and shows once.
	writer, again := writers.Named(ws, "claude"), writers.Draft{ID: reply.ID, Label: "Tidy more?", Note: []string{"why :: it is untidy"}}
	_, listErr := writer.List()
	_, proposeErr := writer.Propose(again, proposal.Change{Actions: []proposal.Action{{Kind: proposal.Create, File: "more.txt", Text: "the second change\n"}}})
	again.Label = "Tidy even more?"
	_, askErr := writer.Ask(again, "")
	if err := errors.Join(listErr, proposeErr, askErr); err != nil {
		t.Fatal(err)
	}
	exportsShow(t, git, "the second change")
}

// exportsShow checks for the first proposal and its outcome, and that a text shows once.
func exportsShow(t *testing.T, git *gittest.Repo, once string) {
	t.Helper()
	for _, format := range []struct{ page, elements string }{
		{git.Git("ws", "export", "--format", "html"), htmlElements},
		{forge(t, git.Git("ws", "export")), markdownElements},
	} {
		checkInert(t, format.page, format.elements)
		text := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(format.page, ""))
		if count := strings.Count(text, once); count != 1 {
			t.Errorf("%s shows %d times in:\n%s", once, count, text)
		}
		for _, want := range []string{
			`</code></pre><script>proposed</script> \x1b[2J`, "a [1].md → <b>.md", reviewcode.InstructsAgents,
			"applied <b>.md", "rejected AGENTS.md", "no <i>new</i> rules",
		} {
			if !strings.Contains(text, want) {
				t.Errorf("%s does not show in:\n%s", want, text)
			}
		}
	}
}

func TestUncommittedLinesOfAProposalAndOfAnAnswerAreLeftOut(t *testing.T) {
	git := gittest.New(t)
	git.Write("a.txt", "public\n")
	git.Commit("Start")
	git.Write("a.txt", "public\nKEY=swordfish\n")
	git.Git("ws", "new", "review")
	ws := openReview(t, git)
	reply, err := writers.Named(ws, "claude").Propose(writers.Draft{Label: "Quote it?", Note: []string{"why :: it is bare"}},
		proposal.Change{Patch: "--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n public\n-KEY=swordfish\n+KEY='swordfish'\n"})
	if err == nil {
		_, err = action.Do(ws, review.Answer{ID: reply.ID, Text: "Why", On: review.Quote{Text: "KEY=swordfish", File: "a.txt"}}, writers.InTurn)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"html", "md"} {
		if page := git.Git("ws", "export", "--format", format); strings.Contains(page, "swordfish") || !strings.Contains(page, "public") {
			t.Errorf("the export is:\n%s", page)
		}
		if page := git.Git("ws", "export", "--format", format, "--yes"); strings.Count(page, "swordfish") != 3 {
			t.Errorf("with --yes, the export is:\n%s", page)
		}
	}
}
