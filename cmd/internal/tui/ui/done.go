package ui

import (
	"git-ws/review"
	"git-ws/review/workspace"
)

// Done tells the views that the user's act was accepted. It follows the [Changed] that the act
// made, before any further key. Act is as it was asked for; a subject comes as a bare
// [review.Raise], and an undo as a bare [review.Undo].
type Done struct {
	Act    review.Act
	Result workspace.Result
}
