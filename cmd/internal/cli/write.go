package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/printed"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// requestCommand describes a command that makes the request of its own name, on the heading that is
// its first argument. Further arguments are more headings if its use has "ID...", and otherwise the text.
type requestCommand struct {
	use, short, long, example string
	suggestFor                []string
	// name is the request's, if that is not the command's.
	name action.Name
	// text names the argument after the ID, as for [takes], and choices completes it.
	text    string
	choices cobra.CompletionFunc
	// now and note give it --now and --message. Undo, if set, is the help of its --undo.
	now, note bool
	undo      string
	// flags adds any others, which fill in [app.request].
	flags func(*cobra.Command)
	// run, if set, takes the arguments after the ID and makes the request itself.
	run func(*cobra.Command, []string) error
}

func (a *app) requestCommands(rows []requestCommand) (commands []*cobra.Command) {
	for _, row := range rows {
		commands = append(commands, a.requesting(row))
	}
	return commands
}

func (a *app) requesting(row requestCommand) *cobra.Command {
	cmd := a.withSeen(&cobra.Command{Use: row.use, Short: row.short, Long: row.long, Example: row.example, SuggestFor: row.suggestFor})
	name, isOnMany := cmp.Or(row.name, action.Name(cmd.Name())), strings.Contains(row.use, "ID...")
	cmd.Args, cmd.ValidArgsFunction = takes("ID"), inOrder(a.completeOffered(name))
	if isOnMany {
		cmd.Args, cmd.ValidArgsFunction = takes("ID..."), a.completeOffered(name)
	} else if row.text != "" {
		cmd.Args = takes("ID", row.text)
	}
	if row.choices != nil {
		cmd.ValidArgsFunction = inOrder(a.completeOffered(name), row.choices)
	}
	if row.now {
		a.withNow(cmd)
	}
	if row.note {
		cmd.Flags().StringVarP(&a.request.Text, "message", "m", "", "tell the writer `NOTE` with it")
	}
	if row.undo != "" {
		cmd.Flags().BoolVar(&a.request.Undo, "undo", false, row.undo)
	}
	if row.flags != nil {
		row.flags(cmd)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if a.request.Name = name; isOnMany {
			a.request.IDs, args = idsOf(args), nil
		} else {
			a.request.ID, args = review.ID(args[0]), args[1:]
		}
		if a.request.ID == "" && !isOnMany || slices.Contains(a.request.IDs, "") {
			return withHint(errors.New("the ID is empty"), "`git ws list` shows the ids.")
		}
		switch {
		case row.run != nil:
			return row.run(cmd, args)
		case len(args) > 0:
			if a.request.Text, err = givenText(args); err != nil {
				return err
			}
			return a.act(a.request)
		}
		return a.actKeepingText(a.request)
	}
	if strings.Contains(row.use, "[TEXT]") {
		withTextOption(cmd, 1)
	}
	return cmd
}

// act carries out a request in the workspace that the command means, and says what came of it.
func (a *app) act(request action.Request) error {
	if slices.Contains([]action.Name{action.SetGoal, action.SetShared, action.AddRule, action.AddField, action.Approval}, request.Name) {
		if err := a.makeBranchWorkspace(); err != nil {
			return err
		}
	}
	return a.write(func(ws *workspace.Workspace) (action.Receipt, error) {
		receipt, err := a.execute(ws, request)
		if stale, isStale := errors.AsType[*action.StaleProposalError](err); isStale && len(stale.Deliveries) > 0 {
			err = withHint(err, "%s", hooks.Describe(stale.Deliveries[0], ws.Name(), adapters()))
		}
		return receipt, err
	})
}

// beforeWriting returns the workspace that the command means, and a printer. That is
// made first, so that a bad setting cannot fail a command that has already written.
func (a *app) beforeWriting() (*workspace.Workspace, *printer, error) {
	ws, err := a.workspace()
	if err != nil {
		return nil, nil, err
	}
	p, err := a.printer()
	return ws, p, err
}

