package ui

import "git-ws/review"

// Label draws a question's state, or says that a heading is a fact.
func Label(heading review.Heading) string {
	look := stateLook(heading.State())
	if heading.IsUnread() {
		look = Cyan.With(Bold)
	}
	return look.Text(heading.State().Label())
}

func stateLook(state review.State) Style {
	switch state {
	case review.Refine:
		return Yellow.With(Bold)
	case review.Closing:
		return Green.With(Bold)
	case review.Todo:
		return Blue
	case review.Working:
		return Magenta
	case review.Maybe:
		return Cyan.With(Dim)
	default:
		return Dim
	}
}
