package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// tell says what came of an exchange with a remote, which broke off if broken is set.
// Each workspace that failed gets an error of its own.
func (a *app) tell(remote *workspace.Remote, exchanges []workspace.Exchange, broken error) error {
	if broken != nil && !slices.ContainsFunc(exchanges, func(e workspace.Exchange) bool { return !isUneventful(e) }) {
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

func warnUnshared(remote string, exchange workspace.Exchange) {
	var commits []string
	for _, commit := range exchange.Unshared {
		commits = append(commits, string(commit.Abbreviated()))
	}
	fmt.Fprintln(os.Stderr, view.Safe(fmt.Sprintf(
		"warning: %s is about commits that are not on %s (%s). Teammates see each question's code, and the full diff once you `git push` them.",
		exchange.Name, remote, shortTitle(strings.Join(commits, ", ")))))
}

func (a *app) printExchangesJSON(remote string, exchanges []workspace.Exchange) error {
	type entry struct {
		workspace.Exchange
		Error string `json:"error,omitempty"`
	}
	entries := make([]entry, len(exchanges))
	for i, exchange := range exchanges {
		if entries[i].Exchange = exchange; exchange.Err != nil {
			entries[i].Error = exchange.Err.Error()
		}
	}
	return a.printJSON(struct {
		Remote     string  `json:"remote"`
		Workspaces []entry `json:"workspaces"`
	}{remote, entries})
}

func (a *app) printExchanges(remote string, exchanges []workspace.Exchange) error {
	p, err := a.printer()
	if err != nil {
		return err
	}
	if len(exchanges) == 0 {
		p.line(plain.of(remote + " has no workspace"))
	} else if !slices.ContainsFunc(exchanges, func(e workspace.Exchange) bool { return !isUneventful(e) }) {
		p.line(plain.of("up to date with " + remote))
	}
	for _, exchange := range exchanges {
		p.exchange(remote, exchange)
	}
	return nil
}

func (p *printer) exchange(remote string, e workspace.Exchange) {
	head := func(text string) { p.flow(2, bold.of(string(e.Name)), plain.of(": "+text)) }
	switch e.Arrival {
	case workspace.NothingNew:
	case workspace.LeftDeleted:
		head(fmt.Sprintf("you deleted it, and it has not changed since; `git ws restore %s` brings it back", e.Name))
	case workspace.NewWorkspace:
		head("new from " + remote + whatIsNew(e.News))
		p.afterPull(e)
	case workspace.FastForwarded:
		head("pulled from " + remote + whatIsNew(e.News))
		p.afterPull(e)
	case workspace.Merged:
		head("merged from " + remote + whatIsNew(e.News))
		p.afterPull(e)
	}
	if len(e.Pushed) > 0 {
		head("pushed to " + remote + " as " + strings.Join(e.Pushed, " and "))
	}
}

func whatIsNew(news workspace.News) string {
	added := func(count int, noun string) tallied {
		_, nouns, _ := strings.Cut(review.Count(count, noun), " ")
		return tallied{count, "new " + nouns}
	}
	all := tally(added(news.Questions, "question"), added(news.Answers, "answer"), added(news.Facts, "fact"),
		tallied{news.Changed, "changed"}, tallied{news.Dropped, "dropped"})
	if all == "" {
		return ""
	}
	return ": " + all
}

func (p *printer) afterPull(e workspace.Exchange) {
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
	if e.News.Waiting > 0 {
		note(yellow, "%d waiting for you", e.News.Waiting)
	}
	if e.News.ToAccept > 0 {
		note(plain, "%d held back from your writers until `git ws accept`", e.News.ToAccept)
	}
	if e.Chosen {
		note(plain, "`git ws` opens it")
	}
}

// remoteWayOut is [wayOut] for the errors of pushing and pulling, and "" for others.
func remoteWayOut(err error) string {
	if unknown, is := errors.AsType[*workspace.UnknownRemoteError](err); is {
		if len(unknown.Others) == 0 {
			return "Add one with `git remote add origin URL`."
		}
		return "The remotes are: " + strings.Join(unknown.Others, ", ") + "."
	}
	if refused, is := errors.AsType[*workspace.RefusedCopyError](err); is {
		if refusal, is := errors.AsType[*review.Refusal](err); is && refusal.Reason == review.LaterFormat {
			return "Nothing of it was taken. Upgrade git-ws."
		}
		return fmt.Sprintf("Nothing of it was taken. Ask whoever pushed it to mend it, or remove it with `git push %s --delete %s`.",
			refused.Remote, refused.Ref)
	}
	if rejected, is := errors.AsType[*workspace.RejectedError](err); is {
		if rejected.IsBranch() {
			return "Nothing is lost. Check that you may push there, and run the command again."
		}
		return fmt.Sprintf("Nothing is lost. If this host takes only branches, run `git ws push %s --branch`.", rejected.Remote)
	}
	if _, is := errors.AsType[*workspace.UntrackedError](err); is {
		return "Pass --yes to publish that. To keep it out, drop the headings that quote it, and run `git ws compact`."
	}
	switch {
	case errors.Is(err, workspace.ErrReplacesHistory):
		return "Run `git ws push --replace`. Teammates' clones still merge afterwards."
	case errors.Is(err, workspace.ErrTransport):
		return "Nothing is lost. Check the remote with `git ls-remote`, and run the command again."
	}
	return ""
}
