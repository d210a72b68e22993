package gitstore

import (
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// treeEntries are those of one tree, by name. A directory's name ends in a slash, which gives git's order.
type treeEntries map[string]rawEntry

func (entries treeEntries) set(key string, entry Entry) error {
	hash, err := hex.DecodeString(string(entry.Hash))
	entries[key] = rawEntry{fmt.Appendf(nil, "%o", uint32(entry.Mode)), []byte(strings.TrimSuffix(key, "/")), hash}
	return err
}

// object leaves out the entries that have no hash.
func (entries treeEntries) object() object {
	var data []byte
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if entry := entries[key]; len(entry.hash) > 0 {
			data = fmt.Appendf(data, "%s %s\x00%s", entry.mode, entry.name, entry.hash)
		}
	}
	return object{plumbing.TreeObject, data}
}

// splitByDir parts the files at the top from those in each directory there, whose paths then start below it.
func splitByDir[File any](files map[string]File) (top map[string]File, below map[string]map[string]File) {
	top, below = map[string]File{}, map[string]map[string]File{}
	for path, file := range files {
		switch dir, rest, isBelow := strings.Cut(path, "/"); {
		case !isBelow:
			top[path] = file
		case below[dir] == nil:
			below[dir] = map[string]File{rest: file}
		default:
			below[dir][rest] = file
		}
	}
	return top, below
}
