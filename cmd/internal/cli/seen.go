package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/printed"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// This file keeps a command off words that the user has not seen.

// withSeen gives a command that acts on something printed --seen, and --json.
func (a *app) withSeen(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Func("seen", "refuse unless the heading is at `VERSION`, from --json; \"any\" skips the check", func(text string) error {
		var versions action.Seen
		err := versions.UnmarshalText([]byte(text))
		a.seen = append(a.seen, versions...)
		return err
	})
	return a.withJSON(cmd)
}

func memoryOf(ws *workspace.Workspace) printed.Memory { return printed.Of(ws, isWatched()) }

// remember notes what a command prints.
func remember(ws *workspace.Workspace, extent printed.Extent, versions printed.Versions) {
	if len(versions) > 0 {
		warnUnremembered(memoryOf(ws).Note(extent, versions))
	}
}

// warnUnremembered never fails a command that only reads. Where nothing can be written, nothing can be acted on either.
func warnUnremembered(err error) {
	if err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) {
		warn(fmt.Sprintf("what was printed is not remembered, so a change to it may go unnoticed: %v", err))
	}
}

// listedFor is marked while the user goes by a list of all that a request for everything would take.
// A heading that has joined since is then unseen, though it was never printed.
func listedFor(name action.Name) printed.Key { return printed.KeyOf("listed for", string(name)) }

// execute carries out a request, unless a heading that it is on has changed since it was printed.
func (a *app) execute(ws *workspace.Workspace, request action.Request) (receipt action.Receipt, err error) {
	request.Now, request.Seen = a.now, action.Unseen()
	takesAll := request.Finished || request.All
	if len(request.Targets()) == 0 && !takesAll || request.Name == action.SetGoal {
		return action.Execute(ws, request)
	}
	err = memoryOf(ws).Recall(func(recalled *printed.Recalled) error {
		asSeen := request
		if a.seen != nil || !recalled.IsEmpty() {
			if asSeen, err = a.asSeen(ws, recalled, request); err != nil {
				return err
			}
		}
		if receipt, err = action.Execute(ws, asSeen); isUnseen(err) { // It has changed since the check, which can now say how.
			_, changed := a.asSeen(ws, recalled, request)
			return cmp.Or(changed, err)
		}
		if key := listedFor(request.Name); err == nil && takesAll && recalled.Marked(key) != "" {
			warnUnremembered(memoryOf(ws).Replace(printed.Versions{key: ""}))
		}
		return err
	})
	return receipt, err
}

func isUnseen(err error) bool { return review.ReasonOf(err) == review.Unseen }

// asSeen returns a request with the versions of its targets, or prints those that have changed and refuses.
func (a *app) asSeen(ws *workspace.Workspace, recalled *printed.Recalled, request action.Request) (action.Request, error) {
	snapshot, err := ws.Read()
	if err != nil {
		return request, err
	}
	wasListed := (request.Finished || request.All) && recalled.Marked(listedFor(request.Name)) != ""
	request = request.Expand(snapshot.Workspace)
	request.Seen = nil
	changed := printed.Versions{}
	for _, target := range request.Targets() {
		id, found := wholeOf(snapshot.Workspace, target)
		versions := a.seen
		if versions == nil {
			last, err := recalled.Version(snapshot, id)
			if err != nil {
				return request, err
			}
			// To settle work that one has handed over, unread, is a choice and no surprise.
			isUnread := last == "" || request.Name == action.Settle && recalled.HandedOver(id) && !asksToApply(snapshot, id)
			if versions = (action.Seen{last}); isUnread && !wasListed {
				versions = action.Unseen()
			}
		}
		version := review.AnyVersion
		if found && !slices.Contains(versions, review.AnyVersion) {
			version = cmp.Or(snapshot.VersionOf(target), version)
			if !slices.Contains(versions, snapshot.VersionOf(id)) {
				changed[printed.Key(id)] = snapshot.VersionOf(id)
			}
		}
		request.Seen = append(request.Seen, version)
	}
	if len(changed) == 0 {
		return request, nil
	}
	return request, a.refuseChanged(ws, snapshot, changed)
}

func asksToApply(snapshot *workspace.Snapshot, id review.ID) bool {
	heading, found := snapshot.Get(id)
	return found && heading.AsksToApply()
}

// wholeOf names what is printed together with a target: the question of an entry, in full where a prefix was typed.
func wholeOf(ws *review.Workspace, target review.ID) (id review.ID, found bool) {
	if target == review.PolicyID {
		return target, true
	}
	if heading, err := ws.Find(target); err == nil {
		return heading.Top().ID(), true
	}
	for _, waiting := range view.WaitingBesideHeadings(ws) {
		if waiting.Kind == view.WaitingDrop && waiting.ID.HasPrefix(target) {
			return waiting.ID, true
		}
	}
	return target, false
}

func (a *app) refuseChanged(ws *workspace.Workspace, snapshot *workspace.Snapshot, changed printed.Versions) error {
	headings := snapshot.Where(func(h review.Heading) bool { return changed[printed.Key(h.ID())] != "" })
	others := slices.DeleteFunc(view.WaitingBesideHeadings(snapshot.Workspace), func(w view.Waiting) bool { return changed[printed.Key(w.ID)] == "" })
	var names []string
	for _, heading := range headings {
		names = append(names, string(heading.ID()))
	}
	if len(headings) < len(changed) {
		names = append(names, "what waits to be accepted")
	}
	return a.refuseOnce(ws, shortTitle(strings.Join(names, ", ")), changed, func(p *printer) error {
		p.waiting(others)
		return p.page(ws, snapshot.Workspace, headings)
	})
}

// refuseOnce prints what has changed, and remembers it, so that the same command then goes ahead.
// It prints on stderr, since a program may be reading stdout.
func (a *app) refuseOnce(ws *workspace.Workspace, what string, now printed.Versions, show func(*printer) error) error {
	p, err := a.printer()
	if err != nil {
		return err
	}
	p.out, p.color = bufio.NewWriter(os.Stderr), p.color && isTerminal(os.Stderr)
	err = show(p)
	p.line()
	if err := errors.Join(err, p.out.Flush()); err != nil {
		return err
	}
	refusal := &review.Refusal{Reason: review.Unseen, Message: fmt.Sprintf("Nothing was done: %s changed since you last saw it. It now reads as above.", what)}
	if a.seen != nil {
		remember(ws, printed.Whole, now)
		return refusal
	}
	if err := memoryOf(ws).Replace(now); err != nil {
		return withHint(errors.Join(refusal, err), "Pass --seen any to go ahead.")
	}
	return withHint(refusal, "Run the command again to go ahead.")
}
