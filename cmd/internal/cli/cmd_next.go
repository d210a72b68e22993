package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/writers"
)

func (a *app) nextCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "next",
		Short:   "Show the first thing that waits on you",
		Long:    "Questions come first, then finished work, then unread facts.",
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
		return a.showOne(ws.Repo(), snapshot, walk[0], fmt.Sprintf("1 of %d%s%s", len(walk), separator, moves(walk[0])))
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
	for _, writer := range status.Writers {
		if writer.Holds != "" || writer.IsStuck() {
			p.writer(ws.Name(), writer, "  "+string(writer.Name)+"  ")
		}
	}
	return nil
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

// moves names the commands that take a heading out of the walk.
func moves(heading review.Heading) string {
	switch id := heading.ID(); {
	case heading.AwaitsDecision():
		return fmt.Sprintf("git ws apply %s, or reject, diff, answer", id)
	case heading.FromTeammate():
		return fmt.Sprintf("git ws accept %s passes it to your writer; so does an answer", id)
	case heading.IsFact():
		return fmt.Sprintf("git ws read %s, or answer, what, pin", id)
	case heading.State() == review.Closing:
		return fmt.Sprintf("git ws settle %s, or answer to reopen it", id)
	case len(heading.Outline().Options) > 0:
		return fmt.Sprintf("git ws answer %s --option N, or TEXT", id)
	default:
		return fmt.Sprintf("git ws answer %s TEXT, or yes, no, what, later", id)
	}
}
