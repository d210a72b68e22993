package review

import (
	"slices"
	"strings"
)

// IDsOf returns the ids of some headings, in order. It is never nil.
func IDsOf(headings []Heading) []ID {
	ids := make([]ID, len(headings))
	for i, heading := range headings {
		ids[i] = heading.ID()
	}
	return ids
}

// SetOf returns a set with the items, for many look-ups.
func SetOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// Join is [strings.Join] for ids, names and the like.
func Join[S ~string](items []S, separator string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return strings.Join(texts, separator)
}

// appendNew appends the items that a list does not have yet.
func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