// write runs a change to the workspace that the command means, and prints its receipt.
func (a *app) write(change func(*workspace.Workspace) (action.Receipt, error)) error {
	ws, p, err := a.beforeWriting()
	if err != nil {
		return err
	}
	receipt, err := change(ws)
	if err != nil {
		return err
	}
	return a.printReceipt(p, ws, receipt)
}

func (a *app) printReceipt(p *printer, ws *workspace.Workspace, receipt action.Receipt) (err error) {
	switch {
	case a.json:
		err = a.printJSON(reports.Written{ID: receipt.ID, Commit: receipt.Commit})
	case receipt.Changed:
		p.change(ws, receipt)
	case receipt.Said != "":
		p.line(plain.of(receipt.Said))
	default:
		p.line(plain.of("nothing changed"))
	}
	a.warnAll(receipt.Warnings)
	return err
}

// warnAll prints warnings after what has been printed so far.
func (a *app) warnAll(warnings []string) {
	for _, warning := range warnings {
		_ = a.out.Flush() // The last Flush reports a failure.
		warn(warning)
	}
}

func warn(text string) { fmt.Fprintln(os.Stderr, "warning:", safeLines(text)) }

func (p *printer) change(ws *workspace.Workspace, receipt action.Receipt) {
	p.flow(2, eventSpans(receipt.Event, receipt.After.Get)...)
	for _, anchor := range receipt.Anchors {
		p.anchor(anchor)
	}
	p.deliveries(ws.Name(), receipt.Deliveries)
	if receipt.Event.Verb == review.HeldBack {
		p.flow(0, dim.of(action.NotSent+" `git ws send` hands over all that you hold back."))
	}
	if receipt.Unpushed {
		p.flow(0, dim.of(action.NotPushed+" `git ws push` shares it."))
	}
	if !p.watched || len(screen.DealtWith(receipt.Event)) == 0 {
		return
	}
	// A person who is going down the walk is told what comes next.
	if walk := receipt.After.Walk(); len(walk) > 0 {
		p.flow(2, dim.of(fmt.Sprintf("next of %d: ", len(walk))), yellow.of(string(walk[0].ID())), plain.of("  "+shortTitle(walk[0].Title())))
		remember(ws, printed.Row, printed.VersionsOf(walk[0]))
	}
}

// eventSpans says what happened. An event that has no words of its own borrows its heading's title.
func eventSpans(event review.Event, get func(review.ID) (review.Heading, bool)) []span {
	event.Detail = shortTitle(event.Detail)
	words := view.Moment{Event: event}.Words()
	spans := []span{plain.of(words)}
	if len(event.IDs) == 1 && strings.HasSuffix(words, " "+string(event.IDs[0])) {
		if heading, found := get(event.IDs[0]); found {
			spans = append(spans, dim.of("  "+shortTitle(heading.Title())))
		}
	}
	return spans
}

const longestTitle = 72

func shortTitle(title string) string { return review.Shorten(title, longestTitle) }

// anchor quotes the start of a place that was just given, so that a wrong number shows.
func (p *printer) anchor(anchor review.Anchor) {
	spans := []span{cyan.of("  " + anchor.Place.String())}
	if len(anchor.Lines) > 0 {
		spans = append(spans, dim.of("  "+shortTitle(strings.TrimSpace(anchor.Lines[0]))))
	} else if why := view.WhyNoExcerpt(anchor.Lack); why != "" {
		spans = append(spans, dim.of("  "+why))
	}
	p.flow(4, spans...)
}

// deliveries says how each writer will hear.
func (p *printer) deliveries(name workspace.Name, deliveries []writers.Delivery) {
	for _, delivery := range deliveries {
		p.flow(0, dim.of(hooks.Describe(delivery, name, adapters())))
	}
}
