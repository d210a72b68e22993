package web

import (
	"git-ws/review/code"
	"git-ws/review/why"
)

// whyView is what was decided about the code that the user has picked.
type whyView struct {
	why.Found
	Place string
}

func (v *visit) why() error {
	var selection code.Selection
	if err := v.decode(&selection); err != nil {
		return err
	}
	found, err := why.OfSelection(v.Repo, selection)
	if err != nil {
		return err
	}
	return v.replyPart("why.html", whyView{found, selection.String()})
}
