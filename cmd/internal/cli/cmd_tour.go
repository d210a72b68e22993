package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/printed"
	"git-ws/review/screen"
	"git-ws/review/view"
)

func (a *app) tourCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "tour",
		Short: "Show the order in which the agent suggests reading the change",
		Long: `It lists each stop of the tour with its current lines, and then the changed
files that the tour leaves out. git ws review shows the files in this order.`,
		Example: "git ws tour\ngit ws tour --json",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.showTour() },
	})
}

func (a *app) showTour() error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	tour, found := snapshot.Tour()
	if !found {
		return withHint(errors.New("this workspace has no tour"), "Ask your agent for a tour of the change.")
	}
	doc, err := screen.NewReader(ws.Repo(), snapshot.Workspace, "").Read(tour)
	if err != nil {
		return err
	}
	listed, err := reports.TourOf(ws, snapshot, doc)
	if err != nil {
		warn("the files that are " + screen.NotInTour + " cannot be listed: " + err.Error())
	}
	remember(ws, printed.Whole, printed.VersionsOf(tour))

	words, places := screen.Document{}, []*screen.Place{}
	for _, block := range doc.Blocks {
		switch block := block.(type) {
		case screen.Text:
			words.Blocks = append(words.Blocks, block)
		case *screen.Place:
			places = append(places, block)
		}
	}
	return a.printPaged(listed, func(p *printer) {
		p.flow(2, yellow.of(string(tour.ID())+"  "), bold.of(tour.Title()), dim.of(noted(append(doc.Marks, doc.Byline(), tour.Change().Revspec)...)))
		p.blocks(words, "  ")
		p.line()
		for _, stop := range places {
			at, unsure := stop.Place, ""
			if at.Side == review.NewSide {
				if unsure = screen.DriftSuffix(stop.Now); !stop.Now.IsLost() {
					at = view.Now(at, stop.Now)
				}
			}
			p.stop(stop.Stop, "")
			p.line(plain.of("   "), cyan.of(at.WithSide()), yellow.of(unsure))
		}
		if len(listed.Rest) > 0 {
			p.line(bold.of(screen.NotInTour))
		}
		for _, path := range listed.Rest {
			p.line(plain.of("   " + path))
		}
	})
}

// stop prints a stop's label and risk.
func (p *printer) stop(stop review.Stop, margin string) {
	p.flow(len(margin)+3, plain.of(margin), bold.of(stop.Title()), red.of(noted(stop.Warning())))
}
