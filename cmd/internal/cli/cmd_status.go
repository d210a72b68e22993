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
	Unpushed *int             `json:"unpushed,omitempty"`
	Memory   workspace.Memory `json:"memory"`
}

func (a *app) statusCommand() *cobra.Command {
	var short, size bool
	cmd := &cobra.Command{
		Use:   "status [--short | --size]",
		Short: "Say what waits on whom, in every workspace",
		Long: `A * marks the workspace that commands mean. With --short it is one line about
that one, or nothing when there is no workspace. With --size it is what each
of that one's headings costs in a writer's listing.`,
		Example: "git ws status\nPS1='$(git ws status --short 2>/dev/null) \\$ '",
		Args:    takes(),
		RunE: func(*cobra.Command, []string) error {
			if size {
				return a.statusSize()
			}
			return a.status(short)
		},
	}
	cmd.Flags().BoolVarP(&short, "short", "s", false, "print one line, for a prompt or a status bar")
	cmd.Flags().BoolVar(&size, "size", false, "print each heading's size, in estimated tokens")
	cmd.MarkFlagsMutuallyExclusive("short", "size")
	return a.withJSON(cmd)
}

func (a *app) status(short bool) error {
	inFull := a.json || !short
	standings, unreadable := a.standings(short || a.name != "", inFull)
	if unreadable != nil && len(standings) == 0 {
		return unreadable
	}
	if inFull {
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
func (a *app) standings(onlyChosen, withMemory bool) ([]standing, error) {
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
		standing, each, err := a.standingOf(name, ws)
		if err != nil {
			unreadable = errors.Join(unreadable, err)
			continue
		}
		if withMemory { // Now, while the workspace need not be read again.
			standing.Memory, err = each.Memory()
		}
		standings, unreadable = append(standings, standing), errors.Join(unreadable, err)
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

// standingOf spares a prompt from looking for the chosen workspace twice. Chosen may be nil.
func (a *app) standingOf(name workspace.Name, chosen *workspace.Workspace) (found standing, ws *workspace.Workspace, err error) {
	if ws, found.Chosen = chosen, chosen != nil && chosen.Name() == name; !found.Chosen {
		if ws, err = a.workspaceNamed(string(name)); err != nil {
			return found, nil, err
		}
	}
	found.Status, err = currentStatus(ws)
	return found, ws, err
}

func currentStatus(ws *workspace.Workspace) (workspace.Status, error) {
	snapshot, err := ws.Read()
	if err != nil {
		return workspace.Status{}, err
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
	padded := func(name string) string { return fmt.Sprintf("    %-*s  ", width, name) }
	row := func(name span, rest ...span) {
		name.text = padded(name.text)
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
		p.writer(standing.Name, writer, padded(string(writer.Name)))
	}
	if advice := standing.Memory.Advice; advice != "" {
		row(plain.of("memory"), yellow.of(advice))
	}
}
