package cli

import (
	"fmt"
	"strconv"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/prompt"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// sizes is what a workspace's headings cost a writer, in estimated tokens.
type sizes struct {
	Workspace workspace.Name `json:"workspace"`
	Headings  []headingSize  `json:"headings"`
	Tokens    int            `json:"tokens"`
}

type headingSize struct {
	ID     review.ID `json:"id"`
	Title  string    `json:"title"`
	Tokens int       `json:"tokens"`
}

func (a *app) statusSize() error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	accepted, locate := snapshot.Accepted(), code.Locator(ws.Repo()) // A writer is given nothing else.
	headings, all := accepted.Headings(), sizes{Workspace: ws.Name(), Headings: []headingSize{}}
	for _, heading := range headings {
		tokens, err := prompt.Tokens(accepted, heading, locate)
		if err != nil {
			return err
		}
		all.Headings = append(all.Headings, headingSize{heading.ID(), heading.Title(), tokens})
		all.Tokens += tokens
	}
	return a.printPaged(all, func(p *printer) {
		width := len(strconv.Itoa(all.Tokens))
		for i, heading := range headings {
			p.row(screen.RowOf(heading), fmt.Sprintf("%*d  ", width, all.Headings[i].Tokens))
		}
		p.line(bold.of(strconv.Itoa(all.Tokens)), plain.of("  tokens in all, estimated"))
	})
}
