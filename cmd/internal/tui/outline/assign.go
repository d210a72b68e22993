package outline

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
)

// anyWriter is what the user types to take an assignment back.
const anyWriter = "none"

// askWriter asks whom a question is for. The start of one name is enough.
func askWriter(state *ui.State, heading review.Heading) ui.Request {
	if heading.IsFact() {
		return ui.Say{Text: "Only a question can be assigned."}
	}
	writers, err := state.Writers()
	if err != nil {
		return ui.Fail{Err: err}
	}
	var names []string
	for _, writer := range writers {
		names = append(names, string(writer.Name))
	}
	names = append(names, anyWriter)
	return ui.Ask{Label: "Assign to which writer?", Offers: names, Submit: func(text string) ui.Request {
		text = cmp.Or(strings.TrimSpace(text), anyWriter)
		if begun := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, text) }); len(begun) == 1 {
			text = begun[0]
		}
		if text == anyWriter {
			return ui.Do{Act: review.Assign{ID: heading.ID()}}
		}
		assign := ui.Do{Act: review.Assign{ID: heading.ID(), To: review.WriterName(text)}}
		if slices.Contains(names, text) {
			return assign
		}
		return ui.Confirm{Question: view.UnknownWriter(review.WriterName(text)) + " Have the question wait for one?", Then: assign}
	}}
}
