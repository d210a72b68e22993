package prompt

import (
	"fmt"
	"unicode/utf8"

	"git-ws/review"
	"git-ws/review/view"
)

// MemoryLimit is the length of a [Memory], in characters, past which the user is asked to prune.
const MemoryLimit = 6000

// Role is what the user has set up for one writer.
type Role struct {
	Instructions string
	Skills       []Skill
	// Sets are the keys of the shared state that it may set.
	Sets []string
	// Branch is the one that it has to itself, in a worktree of its own.
	Branch    string
	Delegates []Delegate
}

// Delegate is another writer, as the user describes it.
type Delegate struct {
	Name        review.WriterName
	Description string
}

// Brief is all that a new session is told once. What changes least comes first, for the model's prompt cache.
func Brief(role Role, pinned []review.Heading) string {
	parts := []string{Briefing}
	if role.Instructions != "" {
		parts = append(parts, lines(yourInstructions, role.Instructions))
	}
	parts = append(parts, skillLines(role.Skills))
	if len(role.Sets) > 0 {
		parts = append(parts, view.Safe(fmt.Sprintf(yourKeys, review.Join(role.Sets, ", "))))
	}
	if role.Branch != "" {
		parts = append(parts, fmt.Sprintf(ownWorktree, role.Branch))
	}
	if len(role.Delegates) > 0 {
		rows := []string{yourDelegates}
		for _, delegate := range role.Delegates {
			rows = append(rows, join(": ", []string{"- " + string(delegate.Name), delegate.Description}))
		}
		parts = append(parts, joinSafe(rows))
	}
	return Paragraphs(append(parts, Memory(pinned))...)
}

// Memory gives pinned facts whole, or "" for none.
func Memory(pinned []review.Heading) string {
	if len(pinned) == 0 {
		return ""
	}
	rows := []string{pinnedFacts}
	for _, fact := range pinned {
		body := fact.Outline()
		body.Links = nil // They lead to questions that are over, or into another workspace.
		rows = append(append(rows, "pinned — "+fact.Title()), bodyLines("  ", body, fact)...)
		for _, place := range body.Places {
			rows = append(rows, "  - at "+join(": ", []string{place.String(), place.Caption}))
		}
	}
	return joinSafe(rows)
}

// FitsOnePage reports whether texts can reach a model together through a hook.
func FitsOnePage(texts ...string) bool {
	return utf8.RuneCountInString(Paragraphs(texts...)) <= pageSize
}

// Tokens estimates what a heading costs in a writer's listing, at four characters to the token.
func Tokens(ws *review.Workspace, heading review.Heading, locate view.Locator) (int, error) {
	const charactersPerToken = 4
	row, err := Reader{WriterView: review.WriterView{Workspace: ws}, Locate: locate}.row(heading)
	return (utf8.RuneCountInString(row) + charactersPerToken - 1) / charactersPerToken, err
}
