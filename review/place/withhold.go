package place

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"git-ws/gitstore"
	"git-ws/review"
)

// withheld says which files must stay out of a workspace, and why. A filter may
// encrypt or scrub what is committed, and nothing tells which ones do. Git LFS
// is known not to.
func withheld(repo *gitstore.Repo, paths ...string) (map[string]review.Lack, error) {
	var (
		wg        sync.WaitGroup
		filters   map[string]string
		filterErr error
	)
	wg.Go(func() { filters, filterErr = repo.Filters(paths...) })
	ignored, err := repo.Ignored(paths...)
	wg.Wait()

	reasons := map[string]review.Lack{}
	for _, path := range paths {
		filter := filters[path]
		if ignored[path] {
			reasons[path] = review.IgnoredFile
		} else if filter != "" && filter != "lfs" {
			reasons[path] = review.FilteredFile
		}
	}
	return reasons, errors.Join(err, filterErr)
}

const (
	// fingerprintBytes is how much of a line's hash stands for it.
	fingerprintBytes = 8
	maxFingerprints  = 1 << 20
)

// keepFingerprints lets a withheld file be followed without a copy of it: local
// state gets a hash of each line. The list opens on a random salt, so its name,
// which the workspace holds in place of a blob, says nothing of the file.
func (p *Pinned) keepFingerprints(repo *gitstore.Repo, lines []string) review.Hash {
	if len(lines) > maxFingerprints {
		return ""
	}
	salt := rand.Text()
	data := []byte(salt + "\n" + strings.Join(fingerprints(salt, lines), "\n") + "\n")
	name := review.Hash(repo.HashBlob(data))
	p.local[filepath.Join(fingerprintsDir, string(name))] = data
	return name
}

// fingerprints leaves blank lines blank, since they part paragraphs.
func fingerprints(salt string, lines []string) []string {
	prints := make([]string, len(lines))
	for i, line := range lines {
		if line != "" {
			sum := sha256.Sum256([]byte(salt + line))
			prints[i] = hex.EncodeToString(sum[:fingerprintBytes])
		}
	}
	return prints
}

// byFingerprints compares a withheld file with what it was. It gives nil for
// any other file, and in a clone other than the one that made the place.
func (t *trail) byFingerprints(now *current, at span) (*comparison, error) {
	if t.place.Excerpt.Kind != review.NoExcerpt || !isHash(t.place.Blob) {
		return nil, nil
	}
	data, err := t.finder.keptCopy(fingerprintsDir, t.place.Blob)
	if errors.Is(err, errMissing) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	salt, prints, _ := strings.Cut(string(data), "\n")
	was := wholeFile(splitLines([]byte(prints)))
	if !was.covers(at) {
		return nil, nil
	}
	return compare(was, fingerprints(salt, now.lines())), nil
}
