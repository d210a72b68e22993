package place

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"

	"git-ws/gitstore"
	"git-ws/review"
)

// cachedInFile is [trail.inFile], from the cache for as long as the place's file is untouched.
func (t *trail) cachedInFile() (finding, error) {
	if isPrivatePicture(t.place) {
		return t.inFile()
	}
	key := t.key(inFileStep)
	cached, stamp := t.finder.cache.get(key)
	if stamp != "" && stamp == t.stampInFile(cached) {
		return cached, nil
	}
	found, err := t.inFile()
	if len(found.clues) > 0 && slices.Equal(found.clues, cached.clues) { // What is known of other files still holds.
		found.siftedAt = cached.siftedAt
	}
	if err == nil {
		t.finder.cache.put(key, found, t.stampInFile(found))
	}
	return found, err
}

func (t *trail) stampInFile(found finding) gitstore.Stamp {
	if found.lacking {
		return gitstore.Combine(t.stamps.File(t.place.Path), t.objectsStamp())
	}
	return t.stamps.File(t.place.Path)
}

// cachedAnywhere is [trail.anywhere], from the cache for as long as HEAD, all
// uncommitted files, the place's file and the one that it was found in are untouched.
func (t *trail) cachedAnywhere(inFile finding) (finding, error) {
	tree, err := t.scan()
	if err != nil {
		return finding{}, err
	}
	key, all := t.key(anywhereStep), gitstore.Combine(tree.stamp, t.stamps.File(t.place.Path), t.objectsStamp())
	if found, stamp := t.finder.cache.get(key); stamp != "" && stamp == gitstore.Combine(all, t.stamps.File(found.Path)) {
		return found, nil
	}
	found, search := finding{Position: inFile.Position}, true
	if len(inFile.clues) > 0 {
		search, err = t.sift(&inFile)
	}
	if err == nil && search {
		found, err = t.anywhere()
	}
	if err == nil && !t.unsettled {
		t.finder.cache.put(t.key(inFileStep), inFile, t.stampInFile(inFile))
		t.finder.cache.put(key, found, gitstore.Combine(all, t.stamps.File(found.Path)))
	}
	return found, err
}

// objectsStamp differs once the file as it was may have come into this clone.
func (t *trail) objectsStamp() gitstore.Stamp {
	stamp := t.stamps.Objects(t.origin, gitstore.Hash(t.place.Blob))
	if !isHash(t.place.Blob) {
		return stamp
	}
	return gitstore.Combine(stamp, t.stamps.Path(filepath.Join(t.finder.stateDir, originalsDir, string(t.place.Blob))))
}

// step is a part of the search whose findings are cached.
type step string

const inFileStep, anywhereStep, absenceStep step = "file", "anywhere", "absence"

// key names a step of the search by all that it is told of the place.
func (t *trail) key(of step) string {
	p, all := t.place, make([]byte, 0, 1024)
	for _, number := range []int{p.Line, p.EndLine, p.Excerpt.FirstLine, len(p.Quote)} {
		all = binary.AppendVarint(all, int64(number))
	}
	for _, texts := range [][]string{
		{string(of), t.finder.repo.GitDir(), string(t.origin), p.Path, string(p.Side), string(p.Blob), string(p.Excerpt.Kind), strconv.FormatBool(p.Repeated)},
		p.Quote, p.Excerpt.Lines,
	} {
		for _, text := range texts {
			all = append(binary.AppendUvarint(all, uint64(len(text))), text...)
		}
	}
	sum := sha256.Sum256(all)
	return hex.EncodeToString(sum[:12])
}

// cache holds findings, each with a stamp of all that it was worked out from. Its file has a line for
// each, after one with a checksum of them and of the program's version. It is safe for concurrent use.
type cache struct {
	path string

	mu sync.Mutex
	// loaded has the rows of the file, and used those that this process has asked for or added.
	loaded, used map[string]string
	changed      bool
}

// maxUnusedRows is how many rows are saved beside those in use. Every listing reads them all.
const maxUnusedRows = 1000

// get returns no stamp if it has no finding.
func (c *cache) get(key string) (finding, gitstore.Stamp) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.loaded == nil {
		c.load()
	}
	if row, found := c.loaded[key]; found {
		c.used[key] = row
		delete(c.loaded, key)
	}
	return parseRow(c.used[key])
}

// put follows a get.
func (c *cache) put(key string, found finding, stamp gitstore.Stamp) {
	if stamp == "" {
		return
	}
	var clues []byte
	for _, line := range found.clues {
		clues = binary.BigEndian.AppendUint64(clues, uint64(line))
	}
	row := strings.Join([]string{
		hex.EncodeToString([]byte(stamp)), hex.EncodeToString(clues), string(found.siftedAt),
		strconv.FormatBool(found.mayHaveLeft), strconv.FormatBool(found.lacking),
		string(found.Status), strconv.Itoa(found.Line), string(found.Absent), strconv.Quote(found.Path),
	}, " ")
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changed, c.used[key] = c.changed || c.used[key] != row, row
}

func parseRow(row string) (finding, gitstore.Stamp) {
	const count = 9
	fields := strings.SplitN(row, " ", count)
	if len(fields) < count {
		return finding{}, ""
	}
	stamp, stampErr := hex.DecodeString(fields[0])
	clues, cluesErr := hex.DecodeString(fields[1])
	line, lineErr := strconv.Atoi(fields[6])
	path, pathErr := strconv.Unquote(fields[8])
	if errors.Join(stampErr, cluesErr, lineErr, pathErr) != nil {
		return finding{}, ""
	}
	found := finding{
		Position: review.Position{Status: review.Drift(fields[5]), Path: path, Line: line, Absent: review.Absence(fields[7])},
		siftedAt: gitstore.Hash(fields[2]), mayHaveLeft: fields[3] == "true", lacking: fields[4] == "true",
	}
	for ; len(clues) >= 8; clues = clues[8:] {
		found.clues = append(found.clues, clue(binary.BigEndian.Uint64(clues)))
	}
	return found, gitstore.Stamp(stamp)
}

func (c *cache) load() {
	data, err := os.ReadFile(c.path)
	sum, rows, _ := strings.Cut(string(data), "\n")
	if err != nil || sum != checksum(rows) {
		rows = ""
	}
	count := strings.Count(rows, "\n")
	c.loaded, c.used = make(map[string]string, count), map[string]string{}
	for line := range strings.Lines(rows) {
		key, row, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		c.loaded[key] = row
	}
}

// save needs no care for crashes or races: a torn file does not match its checksum.
func (c *cache) save() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.changed {
		return nil
	}
	var rows strings.Builder
	for key, row := range c.used {
		rows.WriteString(key + " " + row + "\n")
	}
	unused := 0
	for key, row := range c.loaded {
		if unused++; unused <= maxUnusedRows {
			rows.WriteString(key + " " + row + "\n")
		}
	}
	c.changed = false
	return os.WriteFile(c.path, []byte(checksum(rows.String())+"\n"+rows.String()), 0o600)
}

// checksum takes in the version, since another may follow places by other rules.
func checksum(rows string) string {
	var version string
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	return version + " " + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(rows))), 16)
}
