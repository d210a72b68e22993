package why

import (
	"fmt"
	"hash/crc32"
	"iter"
	"maps"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// indexFile has a line for each workspace, after one with their checksum. It holds no words of anyone's.
const indexFile = "cache/decisions"

// entry says which files the decisions of a workspace are about, at one commit.
// Its parts stay as text until they are needed, since most entries are passed over.
type entry struct {
	name   workspace.Name
	commit gitstore.Hash
	// cleaned has a quoted id and a commit for each removal, and about a quoted path, an id and prints for each file. Tabs part them.
	cleaned, about string
}

// removal is a heading that a commit cleaned out, and that nothing has touched since.
type removal struct {
	id     review.ID
	commit gitstore.Hash
}

func (e entry) String() string {
	return strings.Join([]string{string(e.name), string(e.commit), e.cleaned, e.about}, "\x00")
}

func parseEntry(line string) (_ entry, ok bool) {
	const parts = 4
	fields := strings.SplitN(strings.TrimSuffix(line, "\n"), "\x00", parts)
	if len(fields) < parts {
		return entry{}, false
	}
	return entry{workspace.Name(fields[0]), gitstore.Hash(fields[1]), fields[2], fields[3]}, true
}

func item(key string, values ...string) string {
	return strconv.Quote(key) + strings.Join(values, " ") + "\t"
}

func items(text string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for item := range strings.SplitSeq(text, "\t") {
			end := strings.LastIndexByte(item, '"') + 1
			if key, err := strconv.Unquote(item[:end]); err == nil && !yield(key, strings.Split(item[end:], " ")) {
				return
			}
		}
	}
}

// file is one that a question is about, with the prints of some of its lines.
type file struct {
	path   string
	id     review.ID
	prints []string
}

func (f file) String() string {
	prints := slices.DeleteFunc(slices.Clone(f.prints), func(line string) bool { return strings.Contains(line, `"`) })
	return item(f.path, slices.Insert(prints, 0, url.QueryEscape(string(f.id)))...)
}

func (e entry) files() iter.Seq[file] {
	return func(yield func(file) bool) {
		for path, values := range items(e.about) {
			if id, err := url.QueryUnescape(values[0]); err == nil && !yield(file{path, review.ID(id), values[1:]}) {
				return
			}
		}
	}
}

func (e entry) removals() (removals []removal) {
	for id, commit := range items(e.cleaned) {
		removals = append(removals, removal{review.ID(id), gitstore.Hash(commit[0])})
	}
	return removals
}

func checksum(lines string) string { return fmt.Sprint("3 ", crc32.ChecksumIEEE([]byte(lines))) }

// loadIndex returns an entry for each workspace as it is now, and the faults of those that cannot be read.
func loadIndex(repo *workspace.Repo) (index []entry, faults []error, _ error) {
	heads, err := repo.Heads()
	if err != nil {
		return nil, nil, err
	}
	known := make(map[workspace.Name]entry, len(heads))
	data, err := os.ReadFile(repo.State().Path(indexFile))
	if sum, lines, _ := strings.Cut(string(data), "\n"); err == nil && sum == checksum(lines) {
		for line := range strings.Lines(lines) {
			if entry, ok := parseEntry(line); ok {
				known[entry.name] = entry
			}
		}
	}
	changed := false
	for _, name := range slices.Sorted(maps.Keys(heads)) {
		entry := known[name]
		if entry.commit != heads[name] {
			if entry, err = indexed(repo.Workspace(name), heads[name], entry); err != nil {
				faults = append(faults, err)
				continue
			}
			changed = true
		}
		index = append(index, entry)
	}
	if changed || len(index) != len(known) {
		var lines strings.Builder
		for _, entry := range index {
			lines.WriteString(entry.String() + "\n")
		}
		_ = repo.State().Write(indexFile, []byte(checksum(lines.String())+"\n"+lines.String())) // A repository that is read-only goes without.
	}
	return index, faults, nil
}

// indexed makes a workspace's entry. An earlier one spares it the history before that.
func indexed(ws *workspace.Workspace, head gitstore.Hash, earlier entry) (entry, error) {
	snapshot, err := ws.ReadCommit(head)
	if err != nil {
		return entry{}, err
	}
	removals, err := removalsSince(ws, earlier)
	if err != nil {
		return entry{}, &workspace.UnreadableError{Name: ws.Name(), Cause: err}
	}
	if len(removals) > 0 {
		present := snapshot.Index()
		removals = slices.DeleteFunc(removals, func(r removal) bool {
			_, isBack := present[r.id]
			return isBack
		})
	}
	questions, err := readCleaned(ws, removals)
	var cleaned, about strings.Builder
	settled := review.SetOf(review.IDsOf(questions))
	for _, removal := range removals {
		if settled[removal.id] {
			cleaned.WriteString(item(string(removal.id), string(removal.commit)))
		}
	}
	for _, question := range append(questions, snapshot.Where(view.IsDecided)...) {
		for _, lead := range leadsOf(question) {
			about.WriteString(file{lead.path(), question.ID(), lead.prints()}.String())
		}
	}
	return entry{ws.Name(), head, cleaned.String(), about.String()}, err
}

// removalsSince finds the headings of which the last that the history says is that they were cleaned out.
func removalsSince(ws *workspace.Workspace, earlier entry) (removals []removal, _ error) {
	touched, merged := map[review.ID]bool{}, false
	for moment, err := range ws.History() {
		if err != nil {
			return nil, err
		}
		event, commit := moment.Event, gitstore.Hash(moment.Commit)
		if merged = merged || event.Verb == review.Joined; commit == earlier.commit && !merged {
			return append(removals, slices.DeleteFunc(earlier.removals(), func(r removal) bool { return touched[r.id] })...), nil
		}
		cleans := event.Verb == review.Cleaned || event.Verb == review.Undid && len(event.IDs) == 0 // That may do a clean again.
		for _, id := range slices.Concat(event.IDs, event.Related) {
			if cleans && !touched[id] {
				removals = append(removals, removal{id, commit})
			}
			touched[id] = true
		}
	}
	return removals, nil
}
