package proposal

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// gitHeaderLines start the lines that say what happens to a file, and count only right under "diff --git".
var gitHeaderLines = []string{
	"--- ", "+++ ", "old mode ", "new mode ", "deleted file mode ", "new file mode ", "copy from ", "copy to ", "rename from ", "rename to ",
	"rename old ", "rename new ", "similarity index ", "dissimilarity index ", "index ",
}

// otherChanges start the lines by which other kinds of diff tell of a change.
var otherChanges = []string{"+", "@@", `\`, "*** ", "Binary files ", "Only in ", "GIT binary patch", "diff --cc ", "diff --combined ", "Submodule "}

// prefixedHeader allows for diff.mnemonicPrefix, which puts other letters in place of a and b.
var prefixedHeader = regexp.MustCompile(`^diff --git "?\w/.* "?\w/`)

func startsWithAny(line string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}

// patchReader goes through the text of a patch beside what gitdiff made of it. Like git, gitdiff
// passes over any line that it does not expect, which would drop a part of the change in silence.
type patchReader struct {
	rest   string
	number int // of the line that was taken last
	// isMail is true of git format-patch's output, which ends in a signature.
	isMail bool
	// bare and prefixed say whether names have come without a/ and b/, and with.
	bare, prefixed bool
}

// accountForLines refuses a patch with a line that looks like part of a change and is in none of its
// files. It also takes a/ and b/ off the names, which gitdiff does only under a "diff --git" line.
func accountForLines(text string, files []*gitdiff.File) error {
	r := &patchReader{rest: text, isMail: strings.HasPrefix(text, "From ")}
	if last := text[strings.LastIndexByte(text, '\n')+1:]; last != "" && last[0] != '\\' {
		return faultf("The patch is malformed: its last line has no newline, so it may be cut off. End it with one.")
	}
	for i, file := range files {
		if err := r.skipProse(i > 0); err != nil {
			return err
		}
		if err := r.header(file); err != nil {
			return err
		}
		for _, hunk := range file.TextFragments {
			if err := r.hunk(hunk); err != nil {
				return err
			}
		}
	}
	if err := r.skipProse(true); err != nil || r.rest == "" {
		return err
	}
	return r.leftOver(r.take())
}

func (r *patchReader) take() (line string) {
	line, r.rest, _ = strings.Cut(r.rest, "\n")
	r.number++
	return line
}

func (r *patchReader) at(prefixes ...string) bool { return startsWithAny(r.rest, prefixes...) }

func (r *patchReader) atHeader() bool {
	ahead := *r
	return r.at("diff --git ") || strings.HasPrefix(ahead.take(), "--- ") && strings.HasPrefix(ahead.take(), "+++ ") && ahead.at("@@ -")
}

func (r *patchReader) leftOver(line string) error {
	return faultf("Lines are left over: line %d of the patch, %.100q, is in no hunk. Check the counts in the @@ line above it.", r.number, line)
}

// skipProse goes to the next file. A commit message above the first one can have lists and indented lines.
func (r *patchReader) skipProse(afterFile bool) error {
	for r.rest != "" && !r.atHeader() {
		switch line := r.take(); {
		case r.isMail && line == "-- ", strings.HasPrefix(line, "index "):
		case startsWithAny(line, otherChanges...), startsWithAny(line, gitHeaderLines...), afterFile && startsWithAny(line, "-", " "):
			return r.leftOver(line)
		}
	}
	return nil
}

func (r *patchReader) header(file *gitdiff.File) error {
	first := r.take()
	if !strings.HasPrefix(first, "diff --git ") {
		return r.plainHeader(file, first, r.take())
	}
	r.prefixed, r.bare = true, r.bare || !prefixedHeader.MatchString(first)
	seen := map[string]bool{}
	for r.at(gitHeaderLines...) {
		line := r.take()
		kind := gitHeaderLines[slices.IndexFunc(gitHeaderLines, func(prefix string) bool { return strings.HasPrefix(line, prefix) })]
		if seen[kind] || seen["+++ "] {
			return faultf("The patch is malformed: line %d, %.100q, is out of place.", r.number, line)
		}
		seen[kind] = true
		r.bare = r.bare || startsWithAny(line, "--- ", "+++ ") && !strings.Contains(line, "/")
	}
	hasHunks, changesName := len(file.TextFragments) > 0, !file.IsNew && !file.IsDelete && file.OldName != file.NewName
	switch {
	case r.bare:
		return r.mixedNames()
	case seen["--- "] != hasHunks, seen["+++ "] != hasHunks, seen["old mode "] != seen["new mode "], seen["rename from "] != seen["rename to "],
		changesName != file.IsRename, file.IsNew && file.IsDelete, seen["old mode "] && (file.IsNew || file.IsDelete),
		file.OldName == devNull, file.NewName == devNull:
		return faultf("The patch is malformed: the lines under %.100q are incomplete, or contradict each other.", first)
	case !hasHunks && !file.IsNew && !file.IsDelete && !file.IsRename && (file.NewMode == 0 || file.NewMode == file.OldMode):
		return faultf("The patch is malformed: no change follows %.100q.", first)
	}
	return nil
}

const devNull = "/dev/null"

// plainHeader takes only the names that git apply reads as they are meant. It would take dir/ off dir/file.
func (r *patchReader) plainHeader(file *gitdiff.File, oldLine, newLine string) error {
	nameIn := func(line, prefix string) (name string, prefixed bool) {
		name, _, _ = strings.Cut(line[min(len(line), len("--- ")):], "\t")
		return strings.CutPrefix(strings.Trim(name, `"`), prefix)
	}
	oldName, oldPrefixed := nameIn(oldLine, "a/")
	newName, newPrefixed := nameIn(newLine, "b/")
	if oldName == devNull {
		oldName, oldPrefixed = newName, newPrefixed
	} else if newName == devNull {
		newName, newPrefixed = oldName, oldPrefixed
	}
	if oldName != newName || oldPrefixed != newPrefixed || !oldPrefixed && strings.Contains(oldName, "/") {
		return faultf(`Lines %d and %d of the patch must name one file, as "--- a/PATH" and "+++ b/PATH". To rename it, use a move action.`, r.number-1, r.number)
	}
	r.prefixed, r.bare = r.prefixed || oldPrefixed, r.bare || !oldPrefixed
	if r.prefixed && r.bare {
		return r.mixedNames()
	}
	if oldPrefixed {
		_, file.OldName, _ = strings.Cut(file.OldName, "/")
		_, file.NewName, _ = strings.Cut(file.NewName, "/")
	}
	return nil
}

