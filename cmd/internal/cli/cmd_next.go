package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/printed"
	"git-ws/review/view"
	"git-ws/review/writers"
)

func (a *app) nextCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "next",
		Short:   "Show the next thing that waits on you, with its code",
		Long:    "Questions come first, then finished work, then unread notes and facts.",
		Example: "git ws next",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.next() },
	})
}

func (a *app) next() error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	if walk := snapshot.Walk(); len(walk) > 0 {
		remember(ws, printed.Whole, printed.VersionsOf(walk[0]))
		notes := noted(moves(walk[0]), toSend(snapshot.Workspace))
		if snapshot.IsFinished() {
			notes = noted(fmt.Sprintf("this review is finished; git ws switch %s reopens it", ws.Name()))
		}
		return a.showOne(ws, snapshot, walk[0], fmt.Sprintf("1 of %d%s", len(walk), notes))
	}
	if a.json {
		return a.printJSON(nil)
	}
	status, err := writers.StatusOf(ws, snapshot)
	if err != nil {
		return err
	}
	p, err := a.printer()
	if err != nil {
		return err
	}
	p.flow(0, plain.of(nothingNext(status)))
	if held := toSend(snapshot.Workspace); held != "" {
		p.flow(0, yellow.of(held))
	}
	for _, writer := range status.Writers {
		if writer.Holds != "" || writer.IsStuck() {
			p.writer(ws.Name(), writer, "  "+string(writer.Name)+"  ")
		}
	}
	rememberRequests(ws, status.Writers...)
	return p.unpushed(ws.Repo(), ws.Name(), "")
}

// toSend reminds the user of the subjects that they hold back. It is "" if there are none.
func toSend(ws *review.Workspace) string {
	if held := view.Count(ws.Headings()).HeldBack(); held != "" {
		return held + ", until `git ws send`"
	}
	return ""
}

// nothingNext says where the work is when the walk is empty.
func nothingNext(status writers.Status) string {
	opening, who := "Nothing waits on you", "the writer has"
	if slices.ContainsFunc(status.Writers, writers.WriterStatus.IsStuck) {
		opening = "No question waits on you"
	}
	switch {
	case status.Counts.ForWriter() == 0:
		return opening + "."
	case len(status.Writers) == 1:
		who = string(status.Writers[0].Name) + " has"
	case len(status.Writers) > 1:
		who = "the writers have"
	}
	return fmt.Sprintf("%s; %s %s.", opening, who, review.Count(status.Counts.ForWriter(), "question"))
}

// moves names the commands that a heading usually takes, the likeliest in full.
func moves(heading review.Heading) string {
	offers := action.OffersOn(heading, nil).ByRank()
	for i, offer := range offers {
		if offer.Request.Name == action.Assign && heading.IsOpenComment() { // That command would need a writer's name.
			offers[i].Request.Name = action.Accept
		}
	}
	first := offers[0].Request
	text := fmt.Sprintf("git ws %s %s", first.Name, heading.ID())
	var others []string
	if first.Option > 0 {
		text, others = text+" --option N", []string{"TEXT"}
	} else if offers[0].Ask != "" {
		text += " TEXT"
	}
	for _, offer := range offers {
		if name := offer.Request.Name; offer.Rank <= action.Usual && !offer.Request.Undo && name != first.Name && !slices.Contains(others, string(name)) {
			others = append(others, string(name))
		}
	}
	if heading.AsksToApply() {
		others = append(others, "diff")
	}
	return strings.TrimSuffix(text+", or "+strings.Join(others, ", "), ", or ")
}
