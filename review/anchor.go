package review

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// Anchors are the places of a heading that is being written, with their code already read.
type Anchors struct {
	Found  []Anchor
	Change Change
	// Head is the commit that was checked out, when a place was read from the working tree.
	Head Hash
	// Faults says why other places could not be read, so that one refusal can report everything.
	Faults []string
}

// Anchor is a place that has just been read, with what its author should hear about it.
type Anchor struct {
	Place Place
	// Lines are the anchored lines themselves. There are none when the content is withheld.
	Lines []string
	Lack  Lack
	// Nearest are the changed lines closest to a place that is outside the change.
	// There are none if the change does not touch the file.
	Nearest []int
}

// Lack is the reason why a place has no hunk.
type Lack int

// Why a place carries no hunk.
const (
	HasHunk Lack = iota
	NoRevspec
	OutsideChange
	IgnoredFile
	BinaryFile
	IsPicture
	PrivatePicture
	FilteredFile
	LargeFile
)

func (a Anchors) places() []Place {
	var places []Place
	for _, anchor := range a.Found {
		places = append(places, anchor.Place)
	}
	return places
}

// quotedPlaces are the places of a person, who has picked out their lines.
func (a Anchors) quotedPlaces() []Place {
	places := a.places()
	for i, anchor := range a.Found {
		places[i].Quote = anchor.Lines
	}
	return places
}

func (a Anchors) faults() []string {
	found := slices.Clone(a.Faults)
	for _, place := range a.places() {
		if !utf8.ValidString(place.Path) {
			found = append(found, fmt.Sprintf("The name %s is not UTF-8, so it cannot be linked.", shortQuote(place.Path)))
		}
	}
	return found
}
