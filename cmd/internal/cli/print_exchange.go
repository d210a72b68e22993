package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/team"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// reportExchanges says what came of an exchange with a remote, which broke off if broken is set.
// Each workspace that failed gets an error of its own.
func (a *app) reportExchanges(remote *team.Remote, exchanges []team.Exchange, broken error) error {
	if broken != nil && allUneventful(exchanges) {
		return broken
	}
	say := a.printExchanges
	if a.json {
		say = a.printExchangesJSON
	}
	if err := cmp.Or(say(remote.Name(), exchanges), a.out.Flush()); err != nil && !isClosedPipe(err) {
		return err
	}
	var failed error
	for _, exchange := range exchanges {
		if exchange.Err != nil {
			failed = exitError(report(os.Stderr, nil, fmt.Errorf("workspace %s: %w", exchange.Name, exchange.Err)))
		} else if len(exchange.Pushed) > 0 && len(exchange.Unshared) > 0 {
			warnUnshared(remote.Name(), exchange)
		}
	}
	return cmp.Or(broken, failed)
}

func isUneventful(e team.Exchange) bool {
	return e.Err == nil && e.PushedTo == "" && e.RenamedFrom == "" && (e.Arrival == team.NothingNew || e.Arrival == team.LeftDeleted)
}

func allUneventful(exchanges []team.Exchange) bool {
	return !slices.ContainsFunc(exchanges, func(e team.Exchange) bool { return !isUneventful(e) })
}

func warnUnshared(remote string, exchange team.Exchange) {
	var commits []string
	for _, commit := range exchange.Unshared {
		commits = append(commits, string(commit.Abbreviated()))
	}
	fmt.Fprintln(os.Stderr, view.Safe(fmt.Sprintf(
		"warning: %s is about commits that are not on %s (%s). Teammates see each question's code, and the full diff once you `git push` them.",
		exchange.Name, remote, shortTitle(strings.Join(commits, ", ")))))
}

func (a *app) printExchangesJSON(remote string, exchanges []team.Exchange) error {
	type entry struct {
		team.Exchange
		Error string `json:"error,omitempty"`
	}
	entries := make([]entry, len(exchanges))
	for i, exchange := range exchanges {
		entries[i].Exchange = exchange
		if exchange.Err != nil {
			entries[i].Error = exchange.Err.Error()
		}
	}
	return a.printJSON(struct {
		Remote     string  `json:"remote"`
		Workspaces []entry `json:"workspaces"`
	}{remote, entries})
}

func (a *app) printExchanges(remote string, exchanges []team.Exchange) error {
	p, err := a.printer()
	if err != nil {
		return err
	}
	if len(exchanges) == 0 {
		p.line(plain.of(remote + " has no workspace"))
	} else if allUneventful(exchanges) {
		p.line(plain.of("up to date with " + remote))
	}
	for _, exchange := range exchanges {
		p.exchange(exchange)
		if exchange.Arrival == team.Merged && exchange.PushedTo == "" && exchange.Err == nil {
			if err := p.unpushed(a.opened, exchange.Name, "  "); err != nil {
				return err
			}
		}
	}
	return nil
}

// unpushed says, after a margin, how much of a shared workspace the remote lacks, if anything.
func (p *printer) unpushed(repo *workspace.Repo, name workspace.Name, margin string) error {
	counts, err := team.Unpushed(repo, []workspace.Name{name})
	if counts[name] > 0 {
		p.flow(len(margin), plain.of(margin+review.Count(counts[name], "commit")+" unpushed; `git ws push` shares what you did"))
	}
	return err
}

func (p *printer) exchange(e team.Exchange) {
	head := func(text string) { p.flow(2, bold.of(string(e.Name)), plain.of(": "+text)) }
	if e.RenamedFrom != "" {
		head(fmt.Sprintf("renamed from %s, as it was on %s", e.RenamedFrom, e.PulledFrom))
	}
	switch e.Arrival {
	case team.NothingNew:
	case team.LeftDeleted:
		head(fmt.Sprintf("you deleted it, and it has not changed since; `git ws restore %s` brings it back", e.Name))
	case team.NewWorkspace, team.FastForwarded, team.Merged:
		how := map[team.Arrival]string{team.NewWorkspace: "new", team.FastForwarded: "pulled", team.Merged: "merged"}[e.Arrival]
		head(how + " from " + e.PulledFrom + whatIsNew(e.News))
		p.afterPull(e)
	}
	if len(e.Pushed) > 0 {
		head("pushed to " + e.PushedTo + " as " + strings.Join(e.Pushed, " and "))
	}
	if len(e.Removed) > 0 {
		head("renamed on " + e.PushedTo + ", which no longer has " + strings.Join(e.Removed, " or "))
	}
}

func whatIsNew(news team.News) string {
	all := view.Listed(view.CountedNoun(news.Questions, "new question"), view.CountedNoun(news.Answers, "new answer"), view.CountedNoun(news.Facts, "new fact"),
		view.CountedNoun(news.Tours, "new tour"), view.CountedNoun(news.Notes, "new note"), view.CountedNoun(news.Approvals, "new approval"), view.Counted(news.Changed, "changed"), view.Counted(news.Dropped, "dropped"))
	if all == "" {
		return ""
	}
	return ": " + all
}

func (p *printer) afterPull(e team.Exchange) {
	note := func(style style, format string, args ...any) { p.flow(4, style.of("  "+fmt.Sprintf(format, args...))) }
	if goal := e.News.Goal; goal != nil {
		note(plain, "goal: %s", cmp.Or(*goal, "none"))
	}
	if e.GoalReplaced != "" {
		note(yellow, "both sides changed the goal; the later one replaced “%s”", e.GoalReplaced)
	}
	if e.News.Rules {
		note(plain, "the rules have changed")
	}
	if e.News.Finished {
		note(yellow, "the review is finished; `git ws -w %s finish` stops any writer of yours", e.Name)
	}
	if e.News.Waiting > 0 {
		note(yellow, "%d waiting for you", e.News.Waiting)
	}
	if e.News.ToAccept > 0 {
		note(plain, "held back from any writer of yours until `git ws accept`: %s", e.News.HeldBack)
	}
	if e.Chosen {
		note(plain, "`git ws` opens it")
	}
}
