package proposal_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review/proposal"
)

func isFault(err error) bool {
	_, is := errors.AsType[*proposal.FaultError](err)
	return is
}

func TestADiffIsPlayedAsWrittenOrRefused(t *testing.T) {
	const header, three = "--- a/f\n+++ b/f\n", "one\ntwo\nthree\n"
	for _, test := range []struct{ before, patch, after, refusal string }{
		{before: three, patch: header + "@@ -2,0 +3 @@\n+NEW\n", after: "one\ntwo\nNEW\nthree\n"},
		{before: three, patch: header + "@@ -0,0 +1 @@\n+NEW\n@@ -2 +2,0 @@\n-two\n", after: "NEW\none\nthree\n"},
		{before: "\ufeff" + three, patch: header + "@@ -1,2 +1,2 @@\n-one\n+1\n two\n", after: "\ufeff1\ntwo\nthree\n"},
		{before: "\ufeff" + three, patch: header + "@@ -1,2 +1,2 @@\n-\ufeffone\n+one\n two\n", after: three},
		{before: "\ufeff" + three, patch: header + "@@ -0,0 +1 @@\n+NEW\n", after: "\ufeffNEW\n" + three},
		{before: three, patch: "From 0\nSubject: x\n\n- why\n---\n f | 1 -\n\n" + header + "@@ -2,2 +2 @@\n two\n-three\n-- \n2.39\n", after: "one\ntwo\n"},
		{before: "", patch: header + "@@ -0,0 +1,2 @@\n+a\n+b\n+c\n+d\n", refusal: `left over: line 6 of the patch, "+c"`},
		{before: three, patch: header + "@@ -1 +1 @@\n-one\n+1", refusal: "no newline"},
		{before: three, patch: header + "@@ -1 +1 @@\n-one\n+1\n\\ No newline at end of file\n", refusal: "join two lines"},
		{before: "one", patch: header + "@@ -1,0 +2 @@\n+two\n", refusal: "join two lines"},
		{before: three, patch: header + "@@ -2,0 +2 @@\n+NEW\n", refusal: "it starts at +3"},
		{before: three, patch: header + "@@ -9,0 +10 @@\n+NEW\n", refusal: "only 3 lines"},
		{before: three, patch: header + "@@ -1,2 +1,2 @@\n one\n-two\n+2\n", refusal: "an unchanged line on each side"},
		{before: three, patch: "--- a/g\n+++ b/g\n@@\n-a\n+b\n" + header + "@@ -1 +1 @@\n-one\n+1\n", refusal: "left over"},
		{before: three, patch: "old mode 100644\nnew mode 100755\n" + header + "@@ -1 +1 @@\n-one\n+1\n", refusal: "left over"},
		{before: three, patch: header + "@@ -1 +1 @@\n-one\n+1\nBinary files a/g and b/g differ\n", refusal: "left over"},
		{before: three, patch: "--- a/g\n+++ b/f\n@@ -1 +1 @@\n-one\n+1\n", refusal: "must name one file"},
		{before: three, patch: "--- d/f\n+++ d/f\n@@ -1 +1 @@\n-one\n+1\n", refusal: "a/PATH"},
		{before: "a\xf1o\nb\n", patch: header + "@@ -2 +2 @@\n-b\n+año\n", refusal: "declares no encoding"},
	} {
		s := newSite(t, map[string]string{"f": test.before})
		patch, err := s.tree.FromDiff(test.patch)
		if test.refusal != "" {
			if !isFault(err) || !strings.Contains(err.Error(), test.refusal) {
				t.Errorf("%q gave %v, want a fault with %q", test.patch, err, test.refusal)
			}
			continue
		}
		check(t, err)
		if check(t, s.apply(patch)); s.Read("f") != test.after {
			t.Errorf("%q made %q, want %q", test.patch, s.Read("f"), test.after)
		}
	}
}

