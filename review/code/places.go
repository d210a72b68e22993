package code

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Placed is an open heading at one of its places in an editor's buffer.
type Placed struct {
	Heading review.Heading
	// At is the place as it was written, and Now what has become of it.
	At  review.Place
	Now review.Position
	// Lines are within the buffer, even for a place that is gone. They are zero for the file as a whole.
	Lines review.Lines
}

// OpenPlaces says where the open headings of one snapshot stand in the files that an editor shows.
// Keep it while the snapshot stands, since it remembers what an unsaved edit cannot change. It is not safe for concurrent use.
type OpenPlaces struct {
	repo   *workspace.Repo
	byPath map[string][]openPlace
	files  map[string]savedFile
	// follower has read what it takes to follow into the file that was asked about last, whose path is followed.
	follower *place.Follower
	followed string
}

// openPlace is a place, the heading or entry that has it, and where it is among the saved files.
type openPlace struct {
	part   review.Heading
	at     review.Place
	origin review.Hash
	saved  review.Position
}

// savedFile has the places that were written in a file or have moved into it, as of one save.
type savedFile struct {
	save   save
	places []openPlace
}

// save tells one writing of a file from the next. It is zero for a file that is not there.
type save struct{ time, size int64 }

// OpenPlacesIn collects those of a snapshot, and reads no file.
func OpenPlacesIn(repo *workspace.Repo, snapshot *workspace.Snapshot) *OpenPlaces {
	o := &OpenPlaces{repo: repo, byPath: map[string][]openPlace{}, files: map[string]savedFile{}}
	for path, pointers := range indexPlaces(snapshot.Where(standsInEditor)).byPath {
		for _, pointer := range currentOnly(pointers) {
			at := pointer.part.Body().Places[pointer.index]
			o.byPath[path] = append(o.byPath[path], openPlace{part: pointer.part, at: at, origin: pointer.part.Origin(at)})
		}
	}
	return o
}

func standsInEditor(heading review.Heading) bool {
	return heading.IsUnread() || heading.IsUsersToSend() || heading.State() == review.Noted || heading.State().Turn() != review.NobodysTurn
}

// In returns the headings in a file, by line. The path is from the top. Unsaved is the text of its buffer, or nil for the file as it is.
func (o *OpenPlaces) In(path string, unsaved *string) ([]Placed, error) {
	places, err := o.savedIn(path)
	if err != nil || len(places) == 0 {
		return nil, err
	}
	if o.followed != path || unsaved == nil {
		o.follower, o.followed = o.repo.Places().Follower(), path
	}
	buffer, err := o.follower.Buffer(path, unsaved)
	if err != nil {
		return nil, err
	}
	defer buffer.Release()
	all := make([]Placed, 0, len(places))
	for _, p := range places {
		now, err := p.followInto(buffer, path)
		if err != nil {
			return nil, err
		} else if now.Path != path {
			continue
		}
		placed := Placed{Heading: p.part.Top(), At: p.at, Now: now}
		if length := max(buffer.Length(), 1); p.at.Line > 0 {
			placed.Lines = review.Lines{First: min(max(now.Line, 1), length), Last: min(max(view.Now(p.at, now).LastLine(), 1), length)}
		}
		all = append(all, placed)
	}
	slices.SortStableFunc(all, func(a, b Placed) int {
		return cmp.Or(cmp.Compare(a.Lines.First, b.Lines.First), cmp.Compare(a.Heading.ID(), b.Heading.ID()))
	})
	return all, nil
}

// followInto gives the path of another file for a place that has left this one.
func (p openPlace) followInto(buffer *place.Buffer, path string) (review.Position, error) {
	if p.at.Path != path {
		now, err := buffer.Carry(review.Lines{First: p.saved.Line, Last: view.Now(p.at, p.saved).LastLine()})
		if now.Status == review.Same || now.Status == review.Moved {
			now.Status = p.saved.Status
		}
		return now, err
	}
	now, err := buffer.Follow(p.at, p.origin)
	if now.Status != review.Same && now.Status != review.Moved && (p.saved.Path != path || p.saved.Absent != "") {
		return p.saved, err
	}
	return now, err
}

// savedIn follows every place among the saved files, once for each save of this one.
func (o *OpenPlaces) savedIn(path string) ([]openPlace, error) {
	var file savedFile
	if info, err := os.Stat(filepath.Join(o.repo.Top(), path)); err == nil {
		file.save = save{info.ModTime().UnixNano(), info.Size()}
	}
	if known, has := o.files[path]; has && known.save == file.save {
		return known.places, nil
	}
	follower := o.repo.Places().Follower()
	for written, places := range o.byPath {
		for _, p := range places {
			var err error
			if p.saved, err = follower.Follow(p.at, p.origin); err != nil {
				return nil, err
			} else if written == path || p.saved.Path == path && !p.saved.IsLost() {
				file.places = append(file.places, p)
			}
		}
	}
	o.files[path], o.followed = file, ""
	return file.places, nil
}
