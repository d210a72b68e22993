package place

import (
	"errors"
	"path"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
)

// How much is read in search of lines that have left their file.
const (
	maxSearchFiles   = 1000
	maxSearchBytes   = 8 << 20
	maxSearchCommits = 1000
)

// successor returns the file that the place's file became, or nil. Files have much
// in common by chance, so it must be one that was not there beside the place's.
func (t *trail) successor() (now *current, sure bool, err error) {
	since, err := t.changes.get(t.origin, t.changesSince)
	if err != nil {
		return nil, false, err
	}
	hasOrigin, shallow := since.hasOrigin, false
	if !hasOrigin {
		var last gitstore.Hash
		if last, shallow, err = t.lastWithFile(since.head); err == nil {
			since, err = t.changes.get(last, t.changesSince)
		}
		if err != nil {
			return nil, false, err
		}
	}
	was, blob, err := t.original()
	if err != nil {
		return nil, false, err
	}
	added := t.likeliestFirst(since)
	if now, sure, err = t.exactCopy(added); err != nil || now != nil && (sure || since.hasOrigin) {
		return now, sure && hasOrigin, err
	}
	if !since.hasOrigin && shallow {
		now, err = t.byName(was, added)
		return now, false, err
	} else if !since.hasOrigin {
		return nil, false, nil
	}
	if now, err = t.withDirectory(was, blob, added, since); err != nil || now != nil {
		return now, hasOrigin, err
	}
	if now, sure, err = t.editedCopy(was, added); err != nil || now == nil {
		return nil, false, err
	}
	if taken, err := t.hasBetterSource(now, was, since); err != nil || taken {
		return nil, false, err
	}
	return now, sure && hasOrigin, nil
}

// lastWithFile stands in for an origin that the clone lacks: it finds the newest commit that has the place's file.
func (t *trail) lastWithFile(head gitstore.Hash) (_ gitstore.Hash, shallow bool, _ error) {
	return t.searchHistory(head, func(commit gitstore.Hash) (bool, error) {
		blob, err := t.blobAt(commit, t.place.Path)
		return blob != "", err
	})
}

// searchHistory follows first parents to the newest commit that fits, or gives "".
// Shallow says that the search ended because the clone has no more of the history.
func (fl *Follower) searchHistory(commit gitstore.Hash, fits func(gitstore.Hash) (bool, error)) (_ gitstore.Hash, shallow bool, _ error) {
	for left := maxSearchCommits; commit != "" && left > 0; left-- {
		stored, err := fl.commits.get(commit, fl.finder.repo.ReadCommit)
		if errors.Is(err, gitstore.ErrNotFound) {
			return "", true, nil
		} else if err != nil {
			return "", false, err
		}
		if found, err := fits(commit); err != nil || found {
			return commit, false, err
		}
		if commit = ""; len(stored.Parents) > 0 {
			commit = stored.Parents[0]
		}
	}
	return "", false, nil
}

// likeliestFirst lists the new files: those of the same name, then of the same directory, then of the same kind.
func (t *trail) likeliestFirst(since changes) []change {
	var ranks [4][]change
	for _, file := range since.files {
		if file.Old == "" && file.mayExist() && file.Path != t.place.Path {
			own := t.place.Path
			rank := slices.Index([]bool{t.isNamesake(file.Path), path.Dir(file.Path) == path.Dir(own), path.Ext(file.Path) == path.Ext(own), true}, true)
			ranks[rank] = append(ranks[rank], file)
		}
	}
	return slices.Concat(ranks[:]...)
}

// readEach reads files until do has had enough, or the limits of a search are reached. It reports whether they were not.
func (fl *Follower) readEach(files []change, do func(change, *current) (more bool)) (complete bool, _ error) {
	read := 0
	for i, file := range files {
		if i == maxSearchFiles || read > maxSearchBytes {
			return false, nil
		}
		now, err := fl.file(file.Path)
		if err != nil {
			return false, err
		}
		if read += len(now.data); !do(file, now) {
			break
		}
	}
	return true, nil
}

