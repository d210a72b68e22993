package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/printed"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

func (a *app) tourCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "tour",
		Short: "Show the order in which to read the change",
		Long: `It lists the stops of the writer's tour at today's lines, and then the changed
files that no stop covers. git ws review shows the files in this order.`,
		Example: "git ws tour\ngit ws tour --json",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.showTour() },
	})
}

// stopJSON is a stop of git ws tour --json, or of a file in git ws review --json.
type stopJSON struct {
	Number  int              `json:"number"`
	Label   string           `json:"label"`
	File    string           `json:"file"`
	Line    int              `json:"line,omitempty"`
	EndLine int              `json:"end_line,omitempty"`
	Risk    string           `json:"risk,omitempty"`
	Now     *review.Position `json:"now,omitempty"`
}

func describeStop(stop review.Stop, at review.Place) stopJSON {
	return stopJSON{Number: stop.Number, Label: stop.Label, File: at.Path, Line: at.Line, EndLine: at.EndLine, Risk: stop.Risk}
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
	rest, err := notInTour(ws, snapshot, tour)
	if err != nil {
		warn("the files that are " + screen.NotInTour + " cannot be listed: " + err.Error())
	}
	remember(ws, printed.Whole, printed.VersionsOf(tour))

	words, stops, places := screen.Document{}, []stopJSON{}, []*screen.Place{}
	for _, block := range doc.Blocks {
		switch block := block.(type) {
		case screen.Text:
			words.Blocks = append(words.Blocks, block)
		case *screen.Place:
			stop := describeStop(block.Stop, block.Place)
			stop.Now = &block.Now
			stops, places = append(stops, stop), append(places, block)
		}
	}
	return a.printPaged(struct {
		ID      review.ID  `json:"id"`
		Label   string     `json:"label"`
		Note    []string   `json:"note"`
		Revspec string     `json:"revspec"`
		Stops   []stopJSON `json:"stops"`
		Rest    []string   `json:"not_in_tour"`
	}{tour.ID(), tour.Title(), tour.Outline().Texts(), tour.Change().Revspec, stops, rest}, func(p *printer) {
		p.flow(2, yellow.of(string(tour.ID())+"  "), bold.of(tour.Title()), dim.of(noted(append(doc.Marks, doc.Byline(), tour.Change().Revspec)...)))
		p.blocks(words, "  ")
		p.line()
		for _, stop := range places {
			at, unsure := stop.Place, ""
			if at.Side == review.NewSide {
				if unsure = screen.Unsure(stop.Now); !stop.Now.IsLost() {
					at = view.Now(at, stop.Now)
				}
			}
			p.stop(stop.Stop, "")
			p.line(plain.of("   "), cyan.of(at.WithSide()), yellow.of(unsure))
		}
		if len(rest) > 0 {
			p.line(bold.of(screen.NotInTour))
		}
		for _, path := range rest {
			p.line(plain.of("   " + path))
		}
	})
}

// notInTour names the files of a tour's change that no stop covers. It is nil only with an error.
func notInTour(ws *workspace.Workspace, snapshot *workspace.Snapshot, tour review.Heading) ([]string, error) {
	change, err := screen.OpenReview(ws.Repo(), ws, snapshot, screen.QueryAbout(tour))
	if err != nil {
		return nil, err
	}
	paths, order := []string{}, screen.TourIn(snapshot)
	for _, file := range change.Files {
		if len(order.Of(file).Stops) == 0 {
			paths = append(paths, file.Path)
		}
	}
	return paths, nil
}

// stop prints a stop's label and risk.
func (p *printer) stop(stop review.Stop, margin string) {
	p.flow(len(margin)+3, plain.of(margin), bold.of(stop.Title()), red.of(noted(stop.Warning())))
}
