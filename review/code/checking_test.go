package code_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/viewed"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// lineSet is a project in which every line is unique, names its file, and has its place by sorting.
// What a merge or a diff must give is then a matter of sets, and owes nothing to the code under test.
type lineSet map[string]bool

func (s lineSet) minus(other lineSet) lineSet {
	rest := maps.Clone(s)
	maps.DeleteFunc(rest, func(line string, _ bool) bool { return other[line] })
	return rest
}

func (s lineSet) plus(other lineSet) lineSet {
	all := maps.Clone(s)
	maps.Copy(all, other)
	return all
}

// across is the set after the change from one other set to another.
func (s lineSet) across(from, to lineSet) lineSet {
	return s.minus(from.minus(to)).plus(to.minus(from))
}

func (s lineSet) in(file string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(line string) bool { return !strings.HasPrefix(line, file) })
}

// changeSet is the lines that were added and removed.
type changeSet struct{ added, removed lineSet }

func changesIn(files []view.DiffFile) changeSet {
	changes := changeSet{lineSet{}, lineSet{}}
	for _, file := range files {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				switch line.Mark {
				case view.Added:
					changes.added[line.Text] = true
				case view.Removed:
					changes.removed[line.Text] = true
				default:
				}
			}
		}
	}
	return changes
}

var trialFiles = []string{"a", "b", "c"}

// checkingTrial is a branch that is edited, committed and rebased while a user views it and a writer holds questions.
type checkingTrial struct {
	*testing.T
	random        *rand.Rand
	git, upstream *gittest.Repo
	ws            *workspace.Workspace
	serial        int
	// main is upstream's lines, base those where the branch left it, and tree those of the working tree.
	main, base, tree lineSet
	// seenBase and seenTree are what was on screen when each file was marked.
	seenBase, seenTree map[string]lineSet
	questions          []review.ID
	held               review.ID
	done               map[review.ID]changeSet
}

func TestTrialOfCheckingTheWork(t *testing.T) {
	for seed := range gittest.Size(2, 20) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := newCheckingTrial(t, uint64(seed))
			steps := []func(){c.edit, c.edit, c.edit, c.commit, c.amend, c.catchUp, c.catchUp, c.view, c.hold, c.hold}
			for step := range gittest.Size(40, 60) {
				if steps[c.random.IntN(len(steps))](); step%4 == 3 {
					c.checkViewed()
					c.checkWork()
				}
			}
		})
	}
}

func newCheckingTrial(t *testing.T, seed uint64) *checkingTrial {
	t.Helper()
	c := &checkingTrial{
		T: t, random: rand.New(rand.NewPCG(seed, 0)), upstream: gittest.New(t), main: lineSet{},
		seenBase: map[string]lineSet{}, seenTree: map[string]lineSet{}, done: map[review.ID]changeSet{},
	}
	for range 16 {
		c.main[c.newLine(trialFiles[:2])] = true
	}
	c.write(c.upstream, c.main)
	c.upstream.Commit("Start")
	c.git, c.base, c.tree = c.upstream.Worktree("login"), c.main, c.main.plus(lineSet{c.newLine(trialFiles[2:]): true})
	c.write(c.git, c.tree) // A file that only a merge added would stop a later rebase.
	c.git.Commit("Begin the branch")
	c.ws = open(t, c.git)
	for range 3 {
		id := must(action.Execute(c.ws, action.Request{Name: action.Raise, Text: "Work"})).ID
		c.questions, c.done[id] = append(c.questions, id), changeSet{lineSet{}, lineSet{}}
	}
	return c
}

func (c *checkingTrial) newLine(files []string) string {
	c.serial++
	return fmt.Sprintf("%s %04d %d", files[c.random.IntN(len(files))], c.random.IntN(10_000), c.serial)
}

func (c *checkingTrial) write(git *gittest.Repo, lines lineSet) {
	for _, file := range trialFiles {
		if text := strings.Join(lines.in(file), "\n"); text == "" {
			git.Remove(file)
		} else {
			git.Write(file, text+"\n")
		}
	}
}

// edited adds a line or two to some files, and may remove one. The first line of a file stays.
func (c *checkingTrial) edited(lines lineSet, files []string) lineSet {
	lines = lines.plus(lineSet{c.newLine(files): true, c.newLine(files): true})
	if old := lines.in(files[c.random.IntN(len(files))]); len(old) > 1 && c.random.IntN(3) > 0 {
		delete(lines, old[1+c.random.IntN(len(old)-1)])
	}
	return lines
}

func (c *checkingTrial) edit() {
	next := c.edited(c.tree, trialFiles)
	if done, isHeld := c.done[c.held]; isHeld {
		c.done[c.held] = changeSet{done.added.plus(next.minus(c.tree)), done.removed.plus(c.tree.minus(next))}
	}
	c.tree = next
	c.write(c.git, c.tree)
}

