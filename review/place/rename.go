package place

import (
	"path"
	"path/filepath"
	"slices"

	"git-ws/gitstore"
)

// How much is read in search of lines that have left their file.
const (
	maxSearchFiles = 1000
	maxSearchBytes = 8 << 20
)

// successor returns the file that the place's file became, or nil.
func (t *trail) successor() (now *current, sure bool, err error) {
	if now, sure, err = t.likeliestSuccessor(); err != nil || !sure || now.blob == t.place.Blob {
		return now, sure, err
	}
	was, _, err := t.original()
	// Two short files pass for one another if they open on the same licence.
	if header := slices.Index(was.lines, ""); was.whole && header > 0 && weightOf(was.lines[header:]...) > 0 {
		sure = compare(wholeFile(was.lines[header:]), now.lines()).survival() >= alike/2
	}
	return now, sure, err
}

func (t *trail) likeliestSuccessor() (now *current, sure bool, err error) {
	if t.originBlob() == "" {
		return t.search()
	}
	renames, err := t.renames.get(t.origin, untilNow(t.Follower, t.finder.repo.Renames))
	if err != nil {
		return nil, false, err
	}
	renamed, ok := renames[t.place.Path]
	if !ok { // Git gives up on a file that was rewritten as well as renamed.
		now, _, err = t.search()
		return now, false, err
	}
	if now, err = t.file(renamed); err != nil || !now.exists {
		return nil, false, err
	}
	return now, true, nil
}

// untilNow turns a question about two sides into one about an origin and the present.
func untilNow[T any](fl *Follower, ask func(gitstore.Range) (T, error)) func(origin gitstore.Hash) (T, error) {
	return func(origin gitstore.Hash) (none T, _ error) {
		tip, err := fl.present()
		if err != nil || isVoid(fl.finder.repo, tip) {
			return none, err
		}
		return ask(gitstore.Range{Base: origin, Tip: tip})
	}
}

// search finds the successor by its content, where git cannot say what became
// of a file. One that is like the original, or the same, may have stood beside
// it all along, unless the origin shows that it did not.
func (t *trail) search() (best *current, sure bool, err error) {
	was, _, err := t.original()
	if err != nil {
		return nil, false, err
	}
	candidates, err := t.candidates()
	if err != nil {
		return nil, false, err
	}
	clues := slices.DeleteFunc(slices.Clone(remembered(t.place).lines), func(line string) bool {
		return weightOf(line) < telling/4
	})
	hasOrigin, err := t.hasOrigin()
	if err != nil {
		return nil, false, err
	}
	var identical, similar []*current
	var namesake *current
	read, mostKept := 0, 0.0
	for _, candidate := range candidates {
		now, err := t.file(candidate)
		if err != nil {
			return nil, false, err
		}
		switch {
		case len(now.data) == 0:
		case now.blob == t.place.Blob && t.place.Blob != "":
			identical = append(identical, now)
		case len(similar) > 0 && !hasOrigin: // No other could change the answer.
		case now.hasAny(clues):
			if survival := compare(was, now.lines()).survival(); survival >= veryAlike || was.whole && survival >= alike {
				similar = append(similar, now)
			} else if survival > mostKept && path.Base(candidate) == path.Base(t.place.Path) {
				// Little of the wording is left, so the name has to speak for it.
				namesake, mostKept = now, survival
			}
		}
		if read += len(now.data); read > maxSearchBytes {
			break
		}
	}
	switch {
	case len(identical) > 0:
		return identical[0], len(identical) == 1 && hasOrigin, nil
	case len(similar) > 0:
		return similar[0], len(similar) == 1 && hasOrigin, nil
	}
	return namesake, false, nil
}

func (t *trail) hasOrigin() (bool, error) {
	return t.commits.get(t.origin, t.finder.hasCommit)
}

// candidates lists the files of the same kind that the origin does not have, the likeliest first.
func (t *trail) candidates() ([]string, error) {
	commit, err := t.present()
	if err != nil || isVoid(t.finder.repo, commit) {
		return nil, err
	}
	paths, err := t.paths.get(commit, t.finder.repo.ListPaths)
	if err != nil {
		return nil, err
	}
	hasOrigin, err := t.hasOrigin()
	if err != nil {
		return nil, err
	}
	var sameName, sameDir, others []string
	for _, other := range paths {
		switch {
		case path.Ext(other) != path.Ext(t.place.Path):
		case path.Base(other) == path.Base(t.place.Path):
			sameName = append(sameName, other)
		case path.Dir(other) == path.Dir(t.place.Path):
			sameDir = append(sameDir, other)
		default:
			others = append(others, other)
		}
	}
	all := slices.Concat(sameName, sameDir, others)
	return slices.DeleteFunc(all[:min(len(all), maxSearchFiles)], func(other string) bool {
		// Each file that a sparse checkout leaves out would cost a run of git.
		return hasOrigin && t.blobAtOrigin(other) != "" || commit == "" && !onDisk(filepath.Join(t.finder.repo.Top(), other))
	}), nil
}
