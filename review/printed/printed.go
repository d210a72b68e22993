// Package printed remembers what the command line last printed of each heading, so that a
// later command can tell whether it would act on words that the user has not seen.
// A screen needs none of this: it sends the version that it shows.
//
// The memory is local state, for one user and one workspace. If it is lost, nothing counts as printed.
package printed

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// Key names what was printed. For a question or a fact it is the id, and for the goal and the rules [review.PolicyID].
type Key string

// KeyOf names something that is not a heading, such as a writer's permission request.
func KeyOf(kind, name string) Key { return Key(kind + " " + name) }

func (k Key) isHeading() bool { return k != Key(review.PolicyID) && !strings.Contains(string(k), " ") }

// Versions has the version of each thing that was printed.
type Versions map[Key]review.Digest

// VersionsOf returns the versions that some headings have now.
func VersionsOf(headings ...review.Heading) Versions {
	versions := make(Versions, len(headings))
	for _, heading := range headings {
		versions[Key(heading.ID())] = heading.Version()
	}
	return versions
}

// Extent says how much of a thing was printed.
type Extent int

// The extents, from the least.
const (
	Aside Extent = iota + 1 // only something that goes with it, such as its diff
	Row                     // its title and its state
	Whole                   // all that the user goes by
)

// rank orders prints. One replaces another only if it shows as much: a row does not tell
// that a patch was replaced. Of two that show the same, a pipe does not replace a terminal,
// since a status bar or an agent may be what reads it.
type rank struct {
	Extent     Extent `json:"extent"`
	OnTerminal bool   `json:"terminal,omitempty"`
}

func (r rank) replaces(old rank) bool {
	return r.Extent > old.Extent || r.Extent == old.Extent && (r.OnTerminal || !old.OnTerminal)
}

type mark struct {
	rank
	Version review.Digest `json:"version"`
	// HandedOver means that the user has since given the question to a writer, and so expects it to change.
	HandedOver bool `json:"handed_over,omitempty"`
}

type record struct {
	Marks map[Key]mark `json:"marks,omitempty"`
	// Listed is the commit at which every heading was last printed as a row. It stands in
	// for a mark on each, so that a long list costs nothing to remember. A mark goes before it.
	Listed     review.Hash `json:"listed,omitempty"`
	ListedRank rank        `json:"listed_rank,omitzero"`
}

func (r *record) rankOf(key Key) rank {
	if old, found := r.Marks[key]; found || !key.isHeading() {
		return old.rank
	}
	return r.ListedRank
}

func (r *record) note(now rank, versions Versions) {
	for key, version := range versions {
		if now.replaces(r.rankOf(key)) {
			r.Marks[key] = mark{now, version, r.HandedOver(review.ID(key)) && r.Marked(key) == version}
		}
	}
}

// Memory is what was printed of one workspace.
type Memory struct {
	ws         *workspace.Workspace
	state      local.State
	file       string
	onTerminal bool
}

// Of returns a workspace's memory, for a command that prints to a terminal or does not.
func Of(ws *workspace.Workspace, onTerminal bool) Memory {
	return Memory{ws, ws.Repo().State(), ws.OwnDir("printed") + "/versions.json", onTerminal}
}

func (m Memory) update(change func(*record) error) error {
	return local.Update(m.state, m.file, func(r *record) error {
		if r.Marks == nil {
			r.Marks = map[Key]mark{}
		}
		return change(r)
	})
}

// Note remembers that some versions were printed.
func (m Memory) Note(extent Extent, versions Versions) error {
	return m.update(func(r *record) error {
		r.note(rank{extent, m.onTerminal}, versions)
		return nil
	})
}

// NoteAll remembers that all the things of one kind were printed whole, and so forgets those that are gone.
func (m Memory) NoteAll(kind string, versions Versions) error {
	now := rank{Whole, m.onTerminal}
	return m.update(func(r *record) error {
		maps.DeleteFunc(r.Marks, func(key Key, old mark) bool {
			return strings.HasPrefix(string(key), string(KeyOf(kind, ""))) && now.replaces(old.rank)
		})
		r.note(now, versions)
		return nil
	})
}

// Replace remembers that some versions were printed whole, whatever was printed before. An empty version forgets its key.
func (m Memory) Replace(versions Versions) error {
	return m.update(func(r *record) error {
		for key, version := range versions {
			r.Marks[key] = mark{rank: rank{Whole, m.onTerminal}, Version: version}
			if version == "" {
				delete(r.Marks, key)
			}
		}
		return nil
	})
}

// NoteList remembers that every heading of a commit was printed as a row, and any other versions with them.
// With no commit it forgets the rows that such a list would replace.
func (m Memory) NoteList(commit review.Hash, others Versions) error {
	now := rank{Row, m.onTerminal}
	return m.update(func(r *record) error {
		if now.replaces(r.ListedRank) {
			maps.DeleteFunc(r.Marks, func(key Key, old mark) bool { return key.isHeading() && now.replaces(old.rank) })
			r.Listed, r.ListedRank = commit, now
		}
		r.note(now, others)
		return nil
	})
}

// Recalled is the memory at one moment.
type Recalled struct {
	record
	ws *workspace.Workspace
	// listed is the workspace at [record.Listed], once it has been needed.
	listed *review.Workspace
}

// Recall calls act with what was printed. If anything was, no other Recall runs meanwhile:
// it could find an act of the user's in the workspace before [CarryOver] has noted it.
func (m Memory) Recall(act func(*Recalled) error) error {
	recalled := &Recalled{ws: m.ws}
	var err error
	if recalled.record, err = local.Load[record](m.state, m.file); err != nil {
		return err
	} else if recalled.IsEmpty() {
		return act(recalled)
	}
	return m.state.Locked(m.file+".acting", func() error {
		if recalled.record, err = local.Load[record](m.state, m.file); err != nil {
			return err
		}
		return act(recalled)
	})
}

// IsEmpty reports whether nothing was printed.
func (r *record) IsEmpty() bool { return len(r.Marks) == 0 && r.Listed == "" }

// Marked returns the version that was noted under a key, or "".
func (r *record) Marked(key Key) review.Digest { return r.Marks[key].Version }

// HandedOver reports whether the user has given a question to a writer since it was printed.
func (r *record) HandedOver(id review.ID) bool { return r.Marks[Key(id)].HandedOver }

// Version returns what was last printed of a question, a fact or [review.PolicyID], or "" if it never was.
// Now is the workspace as it is.
func (r *Recalled) Version(now *workspace.Snapshot, id review.ID) (review.Digest, error) {
	if version := r.Marked(Key(id)); version != "" || r.Listed == "" || id == review.PolicyID {
		return version, nil
	}
	if r.Listed == now.Commit {
		r.listed = now.Workspace
	} else if r.listed == nil {
		listed, err := r.ws.ReadCommit(gitstore.Hash(r.Listed))
		if errors.Is(err, gitstore.ErrNotFound) { // It was compacted away.
			return "", nil
		} else if err != nil {
			return "", fmt.Errorf("read the workspace as it was last listed: %w", err)
		}
		r.listed = listed.WithPending(now.Pending())
	}
	if heading, found := r.listed.Get(id); found {
		return heading.Version(), nil
	}
	return "", nil
}
