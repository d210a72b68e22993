package api

import (
	"cmp"
	"time"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
)

// This file has what a screen needs to get around in the code.

// Commits is the result of commits.
type Commits struct {
	Commits []Commit `json:"commits"`
}

// Commit is one step of a change.
type Commit struct {
	Commit  review.Hash `json:"commit"`
	Subject string      `json:"subject"`
	Body    string      `json:"body,omitempty"`
	By      string      `json:"by,omitempty"`
	At      time.Time   `json:"at,omitzero"`
	Revspec string      `json:"revspec" jsonschema:"Its own change, for diff and file"`
}

func (c *call) commits(which whichDiff) (Commits, error) {
	listed := Commits{[]Commit{}}
	diff, err := c.findDiff(which)
	if err != nil || diff.Proposal != "" || diff.Excerpts != nil {
		return listed, err
	}
	steps, err := diff.Steps(c.repo)
	for _, step := range steps {
		listed.Commits = append(listed.Commits, Commit{step.Hash, step.Subject, step.Body, step.Author.Short(), step.At.UTC(), step.Change.Revspec})
	}
	return listed, err
}

// Tree is the result of tree.
type Tree struct {
	Entries []TreeEntry `json:"entries"`
}

// TreeEntry is a file or a directory.
type TreeEntry struct {
	Path  string `json:"path"`
	IsDir bool   `json:"directory,omitempty"`
}

type treeParams struct {
	Path string `json:"path,omitempty" jsonschema:"From the top of the repository, which is the default"`
}

func (c *call) tree(params treeParams) (Tree, error) {
	repo, err := c.Repo()
	if err == nil {
		err = code.CheckPath(cmp.Or(params.Path, "."))
	}
	if err != nil {
		return Tree{}, err
	}
	entries, err := code.ListTree(repo, cmp.Or(params.Path, "."))
	tree := Tree{make([]TreeEntry, len(entries))}
	for i, entry := range entries {
		tree.Entries[i] = TreeEntry(entry)
	}
	return tree, err
}

// Picture is the result of picture.
type Picture struct {
	Path  string `json:"path"`
	Bytes []byte `json:"base64"`
}

type pictureParams struct {
	ID    review.ID `json:"id" jsonschema:"A heading or an entry"`
	Place int       `json:"place,omitempty" jsonschema:"Which of its places, from 0"`
}

func (c *call) picture(params pictureParams) (Picture, error) {
	heading, err := c.snapshot.Find(params.ID)
	if err != nil {
		return Picture{}, err
	}
	places := heading.Body().Places
	if params.Place < 0 || params.Place >= len(places) || places[params.Place].Excerpt.Kind != review.PictureExcerpt {
		return Picture{}, badParams("%s has no picture at place %d.", heading.ID(), params.Place)
	}
	picture, err := code.Picture(c.repo, c.snapshot, places[params.Place])
	return Picture{places[params.Place].Path, picture}, err
}

type bookmarkedParams struct {
	ID review.ID `json:"id,omitempty" jsonschema:"The heading whose change it is, if it is not the one under review"`
}

func (c *call) bookmark(params bookmarkedParams) (screen.Bookmark, error) {
	query, err := c.reviewQuery(params.ID)
	if err != nil {
		return screen.Bookmark{}, err
	}
	return screen.LastBookmark(c.ws, query)
}

type bookmarkParams struct {
	bookmarkedParams
	Bookmark screen.Bookmark `json:"bookmark" jsonschema:"A path, and an old or a new line, are enough"`
}

func (c *call) saveBookmark(params bookmarkParams) (none, error) {
	query, err := c.reviewQuery(params.ID)
	if err != nil {
		return none{}, err
	}
	return none{}, screen.SaveBookmark(c.ws, query, params.Bookmark)
}
