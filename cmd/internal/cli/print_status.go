package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/team"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// shortStatus is never coloured or wrapped, since a prompt must know its width.
func (a *app) shortStatus(standings []reports.WorkspaceStatus, away bool) {
	var parts []string
	for _, standing := range standings {
		items := []string{string(standing.Name) + ": " + standing.Counts.String()}
		if standing.Finished {
			parts = append(parts, string(standing.Name)+": finished")
			continue
		}
		for _, writer := range standing.Writers {
			switch {
			case writer.Activity == writers.Busy && writer.Holds != "":
				items = append(items, fmt.Sprintf("%s on %s", writer.Name, writer.Holds))
			case !slices.Contains([]writers.Activity{writers.Busy, writers.Gone, writers.Waiting}, writer.Activity):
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

func (a *app) printStatus(standings []reports.WorkspaceStatus, away bool) error {
	p, err := a.printer()
	if err != nil {
		return err
	}
	var remotes []string
	if slices.ContainsFunc(standings, func(s reports.WorkspaceStatus) bool { return !s.Pushed }) {
		if remotes, err = team.RemoteNames(a.opened); err != nil {
			return err
		}
	}
	for i, standing := range standings {
		if i > 0 {
			p.line()
		}
		p.standing(standing, len(remotes) > 0)
	}
	if err := a.printWhatIsMeant(p, standings); err != nil {
		return err
	}
	if away {
		p.flow(0, yellow.of("You are away: "), plain.of("writers are denied whatever needs a permission. `git ws away off` ends that."))
	}
	return nil
}

// printWhatIsMeant explains a status in which no workspace has the mark.
func (a *app) printWhatIsMeant(p *printer, standings []reports.WorkspaceStatus) error {
	_, err := a.workspace()
	if onBranch, found := errors.AsType[*workspace.NoneOnBranchError](err); found {
		p.flow(0, dim.of(fmt.Sprintf("Branch %s has no workspace. `git ws new` starts one.", onBranch.Branch)))
	} else if errors.Is(err, workspace.ErrNoWorkspace) {
		p.flow(0, plain.of("There is no workspace here. "+waysToStart))
		return nil
	} else if err != nil && !workspace.IsNoneMeant(err) {
		return err
	}
	if len(standings) == 0 {
		p.flow(0, plain.of("Every workspace is finished. `git ws status --all` lists them."))
	}
	return nil
}

func (p *printer) standing(standing reports.WorkspaceStatus, hasRemote bool) {
	mark := "  "
	if standing.Chosen {
		mark = "* "
	}
	p.title(mark, standing.Name, standing.Goal)

	width := len("for the writer")
	for _, writer := range standing.Writers {
		width = max(width, len(writer.Name))
	}
	padded := func(name string) string { return fmt.Sprintf("    %-*s  ", width, name) }
	row := func(name span, rest ...span) {
		name.text = padded(name.text)
		p.flow(len(name.text), append([]span{name}, rest...)...)
	}
	switch {
	case standing.Finished:
		row(dim.of("finished"), dim.of(fmt.Sprintf("`git ws switch %s` reopens it", standing.Name)))
	case standing.FinishWaits:
		row(plain.of("ending"), yellow.of(fmt.Sprintf("%s; your writers go on until `git ws -w %s finish`", view.FinishWaits, standing.Name)))
	case standing.WhyFinish != "":
		row(plain.of("ending"), yellow.of(fmt.Sprintf("%s; `git ws -w %s finish` ends the review", standing.WhyFinish, standing.Name)))
	}
	counts := standing.Counts
	yours := view.Listed(view.Counted(counts.FromTeammates+standing.Unaccepted, "to accept"), view.Counted(counts.Asked, "to answer"),
		view.Counted(counts.Finished, "to settle"), view.Counted(counts.UnreadFacts+counts.UnreadTours, "to read"), view.CountedNoun(counts.NotesForUser, "note"))
	if yours != "" {
		row(plain.of("for you"), yellow.bold().of(yours))
	} else {
		row(plain.of("for you"), dim.of("nothing"))
	}
	row(plain.of("for the writer"), plain.of(cmp.Or(view.Listed(view.Counted(counts.Held, "in hand"), view.Counted(counts.Yours, "to do")), "nothing")))
	if counts.ToSend > 0 {
		row(plain.of("held back"), yellow.of(review.Count(counts.ToSend, "subject")), dim.of("; `git ws send` hands over what is held"))
	} else if standing.Holding {
		row(plain.of("held back"), dim.of("nothing yet; holding is on, so your new subjects will wait"))
	}
	if aside := view.Listed(view.Counted(counts.Settled, "settled"), view.Counted(counts.Later, "for later")); aside != "" {
		row(dim.of("for nobody"), dim.of(aside))
	}
	for _, key := range slices.Sorted(maps.Keys(standing.Shared)) {
		row(plain.of("shared"), dim.of(key+"="), plain.of(standing.Shared[key]))
	}
	for _, approval := range standing.Approvals {
		look := yellow
		if approval.IsCurrent() {
			look = green
		}
		row(plain.of("approval"), look.of(approval.Words()))
	}
	if standing.Unposted > 0 {
		row(plain.of("to post"), yellow.of(review.Count(standing.Unposted, "heading")), dim.of("; `git ws pr push` shows what would go"))
	}
	switch {
	case standing.Unpushed > 0:
		row(plain.of("unpushed"), plain.of(review.Count(standing.Unpushed, "commit")))
	case !standing.Pushed && hasRemote:
		row(dim.of("unpushed"), dim.of("all of it; `git ws push` shares it"))
	}
	for _, writer := range standing.Writers {
		p.writer(standing.Name, writer, padded(string(writer.Name)))
	}
	if advice := standing.Memory.Advice; advice != "" {
		row(plain.of("memory"), yellow.of(advice))
	}
}

// writer says, beside a label, what a writer is doing, and under that what holds it up.
func (p *printer) writer(ws workspace.Name, writer writers.WriterStatus, label string) {
	doing := plain.of(writer.Doing())
	if writer.IsStuck() {
		doing.style = red
	}
	spans := []span{magenta.of(label), doing}
	if writer.Holds != "" {
		spans = append(spans, plain.of(", on "), yellow.of(string(writer.Holds)), plain.of("  "+shortTitle(writer.Title)))
	}
	p.flow(len(label), spans...)
	under := func(text span) { p.flow(len(label), plain.of(strings.Repeat(" ", len(label))), text) }
	for line := range strings.Lines(writer.Trouble) {
		under(red.of(strings.TrimSuffix(line, "\n")))
	}
	if asked := writer.Permission; asked != nil {
		under(cyan.of(asked.Call))
		under(dim.of(howToPermit(ws, writer.Name)))
	}
}