func (t *trail) isNamesake(other string) bool { return path.Base(other) == path.Base(t.place.Path) }

// exactCopy finds a file with the very content that the place's had. It is sole if no other has it, or none of that name.
func (t *trail) exactCopy(added []change) (_ *current, sole bool, err error) {
	blob := t.place.Blob
	if blob == "" {
		if blob, err = t.originBlob(); err != nil || blob == "" {
			return nil, false, err
		}
	}
	added = slices.DeleteFunc(slices.Clone(added), func(file change) bool { return !file.uncommitted && review.Hash(file.New) != blob })
	var copies []*current
	_, err = t.readEach(added, func(_ change, now *current) bool {
		if now.is(blob) && (now.huge || len(now.data) > 0) {
			copies = append(copies, now)
		}
		return len(copies) < 2
	})
	if err != nil || len(copies) == 0 {
		return nil, false, err
	}
	return copies[0], len(copies) == 1 || t.isNamesake(copies[0].path) && !t.isNamesake(copies[1].path), nil
}

// editedCopy finds the new file that is most like the original. It is sure of one that git
// would call a rename, and of the only one that has the excerpt, most of the wording, or the name and half the wording.
func (t *trail) editedCopy(was original, added []change) (best *current, sure bool, err error) {
	text := body(was)
	clues := slices.DeleteFunc(slices.Clone(text.lines), func(line string) bool { return weightOf(line) <= idiom })
	if !was.whole && weightOf(clues...) < travelling {
		return nil, false, nil
	}
	matches, mostAlike, kept, hashed := 0, 0.0, 0.0, cluesOf(clues)
	complete, err := t.readEach(added, func(_ change, now *current) bool {
		if isBinary(now.data) || len(clues) > 0 && !t.hasAny(now, hashed) {
			return true
		}
		survival := compare(text, now.lines()).survival()
		if survival < alike/2 || !was.whole && survival < veryAlike {
			return true
		}
		likeness := compare(was, now.lines()).similarity()
		if survival < alike && likeness < alike {
			return true
		} else if best == nil || likeness > mostAlike {
			best, mostAlike, kept = now, likeness, survival
		}
		matches++
		return likeness < veryAlike || !t.isNamesake(now.path)
	})
	if err != nil || was.whole {
		return best, mostAlike >= alike || matches == 1 && (t.isNamesake(best.path) || kept >= veryAlike), err
	}
	// An excerpt that stands in several files is boilerplate.
	if matches != 1 || !complete {
		return nil, false, nil
	}
	return best, true, nil
}

// hasBetterSource reports whether a new file is more like another that has been deleted than like the original.
func (t *trail) hasBetterSource(now *current, was original, since changes) (bool, error) {
	own, compared := compare(was, now.lines()).similarity(), 0
	for _, file := range since.files {
		if file.Old == "" || file.New != "" || file.Path == t.place.Path || t.isNamesake(now.path) && !t.isNamesake(file.Path) {
			continue
		}
		if compared++; compared > maxSearchFiles {
			break
		}
		rival, err := t.file(file.Path)
		if err != nil {
			return false, err
		} else if rival.exists {
			continue
		}
		lines, err := t.originals.get(review.Hash(file.Old), t.finder.readOriginal)
		if err != nil || now.is(review.Hash(file.Old)) || was.whole && compare(wholeFile(lines), now.lines()).similarity() > own {
			return err == nil, err
		}
	}
	return false, nil
}

// body is a file without its opening paragraph, which is often a licence that all files have.
func body(o original) original {
	header := slices.Index(o.lines, "")
	if o.first == 1 && header > 0 && weightOf(o.lines[header:]...) > 0 {
		o.lines, o.first = o.lines[header:], o.first+header
	}
	return o
}
