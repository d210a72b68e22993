package review

import (
	"crypto/sha256"
	"encoding/base32"
	"strings"
)

// ID names a heading. Wherever one is taken, a unique prefix works too.
type ID string

// IDLength is the length of the ids that the product makes.
const IDLength = 8

const shortestPrefix = 3

// HasPrefix reports whether an id may be given as the prefix.
func (id ID) HasPrefix(prefix ID) bool {
	return id == prefix || len(prefix) >= shortestPrefix && strings.HasPrefix(string(id), string(prefix))
}

// nameHeadings gives an id to each heading that has none, or a copy of another's.
// The id comes from the title, so a heading can be addressed before any write has
// stored its id, and two clones choose the same one.
func (ws *Workspace) nameHeadings() (namedAny bool) {
	taken := make(map[ID]bool, ws.count())
	var unnamed []Heading
	for heading := range ws.all {
		if id := heading.ID(); id == "" || taken[id] {
			unnamed = append(unnamed, heading)
		} else {
			taken[id] = true
		}
	}
	latest := map[string]ID{} // by title, so that many equal titles stay linear
	for _, heading := range unnamed {
		title := heading.Title()
		id := ID(DigestOf(string(latest[title]) + title))
		for taken[id] {
			id = ID(DigestOf(string(id) + title))
		}
		taken[id], latest[title] = true, id
		heading.node.SetProperty(propID, string(id))
	}
	return len(unnamed) > 0
}

// Get returns the heading or entry that has exactly this id.
func (ws *Workspace) Get(id ID) (Heading, bool) {
	for heading := range ws.all {
		if heading.ID() == id {
			return heading, true
		}
	}
	return Heading{}, false
}

// GetAll is [Workspace.Get] for many ids. It leaves out those that no heading has.
func (ws *Workspace) GetAll(ids []ID) (headings []Heading) {
	get := ws.Get
	if len(ids) > 1 {
		index := ws.Index()
		get = func(id ID) (Heading, bool) { return index[id], index[id].node != nil }
	}
	for _, id := range ids {
		if heading, found := get(id); found {
			headings = append(headings, heading)
		}
	}
	return headings
}

// Index returns every heading and entry by its id, for many look-ups.
func (ws *Workspace) Index() map[ID]Heading {
	index := make(map[ID]Heading, ws.count())
	for heading := range ws.all {
		index[heading.ID()] = heading
	}
	return index
}

// count is about how many headings and entries there are, to size a map.
func (ws *Workspace) count() int {
	count := len(ws.doc.Headings)
	for _, node := range ws.doc.Headings {
		count += len(node.Children)
	}
	return count
}

// Find returns the heading or entry that an id, or a unique prefix of one, names.
func (ws *Workspace) Find(id ID) (Heading, error) {
	return ws.find(id, func(Heading) bool { return true })
}

func (ws *Workspace) find(id ID, counts func(Heading) bool) (Heading, error) {
	var matches []Heading
	for heading := range ws.all {
		full := heading.ID()
		if full == id && counts(heading) {
			return heading, nil
		}
		if len(id) <= len(full) && strings.EqualFold(string(full[:len(id)]), string(id)) && counts(heading) {
			matches = append(matches, heading)
		}
	}
	switch {
	case len(id) < shortestPrefix:
		return Heading{}, refuse(UnknownID, "The id %s is too short: give %d characters or more.", shortQuote(string(id)), shortestPrefix)
	case len(matches) == 0:
		return Heading{}, refuse(UnknownID, "No heading has the id %s.", shortQuote(string(id)))
	case len(matches) > 1:
		refusal := refuse(AmbiguousID, "%d ids start with %s:", len(matches), shortQuote(string(id)))
		for _, match := range matches {
			refusal.Details = append(refusal.Details, match.reference())
		}
		return Heading{}, refusal
	}
	return matches[0], nil
}

// findAll is Find for many ids, in time that grows with the workspace only once.
func (ws *Workspace) findAll(ids []ID) ([]Heading, error) {
	var index map[ID]Heading
	if len(ids) > 1 {
		index = ws.Index()
	}
	headings := make([]Heading, len(ids))
	for i, id := range ids {
		heading, found := index[id]
		if !found {
			var err error
			if heading, err = ws.Find(id); err != nil {
				return nil, err
			}
		}
		headings[i] = heading
	}
	return headings, nil
}

// Digest stands for some words, so that a record can tell when they have changed.
type Digest string

// DigestOf stands for a text. It has the shape of an id.
func DigestOf[T string | []byte](text T) Digest {
	sum := sha256.Sum256([]byte(text))
	return Digest(strings.ToLower(base32.StdEncoding.EncodeToString(sum[:IDLength*5/8])))
}
