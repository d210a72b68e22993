package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// standing is a workspace's status, and whether it is the one that commands mean.
type standing struct {
	workspace.Status
	Chosen bool `json:"chosen"`
	// Unpushed counts the commits that no remote has. It is left out for a workspace that was never shared.
	Unpushed *int `json:"unpushed,omitempty"`
}

func (a *app) statusCommand() *cobra.Command {
	var short bool
	cmd := &cobra.Command{
		Use:   "status [--short]",
		Short: "Say what waits on whom, in every workspace",
		Long: `A * marks the workspace that commands mean. With --short it is one line about
that one, or nothing when there is no workspace.`,
		Example: "git ws status\nPS1='$(git ws status --short 2>/dev/null) \\$ '",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.status(short) },
	}
	cmd.Flags().BoolVarP(&short, "short", "s", false, "print one line, for a prompt or a status bar")
	return a.withJSON(cmd)
}

func (a *app) status(short bool) error {
	standings, unreadable := a.standings(short || a.name != "")
	if unreadable != nil && len(standings) == 0 {
		return unreadable
	}
	if a.json || !short {
		unreadable = errors.Join(unreadable, a.countUnpushed(standings))
	}
	away, err := workspace.Away()
	if err != nil {
		return err
	}
	if a.json {
		return errors.Join(unreadable, a.printJSON(struct {
			Workspaces []standing `json:"workspaces"`
			Away       bool       `json:"away"`
		}{standings, away}))
	}
	if short {
		a.shortStatus(standings, away)
		return unreadable
	}
	p, err := a.printer()
	if err != nil {
		return err
	}
	if len(standings) == 0 {
		p.line(plain.of("There is no workspace here. Make one with `git ws new`."))
	}
	for i, standing := range standings {
		if i > 0 {
			p.line()
		}
		p.standing(standing)
	}
	if away {
		p.flow(0, yellow.of("You are away: "), plain.of("writers are denied whatever needs a permission. `git ws away off` ends that."))
	}
	return unreadable
}

// standings reads every workspace, or only the chosen one if there is one. One
// that cannot be read is in the error, and does not hide the others.
func (a *app) standings(onlyChosen bool) ([]standing, error) {
	var chosen workspace.Name
	ws, err := a.workspace()
	if _, unchosen := errors.AsType[*workspace.UnchosenError](err); err == nil {
		chosen = ws.Name()
	} else if !unchosen && !errors.Is(err, workspace.ErrNoWorkspace) {
		return nil, err
	}
	names := []workspace.Name{chosen}
	if !onlyChosen || chosen == "" {
		if names, err = a.opened.Names(); err != nil {
			return nil, err
		}
	}
	standings := []standing{}
	var unreadable error
	for _, name := range names {
		if status, err := a.statusOf(name, ws); err != nil {
			unreadable = errors.Join(unreadable, err)
		} else {
			standings = append(standings, standing{Status: status, Chosen: name == chosen})
		}
	}
	return standings, unreadable
}

func (a *app) countUnpushed(standings []standing) error {
	names := make([]workspace.Name, len(standings))
	for i, standing := range standings {
		names[i] = standing.Name
	}
	counts, err := a.opened.Unpushed(names)
	for i, name := range names {
		if count, shared := counts[name]; shared {
			standings[i].Unpushed = &count
		}
	}
	return err
}

// statusOf spares a prompt from looking for the chosen workspace twice. Chosen may be nil.
func (a *app) statusOf(name workspace.Name, chosen *workspace.Workspace) (status workspace.Status, err error) {
	ws := chosen
	if ws == nil || ws.Name() != name {
		if ws, err = a.workspaceNamed(string(name)); err != nil {
			return status, err
		}
	}
	snapshot, err := ws.Read()
	if err != nil {
		return status, err
	}
	return ws.Status(snapshot)
}

// shortStatus is never coloured or wrapped, since a prompt must know its width.
func (a *app) shortStatus(standings []standing, away bool) {
	var parts []string
	for _, standing := range standings {
		items := []string{string(standing.Name) + ": " + turns(standing.Counts)}
		for _, writer := range standing.Writers {
			switch {
			case writer.Activity == workspace.Busy && writer.Holds != "":
				items = append(items, fmt.Sprintf("%s on %s", writer.Name, writer.Holds))
			case writer.Activity != workspace.Busy && writer.Activity != workspace.Gone && writer.Activity != workspace.Waiting:
				items = append(items, fmt.Sprintf("%s %s", writer.Name, writer.Doing()))
			}
		}
		parts = append(parts, strings.Join(items, ", "))
	}
	if len(parts) > 0 && away {
		parts = append(parts, "away")
	}
	if len(parts) > 0 {
		fmt.Fprintln(a.out, view.Safe(strings.Join(parts, "; ")))
	}
}

func (p *printer) standing(standing standing) {
	mark := "  "
	if standing.Chosen {
		mark = "* "
	}
	p.title(standing.Name, standing.Goal, green.of(mark))

	width := len("for the writer")
	for _, writer := range standing.Writers {
		width = max(width, len(writer.Name))
	}
	row := func(name span, rest ...span) {
		name.text = fmt.Sprintf("    %-*s  ", width, name.text)
		p.flow(len(name.text), append([]span{name}, rest...)...)
	}
	counts := standing.Counts
	yours := tally(tallied{counts.FromTeammates + standing.Unaccepted, "to accept"}, tallied{counts.Asked, "to answer"}, tallied{counts.Finished, "to settle"}, tallied{counts.UnreadFacts, "to read"})
	if yours != "" {
		row(plain.of("for you"), yellow.bold().of(yours))
	} else {
		row(plain.of("for you"), dim.of("nothing"))
	}
	row(plain.of("for the writer"), plain.of(cmp.Or(tally(tallied{counts.Held, "in hand"}, tallied{counts.Yours, "to do"}), "nothing")))
	if aside := tally(tallied{counts.Settled, "settled"}, tallied{counts.Later, "put off"}); aside != "" {
		row(dim.of("for nobody"), dim.of(aside))
	}
	if count := standing.Unpushed; count != nil && *count > 0 {
		row(plain.of("unpushed"), plain.of(review.Count(*count, "commit")))
	}
	for _, writer := range standing.Writers {
		row(magenta.of(string(writer.Name)), activity(standing.Status, writer)...)
	}
}

func activity(status workspace.Status, writer workspace.WriterStatus) []span {
	doing := plain.of(writer.Doing())
	if writer.IsStuck() {
		doing.style = red
	}
	if writer.Holds == "" {
		return []span{doing}
	}
	return []span{doing, plain.of(", on "), yellow.of(string(writer.Holds)), plain.of("  " + shortTitle(writer.Title))}
}
