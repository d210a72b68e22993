package place

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
)

// history is what a trial follows places through.
type history struct {
	source  *gittest.Repo
	commits []string
	// starts and end count commits from 1.
	starts []int
	end    int
	// floor is the percentage of places that must lead to the right line, whichever way they are followed.
	// exact is the percentage that must have the right status too, in a clone that has their commit.
	floor, exact int
	// misblamed says where "PATH:LINE" with its first ten characters is now, for lines that git blame loses or mistakes. They are model-labelled.
	misblamed map[string]review.Position
}

// The rules for finding a line were fitted to this history, to the next five, to releases of Gin, Viper and Zerolog, and to generated ones.
func TestTrialFollowThroughEarlyCommits(t *testing.T) {
	t.Parallel()
	h := ownHistory(t, 110, 50, 30)
	h.misblamed = map[string]review.Position{"review/workspace/wait.go:50 return err": {Path: "review/workspace/wait.go", Line: 81}}
	h.follow(t)
}

func TestTrialFollowThroughReleasesOfCobra(t *testing.T) {
	t.Parallel()
	source, trees := releases(t, "github.com/spf13/cobra", "v1.1.3", "v1.2.1", "v1.3.0", "v1.4.0", "v1.5.0", "v1.6.1", "v1.7.0", "v1.8.1")
	commits := []string{source.Git("commit-tree", "-m", "release", trees[0])}
	for i, tree := range trees[1:] {
		commits = append(commits, source.Git("commit-tree", "-m", "release", "-p", commits[i], tree))
	}
	history{source: source, commits: commits, starts: []int{3, 1}, end: 8, floor: 85, exact: 98}.follow(t)
}

func TestTrialFollowThroughReleasesOfBubbleTea(t *testing.T) {
	t.Parallel()
	h := threeReleases(t, "github.com/charmbracelet/bubbletea", "v0.19.3", "v0.22.1", "v1.1.0")
	h.exact = 97
	h.misblamed = map[string]review.Position{
		"tea.go:502 continue":           {Path: "tea.go", Line: 409},
		"tea.go:497 return mod":         {Path: "tea.go", Line: 354},
		"cancelreader.go:54 // cancelM": {Path: "inputreader_windows.go", Line: 96},
		"tea.go:121 func Batch":         {Path: "commands.go", Line: 15},
		"tea.go:614 func (p *P":         {Path: "screen.go", Line: 182},
		"tea.go:655 func (p *P":         {Path: "screen.go", Line: 219},
		`mouse_test.go:259 name: "ctr`:  {Path: "mouse_test.go", Line: 495},
		// This is open to doubt: one test case has kept the input, and git blame picks another that has the name.
		"mouse_test.go:241 expected: ": {Path: "mouse_test.go", Line: 473},
	}
	h.follow(t)
}

func TestTrialFollowThroughReleasesOfZap(t *testing.T) {
	t.Parallel()
	threeReleases(t, "go.uber.org/zap", "v1.22.0", "v1.24.0", "v1.28.0").follow(t)
}

func TestTrialFollowThroughReleasesOfResty(t *testing.T) {
	t.Parallel()
	threeReleases(t, "github.com/go-resty/resty/v2", "v2.13.1", "v2.15.3", "v2.17.2").follow(t)
}

func TestTrialFollowThroughReleasesOfLogrus(t *testing.T) {
	t.Parallel()
	h := threeReleases(t, "github.com/sirupsen/logrus", "v1.9.0", "v1.9.3", "v1.10.2")
	h.exact, h.misblamed = 97, map[string]review.Position{"text_formatter.go:320 if b.Len()": {Path: "text_formatter.go", Line: 311}}
	h.follow(t)
}

// These four are held back: no rule has been fitted to them. One that is needs another here in its stead.
func TestTrialFollowThroughReleasesOfMySQL(t *testing.T) {
	t.Parallel()
	h := threeReleases(t, "github.com/go-sql-driver/mysql", "v1.9.0", "v1.9.3", "v1.11.0")
	h.exact, h.misblamed = 98, map[string]review.Position{
		"auth.go:249 return nil":    {Path: "auth_ed25519.go", Line: 47},
		"packets.go:366 if cerr :=": {Path: "connector.go", Line: 175},
		"packets.go:372 if cerr :=": {Path: "connector.go", Line: 175},
	}
	h.follow(t)
}

func TestTrialFollowThroughReleasesOfJWT(t *testing.T) {
	t.Parallel()
	h := threeReleases(t, "github.com/golang-jwt/jwt/v5", "v5.0.0", "v5.2.0", "v5.3.1")
	h.misblamed = map[string]review.Position{
		"parser_option.go:70 return fun": {Path: "parser_option.go", Line: 84},
		"parser_option.go:73 // NOTE: W": {Path: "parser_option.go", Line: 79},
		"parser_option.go:79 p.validato": {Path: "parser_option.go", Line: 85},
	}
	h.follow(t)
}

func TestTrialFollowThroughReleasesOfAfero(t *testing.T) {
	t.Parallel()
	h := threeReleases(t, "github.com/spf13/afero", "v1.9.3", "v1.11.0", "v1.15.0")
	h.exact = 98
	h.follow(t)
}

func TestTrialFollowThroughReleasesOfFsnotify(t *testing.T) {
	t.Parallel()
	h := threeReleases(t, "github.com/fsnotify/fsnotify", "v1.6.0", "v1.8.0", "v1.10.1")
	h.exact = 94
	h.follow(t)
}

// threeReleases leads from each of two releases straight to a third. Through those between, git blame loses many lines that are there at both ends.
func threeReleases(t *testing.T, module, early, middle, late string) history {
	t.Helper()
	source, trees := releases(t, module, early, middle, late)
	first, second := source.Git("commit-tree", "-m", "first", trees[0]), source.Git("commit-tree", "-m", "second", trees[1])
	last := source.Git("commit-tree", "-m", "last", "-p", first, "-p", second, trees[2])
	return history{source: source, commits: []string{first, second, last}, starts: []int{2, 1}, end: 3, floor: 90, exact: 99}
}

// releases stores a tree for each version of a Go module.
func releases(t *testing.T, module string, versions ...string) (source *gittest.Repo, trees []string) {
	t.Helper()
	if gittest.Size(0, 1) == 0 {
		t.Skip("this trial downloads modules, so it runs only in make stress")
	}
	source = gittest.New(t)
	for _, version := range versions {
		download := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", module+"@"+version)
		download.Dir = source.Dir
		out, err := download.Output()
		if err != nil {
			t.Skipf("%s@%s cannot be downloaded: %v\n%s", module, version, err, out)
		}
		var downloaded struct{ Dir string }
		must(t, json.Unmarshal(out, &downloaded))
		source.Git("--work-tree", downloaded.Dir, "add", "--all")
		trees = append(trees, source.Git("write-tree"))
	}
	return source, trees
}

func ownHistory(t *testing.T, end int, starts ...int) history {
	t.Helper()
	top, err := filepath.Abs("../..")
	must(t, err)
	source := gittest.At(t, top)
	listed, err := source.Try("--git-dir=.git", "rev-list", "--reverse", "--first-parent", "HEAD")
	commits := strings.Fields(listed)
	if err != nil || len(commits) < end || source.Git("rev-parse", "--is-shallow-repository") == "true" {
		t.Skipf("this trial needs a clone with the project's first %d commits", end)
	}
	return history{source: source, commits: commits, starts: starts, end: end, floor: 99, exact: 98}
}