// agreesWithGit proposes and applies a diff, unless it is refused, and compares the files with those of git apply.
func (s site) agreesWithGit(t *testing.T, diff string) (refusal error) {
	t.Helper()
	before := s.contents(t)
	patch, err := s.tree.FromDiff(diff)
	if isFault(err) {
		return err
	}
	check(t, err)
	check(t, s.apply(patch))
	ours := s.contents(t)
	_, err = proposal.Revert(s.journal, s.record)
	check(t, err)
	same(t, "after revert", s.contents(t), before)
	for _, text := range []string{diff, string(patch)} {
		args := []string{"apply", "--whitespace=nowarn", ".git/patch"}
		if !showsContext(t, text) {
			args = append(args, "--unidiff-zero")
		}
		s.Write(".git/patch", text)
		if _, err := s.Try(args...); err != nil {
			t.Fatalf("git refuses what was taken (%v):\n%s\nof %v", err, text, before)
		}
		same(t, fmt.Sprintf("ours and git's of\n%s\non %v", text, before), ours, s.contents(t))
		s.restore(t, before)
	}
	return nil
}

func showsContext(t *testing.T, text string) bool {
	files, err := proposal.Patch(text).Files()
	check(t, err)
	for _, file := range files {
		for _, hunk := range file.TextFragments {
			if hunk.LeadingContext+hunk.TrailingContext > 0 {
				return true
			}
		}
	}
	return false
}

// restore makes the files what [site.contents] once found.
func (s site) restore(t *testing.T, contents map[string]string) {
	for name := range s.contents(t) {
		s.Remove(name)
	}
	for name, described := range contents {
		mode, quoted, _ := strings.Cut(described, " ")
		text, err := strconv.Unquote(quoted)
		check(t, err)
		if s.Write(name, text); strings.Contains(mode, "x") {
			check(t, os.Chmod(s.Path(name), 0o755))
		} else {
			check(t, os.Chmod(s.Path(name), 0o644))
		}
	}
}

// patchMaker makes files, and has git write the patch of a random change to them.
type patchMaker struct {
	*rand.Rand
	site
	t *testing.T
}

func pick[T any](m patchMaker, from ...T) T { return from[m.IntN(len(from))] }

func (m patchMaker) lines(most int, end string) (lines []string) {
	for range m.IntN(most + 1) {
		lines = append(lines, pick(m, "a", "a", "b", "c", "", "é", "-- x", "++ y", "@@ -1 +1 @@", " d", `\ e`)+end)
	}
	return lines
}

func (m patchMaker) write(name string, lines []string) {
	text := strings.Join(lines, "")
	if m.IntN(6) == 0 && text != "" {
		text = strings.TrimSuffix(text, "\n") + "end"
	}
	m.Write(name, text)
	check(m.t, os.Chmod(m.Path(name), pick[os.FileMode](m, 0o644, 0o644, 0o644, 0o644, 0o755)))
}

func (m patchMaker) change(name string) {
	lines := slices.Collect(strings.Lines(m.Read(name)))
	for range m.IntN(4) {
		at := m.IntN(len(lines) + 1)
		lines = slices.Replace(lines, at, min(at+m.IntN(3), len(lines)), m.lines(2, pick(m, "\n", "\n", "\r\n"))...)
	}
	m.write(name, lines)
}

func (m patchMaker) diff(from string, context int) (patch, to string) {
	m.Git("add", "--all")
	to = m.Git("write-tree")
	m.Git("diff-tree", "--patch", "--find-renames", "--unified="+strconv.Itoa(context), "--output=.git/made", from, to)
	return m.Read(".git/made"), to
}

// patch leaves the files as they were before it.
func (m patchMaker) patch() string {
	m.restore(m.t, nil)
	names := []string{"f", "d/g h", "é"}
	for _, name := range names {
		m.write(name, m.lines(pick(m, 0, 3, 25), pick(m, "\n", "\n", "\r\n")))
	}
	before, context := m.contents(m.t), m.IntN(6)
	m.Git("add", "--all")
	tree := m.Git("write-tree")
	for _, name := range names[1:] {
		switch m.IntN(8) {
		case 0:
			m.Remove(name)
		case 1:
			check(m.t, os.Rename(m.Path(name), m.Path(name+" moved")))
			m.change(name + " moved")
		case 2:
			m.write(name+" new", m.lines(3, "\n"))
		case 3, 4:
			m.change(name)
		}
	}
	m.change("f")
	patch, tree := m.diff(tree, context)
	if m.IntN(5) == 0 { // A second section for one file.
		m.change("f")
		second, _ := m.diff(tree, context)
		patch += second
	}
	m.restore(m.t, before)
	return patch
}