func (r *patchReader) mixedNames() error {
	return faultf("Start every name in the patch with a/ or b/, as git diff does (see line %d).", r.number)
}

// shortestMarker is the least that git takes for "\ No newline at end of file", which it has in many languages.
const shortestMarker = 13

func (r *patchReader) hunk(hunk *gitdiff.TextFragment) error {
	r.take()
	for _, line := range hunk.Lines {
		if r.at(`\`) {
			return r.leftOver(r.take())
		}
		r.take()
		if r.at(`\`) {
			if marker := r.take(); len(marker) < shortestMarker || line.Line == "" || strings.HasSuffix(line.Line, "\n") {
				return r.leftOver(marker)
			}
		}
	}
	return nil
}

// hasContext reports whether any hunk shows an unchanged line. If none does, the patch is one of git diff -U0.
func hasContext(files []*gitdiff.File) bool {
	return slices.ContainsFunc(files, func(file *gitdiff.File) bool {
		return slices.ContainsFunc(file.TextFragments, func(hunk *gitdiff.TextFragment) bool { return hunk.OldLines > hunk.LinesDeleted })
	})
}

// Name is what a file of a patch goes by: the name that it gets or, if it is deleted, the one that it had.
func Name(file *gitdiff.File) string { return cmp.Or(file.NewName, file.OldName) }

// names are all those that some files of a patch have, before and after.
func names(files []*gitdiff.File) (all []string) {
	for _, file := range files {
		all = append(all, cmp.Or(file.OldName, file.NewName), Name(file))
	}
	return all
}
