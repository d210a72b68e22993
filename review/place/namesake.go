package place

import (
	"path"
	"slices"
	"strings"

	"git-ws/review"
)

// withDirectory finds the file of the same name in the directory that the place's has become, as git does in a merge.
// Two other files must have gone the same way. Unless many have, a quarter of the wording must be left too.
func (t *trail) withDirectory(was original, blob review.Hash, added []change, since changes) (*current, error) {
	const many = 8
	isNew := make(map[string]bool, len(added))
	for _, file := range added {
		isNew[file.Path] = true
	}
	alongWith := func(from, to string) (count int) {
		for from != "." && to != "." && path.Base(from) == path.Base(to) {
			from, to = path.Dir(from), path.Dir(to)
		}
		for _, other := range since.files {
			if rest, under := strings.CutPrefix(other.Path, from+"/"); other.New == "" && (under || from == ".") && isNew[path.Join(to, rest)] {
				count++
			}
		}
		return count
	}
	best, most := "", 2
	for _, file := range added {
		if t.isNamesake(file.Path) {
			if count := alongWith(t.place.Path, file.Path); count > most {
				best, most = file.Path, count
			}
		}
	}
	// Directories that stand side by side often have files of the same names.
	isRival := func(file change) bool {
		return file.Old != "" && file.New == "" && file.Path != t.place.Path && t.isNamesake(file.Path) && alongWith(file.Path, best) >= most
	}
	if best == "" || !was.whole || slices.ContainsFunc(since.files, isRival) {
		return nil, nil
	}
	now, err := t.file(best)
	if err != nil || !now.isText() || most < many && t.compared(was, blob, now).survival() < alike/2 {
		return nil, err
	}
	return now, nil
}

// byName finds a successor in a shallow clone, where any file may have stood beside the place's all along.
// So it must be much like the whole original, or the names must show a move: of the
// whole directory, or within it to a longer or a shorter name.
func (t *trail) byName(was original, files []change) (best *current, err error) {
	dir, kind := path.Dir(t.place.Path), path.Ext(t.place.Path)
	files = slices.DeleteFunc(slices.Clone(files), func(file change) bool { return path.Ext(file.Path) != kind })
	if was.whole {
		if best, _, err = t.editedCopy(was, files); err != nil || best != nil && compare(was, best.lines()).similarity() >= veryAlike {
			return best, err
		}
		best = nil
	}
	dirStays := slices.ContainsFunc(files, func(file change) bool { return path.Dir(file.Path) == dir })
	inItsDir := func(other string) bool {
		other = path.Join(path.Dir(other), path.Base(t.place.Path))
		return other == t.place.Path || !dirStays && areNested(other, t.place.Path)
	}
	moved := slices.ContainsFunc(files, func(file change) bool { return t.isNamesake(file.Path) && inItsDir(file.Path) })
	files = slices.DeleteFunc(files, func(file change) bool {
		return !inItsDir(file.Path) || !moved && !areNested(path.Base(file.Path), path.Base(t.place.Path))
	})
	// A file that went with its directory need only have the place's first line, and more of the wording than its namesakes.
	line, mostKept := max(t.place.Line, was.first), 0.0
	isOwnLine := func(other string) bool { return shown(other) == shown(was.lines[line-was.first]) }
	_, err = t.readEach(files, func(_ change, now *current) bool {
		kept := compare(body(was), now.lines()).survival()
		enough := kept >= veryAlike || was.whole && kept >= alike
		if enough || moved && kept >= mostKept && t.isNamesake(now.path) && was.covers(span{line, line}) && slices.ContainsFunc(now.lines(), isOwnLine) {
			best, mostKept = now, kept
		}
		return !enough
	})
	return best, err
}

// areNested reports whether one path is the other with a directory or a word before it, as in custom_flags.go and flags.go.
func areNested(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	prefix, nested := strings.CutSuffix(a, b)
	return nested && strings.TrimRight(prefix, "/_-.") != prefix
}