func (c *checkingTrial) commit() {
	c.serial++
	c.git.Commit(fmt.Sprint("Step ", c.serial))
}

func (c *checkingTrial) amend() {
	c.git.Git("add", "--all")
	c.git.Git("commit", "--quiet", "--amend", "--allow-empty", "--no-edit")
	if c.random.IntN(3) == 0 {
		c.git.Git("reflog", "expire", "--expire=now", "--all")
		c.git.Git("gc", "--quiet", "--prune=now")
	}
}

// catchUp has upstream move on, and rebases on that or merges it. Conflicts are resolved to keep both sides' changes.
func (c *checkingTrial) catchUp() {
	c.main = c.edited(c.main, trialFiles[:2])
	c.write(c.upstream, c.main)
	c.upstream.Commit("Upstream")
	c.commit()
	if c.random.IntN(3) == 0 {
		c.git.Git("merge", "--quiet", "--no-edit", "--strategy-option=ours", "main")
	} else {
		c.git.Git("rebase", "--quiet", "--empty=keep", "--strategy-option=theirs", "main")
	}
	c.base, c.tree = c.main, c.tree.across(c.base, c.main)
	if c.write(c.git, c.tree); c.random.IntN(2) == 0 {
		c.amend()
	}
}

func (c *checkingTrial) change() (review.Change, []code.ChangedFile) {
	change := must(code.ReviewIn(c.ws.Repo(), must(c.ws.Read()))).Change
	return change, must(code.ListFiles(c.ws.Repo(), change))
}

func (c *checkingTrial) view() {
	change, files := c.change()
	for _, file := range files {
		if c.random.IntN(4) > 0 {
			must(action.Execute(c.ws, action.Request{Name: action.Viewed, Files: code.AsDrawn(change, file)}))
			c.seenBase[file.Path], c.seenTree[file.Path] = c.base, c.tree
		}
	}
}

// hold takes a question up, or ends the hold by the writer's act or the user's.
func (c *checkingTrial) hold() {
	writer, id := writers.Named(c.ws, "claude"), c.held
	switch c.held = ""; {
	case id == "":
		c.held = c.questions[c.random.IntN(len(c.questions))]
		must(writer.Step(c.held, "work", ""))
		c.edit()
	case c.random.IntN(2) == 0:
		must(writer.Step(id, "put-down", ""))
	default:
		must(action.Execute(c.ws, action.Request{Name: action.Later, ID: id, Seen: action.Unseen()}))
		must(action.Execute(c.ws, action.Request{Name: action.Later, ID: id, Seen: action.Unseen(), Undo: true}))
	}
}

func (c *checkingTrial) checkViewed() {
	change, files := c.change()
	states, shown := must(code.ViewedStates(c.ws, change, files)), changesIn(parsed(must(code.PatchOfNew(c.ws, change, files))))
	for i, file := range files {
		known, state := c.base, viewed.No
		if seen, isMarked := c.seenTree[file.Path]; isMarked {
			if known, state = seen.across(c.seenBase[file.Path], c.base), viewed.Changed; slices.Equal(known.in(file.Path), c.tree.in(file.Path)) {
				state = viewed.Yes
			}
		}
		want := fmt.Sprintf("%s +%q -%q", state, c.tree.minus(known).in(file.Path), known.minus(c.tree).in(file.Path))
		if got := fmt.Sprintf("%s +%q -%q", states[i], shown.added.in(file.Path), shown.removed.in(file.Path)); got != want {
			c.Fatalf("what is new in %s is\n%s, want\n%s", file.Path, got, want)
		}
	}
}

func (c *checkingTrial) checkWork() {
	snapshot := must(c.ws.Read())
	for _, id := range c.questions {
		work := must(code.WorkOn(c.ws, must(snapshot.Find(id))))
		shown, done := changesIn(must(work.Diff())), c.done[id]
		if work.Mixed || work.Unknown {
			c.Fatalf("%s says %q", id, work.Notes)
		}
		if others := shown.added.minus(done.added).plus(shown.removed.minus(done.removed)); len(others) > 0 {
			c.Fatalf("%s is given the work of others: %q", id, others.in(""))
		}
		// What it added and others have removed, and what upstream has removed as well, need not show.
		stillAdded, stillRemoved := done.added.minus(done.added.minus(c.tree)), done.removed.minus(done.removed.minus(c.base))
		if hidden := stillAdded.minus(shown.added).plus(stillRemoved.minus(shown.removed)); len(hidden) > 0 {
			c.Fatalf("%s lacks its work on %q", id, hidden.in(""))
		}
	}
}

// parsed returns the files of a patch, in the order of their paths.
func parsed(patch []byte) []view.DiffFile {
	files, _, err := gitdiff.Parse(bytes.NewReader(patch))
	diff := view.Diff(must(files, err))
	slices.SortStableFunc(diff, func(a, b view.DiffFile) int { return strings.Compare(a.Path, b.Path) })
	return diff
}
