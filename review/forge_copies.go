package review

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"git-ws/org"
)

// This file is for a teammate's words that come twice: from the pull request first, and then with their workspace.

// propForgeCopyOf has the [PostKey] that a pulled comment's marker names.
const propForgeCopyOf = "FORGE_COPY_OF"

// PostKey stands for a heading's id on a forge. It does not give the id away, and has no character that ends an HTML comment.
type PostKey string

// PostKey returns the key of a heading or an entry.
func (id ID) PostKey() PostKey {
	sum := sha256.Sum256([]byte("git-ws marker " + id))
	return PostKey(hex.EncodeToString(sum[:8]))
}

// foldCopies removes the pulled copies of words that the workspace now has, and keeps the replies to them.
func (ws *Workspace) foldCopies() {
	var copies []Heading
	for heading := range ws.all {
		if heading.node.PropertiesContain(propForgeCopyOf) && heading.isAsPulled() && (heading.IsEntry() || heading.IsNote()) {
			copies = append(copies, heading)
		}
	}
	if len(copies) == 0 {
		return
	}
	posted := map[PostKey]Heading{}
	for heading := range ws.all {
		if heading.IsPosted() {
			posted[heading.Identity().ID().PostKey()] = heading.Top()
		}
	}
	var gone []Heading
	for _, copied := range slices.Backward(copies) { // Replies go first, and are then not moved.
		home, found := posted[PostKey(copied.node.Property(propForgeCopyOf))]
		if thread := copied.Top().Source().Thread; !found || home.node == copied.node || thread != "" && thread != home.Source().Thread {
			continue
		}
		if copied.IsEntry() {
			copied.parent.Children = slices.DeleteFunc(copied.parent.Children, copied.is)
		} else {
			home.adopt(copied)
			ws.doc.Headings = slices.DeleteFunc(ws.doc.Headings, copied.is)
		}
		gone = append(gone, copied)
	}
	ws.forget(gone)
}

func (h Heading) is(node *org.Heading) bool { return h.node == node }

// adopt takes what stands under another heading, unless it has that already.
func (h Heading) adopt(from Heading) {
	own := SetOf(IDsOf(h.Entries()))
	for _, child := range from.node.Children {
		if !own[idOf(child)] {
			h.node.Children = append(h.node.Children, child)
		}
	}
	from.node.Children = nil
}
