package place

import (
	"path"
	"slices"
	"strings"
)

// namesake finds a file for which its name has to speak, since little of
// the wording is left. It must fit, and have some of the place's lines.
func (t *trail) namesake(was original, added []change, fits func(*current) bool) (best *current, err error) {
	added = slices.DeleteFunc(slices.Clone(added), func(file change) bool { return !t.isNamesake(file.Path) })
	mostKept := 0.0
	_, err = t.readEach(added, func(_ change, now *current) bool {
		if kept := compare(was, now.lines()).survival(); kept > mostKept && t.hasOwnLine(was, now) && fits(now) {
			best, mostKept = now, kept
		}
		return true
	})
	return best, err
}

// hasOwnLine reports whether a file has the first line of the place or, for a whole file, of its excerpt.
func (t *trail) hasOwnLine(was original, now *current) bool {
	line := max(t.place.Line, was.first)
	return was.covers(span{line, line}) &&
		slices.ContainsFunc(now.lines(), func(other string) bool { return shown(other) == shown(was.lines[line-was.first]) })
}

// byName finds a successor in a shallow clone, where any file may have stood beside the place's all along.
// So it must be much like the whole original, or the names must show a move: of the
// whole directory, or within it to a longer or a shorter name.
func (t *trail) byName(was original, files []change) (best *current, err error) {
	dir, kind := path.Dir(t.place.Path), path.Ext(t.place.Path)
	files = slices.DeleteFunc(slices.Clone(files), func(file change) bool { return path.Ext(file.Path) != kind })
	if was.whole {
		if best, _, err = t.editedCopy(was, files); err != nil || best != nil && similarity(was.lines, best.lines()) >= veryAlike {
			return best, err
		}
		best = nil
	}
	dirStays := slices.ContainsFunc(files, func(file change) bool { return path.Dir(file.Path) == dir })
	inItsDir := func(other string) bool {
		other = path.Join(path.Dir(other), path.Base(t.place.Path))
		return other == t.place.Path || !dirStays && isUnderOther(other, t.place.Path)
	}
	moved := slices.ContainsFunc(files, func(file change) bool { return t.isNamesake(file.Path) && inItsDir(file.Path) })
	files = slices.DeleteFunc(files, func(file change) bool {
		return !inItsDir(file.Path) || !moved && !areNamesNested(file.Path, t.place.Path)
	})
	_, err = t.readEach(files, func(_ change, now *current) bool {
		if kept := compare(body(was), now.lines()).survival(); kept >= veryAlike || was.whole && kept >= alike {
			best = now
		}
		return best == nil
	})
	if best != nil || err != nil {
		return best, err
	}
	if moved {
		return t.namesake(was, files, func(*current) bool { return true })
	}
	return nil, nil
}

// isUnderOther reports whether one path is the other, with directories before it.
func isUnderOther(a, b string) bool {
	return strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

// areNamesNested reports whether one file's name is the other's with a word before it, as in custom_flags.go and flags.go.
func areNamesNested(a, b string) bool {
	a, b = path.Base(a), path.Base(b)
	if len(a) < len(b) {
		a, b = b, a
	}
	prefix, nested := strings.CutSuffix(a, b)
	return nested && strings.TrimRight(prefix, "_-.") != prefix
}
