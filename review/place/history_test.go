package place

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
)

// fate is a line of an old commit, and what git blame says became of it.
type fate struct {
	Request
	text string
	// now has no path if the line was edited or deleted.
	now review.Position
}

// fates draws lines with a word in them from the files that differ between two commits.
func (h history) fates(p project, start, end string, count int) []fate {
	random := rand.New(rand.NewPCG(1, 1))
	paths := strings.Split(p.Git("diff", "--name-only", "--no-renames", "--diff-filter=MD", start, end, "--", "*.go", "*.md"), "\n")
	random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	var all []fate
	for _, path := range paths[:min(len(paths), count/20)] {
		var line fate
		var commit string
		for row := range strings.Lines(p.Git("blame", "--reverse", "-M", "-C", "--line-porcelain", start+".."+end, "--", path)) {
			row = trimLineEnd(row)
			if name, ok := strings.CutPrefix(row, "filename "); ok {
				if commit == end {
					line.now.Path = name
				}
			} else if text, ok := strings.CutPrefix(row, "\t"); ok {
				line.File, line.text = path, text
				if now, ok := h.misblamed[fmt.Sprintf("%s:%d %.10s", path, line.Line, strings.TrimSpace(text))]; ok {
					line.now = now
				}
				if strings.ContainsFunc(text, isWordy) {
					all = append(all, line)
				}
				line, commit = fate{}, ""
			} else if commit == "" {
				_, err := fmt.Sscan(row, &commit, &line.now.Line, &line.Line)
				must(p.tb, err)
			}
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(len(all), count)]
}

// score counts answers. An unsure one is changed or gone for a line that is
// intact; it is pointed if it gives the right line all the same.
type score struct{ right, pointed, lost, wrong int }

func (s *score) add(p project, lines []fate, pinned Pinned, origin string) {
	follower := p.Follower()
	for i, line := range lines {
		got, err := follower.Follow(pinned.Anchors[i].Place, review.Hash(origin))
		must(p.tb, err)
		sure := got.Status == review.Same || got.Status == review.Moved
		there := got.Status != review.Gone && got.Path == line.now.Path && got.Line == line.now.Line
		switch {
		case sure && there && splitLines([]byte(p.Read(got.Path)))[got.Line-1] == line.text, !sure && line.now.Path == "":
			s.right++
		case sure:
			s.wrong++
			p.tb.Errorf("%s:%d %q is said to be %+v; git blame says %+v", line.File, line.Line, line.text, got, line.now)
		case there:
			s.pointed++
		default:
			s.lost++
		}
	}
}

// follow scores places from each of a history's starts, in each way that a clone can come by its end.
func (h history) follow(t *testing.T) {
	source, commits := h.source, h.commits
	ways := []string{"later commits", "uncommitted edits", "an amend and a rebase", "a local copy", "the excerpt alone", "every file renamed", "the excerpt alone, every file renamed"}
	scores, end := make([]score, len(ways)), commits[h.end-1]
	for _, position := range h.starts[:gittest.Size(1, 2)] {
		start := commits[position-1]
		p := newProject(t)
		p.Write(".git/objects/info/alternates", source.Git("rev-parse", "--path-format=absolute", "--git-path", "objects")+"\n")
		p = open(t, p.Repo)
		lines := h.fates(p, start, end, gittest.Size(60, 500))
		requests := make([]Request, len(lines))
		for i, line := range lines {
			requests[i] = line.Request
		}

		empty := p.Commit("empty")
		p.Git("read-tree", "-u", "--reset", start)
		uncommitted := p.try("", requests...)
		origin := p.Commit("asked about")
		pinned := p.try("", requests...)
		p.Git("read-tree", "-u", "--reset", end)
		scores[0].add(p, lines, pinned, start)
		p.Git("reset", "-q")
		scores[1].add(p, lines, pinned, origin)
		p.Git("add", ".")
		p.Git("commit", "-q", "--amend", "-m", "amended")
		p.Git("rebase", "-q", p.Git("commit-tree", "-p", empty, "-m", "upstream", empty+"^{tree}"))
		scores[2].add(p, lines, pinned, origin)
		shallow := open(t, p.Clone("--depth=1"))
		scores[4].add(shallow, lines, pinned, origin)
		must(t, shallow.Keep(uncommitted))
		scores[3].add(shallow, lines, uncommitted, empty)

		must(t, os.Mkdir(p.Path("moved"), 0o700))
		p.Git(slices.Concat([]string{"mv"}, strings.Fields(p.Git("ls-tree", "--name-only", "HEAD")), []string{"moved"})...)
		p.Commit("rename")
		mix := map[review.Drift]int{}
		for i, line := range lines {
			switch {
			case line.now.Path == "":
				mix[review.Changed]++
				continue
			case line.now.Path == line.File && line.now.Line == line.Line:
				mix[review.Same]++
			case line.now.Path != line.File:
				mix["in another file"]++
			default:
				mix[review.Moved]++
			}
			lines[i].now.Path = "moved/" + line.now.Path
		}
		t.Logf("from commit %d, git blame finds %v", position, mix)
		scores[5].add(p, lines, pinned, origin)
		scores[6].add(open(t, p.Clone("--depth=1")), lines, pinned, origin)
	}
	for i, s := range scores {
		all := s.right + s.pointed + s.lost + s.wrong
		t.Logf("%s: of %d places, %d right, %d unsure at the right line, %d lost, %d confidently wrong", ways[i], all, s.right, s.pointed, s.lost, s.wrong)
		if all == 0 || 100*(s.right+s.pointed) < h.floor*all {
			t.Errorf("%s: fewer than %d%% of places lead to the right line", ways[i], h.floor)
		}
		if hasCommit := i < 3 || i == 5; hasCommit && 100*s.right < h.exact*all {
			t.Errorf("%s: fewer than %d%% of places are followed exactly", ways[i], h.exact)
		}
	}
}
