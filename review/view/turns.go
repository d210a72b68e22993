package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"git-ws/review"
)

// NothingWaits is what is said when it is nobody's turn.
const NothingWaits = "nothing waits"

// Turns says how much waits on each side, as in "3 for you" and "1 for the writer".
// It is "" for a side that has nothing.
func (c Counts) Turns() (user, writer string) {
	return Counted(c.ForUser(), "for you"), Counted(c.ForWriter(), "for the writer")
}

// String says in a few words how much waits on both sides.
func (c Counts) String() string {
	return cmp.Or(Listed(Listed(c.Turns()), c.HeldBack()), NothingWaits)
}

// HeldBack says how many subjects the user has yet to send, as in "2 held back". It is "" for none.
func (c Counts) HeldBack() string { return Counted(c.ToSend, "held back") }

// Counted puts a count before some words. It is "" for none.
func Counted(count int, words string) string {
	if count == 0 {
		return ""
	}
	return strconv.Itoa(count) + " " + words
}

// CountedNoun is [Counted] for a noun, which it puts in the plural.
func CountedNoun(count int, noun string) string {
	if count == 0 {
		return ""
	}
	return review.Count(count, noun)
}

// Listed joins the items that are not empty, with commas.
func Listed(items ...string) string {
	return strings.Join(slices.DeleteFunc(items, func(item string) bool { return item == "" }), ", ")
}