var (
	hunkNumber  = regexp.MustCompile(`\d+`)
	gitOnlyLine = regexp.MustCompile(`(?m)^(diff --git|index) .*\n`)
)

func (m patchMaker) damaged(patch string) string {
	lines := slices.Collect(strings.Lines(patch))
	if len(lines) == 0 {
		return patch
	}
	var hunks []int
	for i, line := range lines {
		if strings.HasPrefix(line, "@@ ") {
			hunks = append(hunks, i)
		}
	}
	at, hunk := m.IntN(len(lines)), m.IntN(max(len(hunks), 1))
	hunks = append(hunks, len(lines), len(lines), len(lines))
	switch m.IntN(11) {
	case 0:
		lines = slices.Delete(lines, at, at+1)
	case 1:
		lines = slices.Insert(lines, at, lines[at])
	case 2:
		lines = slices.Insert(lines, pick(m, at, hunks[hunk+1]), pick(m, "+stray\n", "-a\n", " a\n", "\n", "Some words.\n", "\\ No newline at end of file\n"))
	case 3, 4:
		at = min(hunks[hunk], len(lines)-1)
		shift := pick(m, -1, 1, 2)
		lines[at] = hunkNumber.ReplaceAllStringFunc(lines[at], func(digits string) string {
			number, _ := strconv.Atoi(digits) // A hash can have too many, and is then damaged otherwise.
			return strconv.Itoa(max(0, number+shift*m.IntN(2)))
		})
	case 5:
		return patch[:len(patch)-pick(m, 1, m.IntN(len(patch)))]
	case 6:
		lines = slices.Concat(lines[:hunks[hunk]], lines[hunks[hunk+1]:hunks[hunk+2]], lines[hunks[hunk]:hunks[hunk+1]], lines[hunks[hunk+2]:])
	case 7:
		lines = slices.Insert(lines, hunks[hunk], slices.Clone(lines[hunks[hunk]:hunks[hunk+1]])...)
	case 8:
		lines = slices.Delete(lines, hunks[hunk], hunks[hunk+1])
	case 9:
		return gitOnlyLine.ReplaceAllString(patch, pick(m, "", "Some words.\n"))
	default:
		return pick(m, strings.NewReplacer("\n", "\r\n"), strings.NewReplacer("\nrename ", "\ncopy "), strings.NewReplacer("\n \n", "\n\n"),
			strings.NewReplacer(" a/", " ", " b/", " ")).Replace(patch)
	}
	return strings.Join(lines, "")
}

func TestTrialAProposalWritesWhatGitApplyWrites(t *testing.T) {
	m := patchMaker{Rand: rand.New(rand.NewPCG(1, 0)), site: newSite(t, nil), t: t}
	patches, taken := gittest.Size(15, 500), 0
	const damages = 8
	for range patches {
		patch := m.patch()
		if err := m.agreesWithGit(t, patch); err != nil && patch != "" && !strings.Contains(err.Error(), "changes nothing") {
			t.Fatalf("git's own patch is refused (%v):\n%s", err, patch)
		}
		for range damages {
			if damaged := m.damaged(patch); damaged != patch && m.agreesWithGit(t, damaged) == nil {
				taken++
			}
		}
	}
	if taken == 0 {
		t.Error("no damaged patch was compared with git")
	}
	t.Logf("%d patches, each damaged in %d ways, of which %d were taken", patches, damages, taken)
}

func FuzzPatch(f *testing.F) {
	f.Add("diff --git a/f b/g\nrename from f\nrename to g\n--- a/f\n+++ b/g\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n")
	f.Add("words\n--- f\n+++ f\n@@ -1,0 +2 @@\n+c\n@@ -2 +3 @@\n-b\n+b\n\\ No newline at end of file\n")
	f.Add("--- f\n+++ f\n@@ -2 +2 @@\n-b\n+c\n\\ No newline")
	f.Add("diff --git a/f b/g\nrename from f\nrename to g/\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := proposal.Patch(text).Files(); isFault(err) {
			return // Most inputs end here, and need no repository.
		}
		s := newSite(t, map[string]string{"f": "a\nb\n"})
		check(t, os.Chmod(s.Path("f"), 0o644))
		if err := s.agreesWithGit(t, text); err != nil {
			t.Log(err)
		}
	})
}
