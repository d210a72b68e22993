package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Push says what to push, and how.
type Push struct {
	Names []Name
	// Branch publishes each as a branch. One that the remote has as a branch stays one without it.
	Branch bool
	// Replace lets a compacted history take the place of the remote's.
	Replace bool
	// Yes confirms whatever would otherwise be an [*UnconfirmedError].
	Yes bool
}

// ErrReplacesHistory means that a push needs [Push.Replace].
var ErrReplacesHistory = errors.New("it has been compacted, and the remote still has the old history")

// RejectedError is a ref that a remote would not move, for a reason other than having moved.
type RejectedError struct {
	Remote, Ref, Reason string
}

func (e *RejectedError) Error() string {
	return fmt.Sprintf("%s did not take %s: %s", e.Remote, e.Ref, e.Reason)
}

// IsBranch reports whether the ref was an ordinary branch.
func (e *RejectedError) IsBranch() bool { return strings.HasPrefix(e.Ref, string(asBranch)) }

// Push merges what the remote has of the workspaces, and then pushes them.
func (r *Remote) Push(push Push) ([]Exchange, error) {
	all := exchanges{}
	err := r.pullAndPush(all, push)
	return all.sorted(), err
}

// PushConfirmed remembers the user's yes to what stopped an exchange, and goes on with that.
// Whatever has been quoted since needs a yes of its own.
func (r *Remote) PushConfirmed(push Push, stopped Exchange, confirmed *UnconfirmedError) (Exchange, error) {
	if err := r.repo.workspace(stopped.Name).confirm(confirmed); err != nil {
		return stopped, err
	}
	push.Names, stopped.Err = []Name{stopped.Name}, nil
	err := r.pullAndPush(exchanges{stopped.Name: &stopped}, push)
	return stopped, err
}

func (r *Remote) pullAndPush(all exchanges, push Push) error {
	found, err := r.pullNamed(all, push.Names)
	if err != nil {
		return err
	}
	return r.push(all, found, push)
}

// Sync pulls every workspace, and pushes those that what returns once they are here.
func (r *Remote) Sync(what func() (Push, error)) ([]Exchange, error) {
	all := exchanges{}
	found, err := r.pull(all, "")
	if err != nil {
		return all.sorted(), err
	}
	push, err := what()
	if err == nil {
		err = r.push(all, found, push)
	}
	return all.sorted(), err
}

func (r *Remote) pullNamed(all exchanges, names []Name) (map[Name]copies, error) {
	var only Name
	if len(names) == 1 {
		only = names[0]
	}
	found, err := r.fetch(only)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		all.of(name).Err = r.take(all.of(name), found[name])
	}
	return found, nil
}

// pushAttempts bounds a race with other pushes. Each one that is lost, another has won.
const pushAttempts = 20

// push sends the workspaces, in which found is merged. Those that the remote rejects
// because somebody else was quicker are merged and sent again.
func (r *Remote) push(all exchanges, found map[Name]copies, push Push) error {
	for attempt, names := 1, push.Names; len(names) > 0; attempt++ {
		var moves []move
		for _, name := range names {
			if exchange := all.of(name); exchange.Err == nil {
				var planned []move
				planned, exchange.Err = r.plan(exchange, found[name], push)
				moves = append(moves, planned...)
			}
		}
		rejected, err := r.send(moves)
		if err != nil {
			return err
		}
		failures := map[Name]error{}
		for _, move := range moves {
			if reason := rejected[move.at.ref()]; reason != "" {
				failures[move.name] = &RejectedError{Remote: r.name, Ref: string(move.at.ref()), Reason: reason}
			} else if exchange := all.of(move.name); !slices.Contains(exchange.Pushed, string(move.at.ref())) {
				exchange.Pushed = append(exchange.Pushed, string(move.at.ref()))
			}
		}
		names = slices.Sorted(maps.Keys(failures))
		if len(names) == 0 {
			break
		}

		before := found
		if found, err = r.pullNamed(all, names); err != nil {
			return err
		}
		for _, name := range names {
			if maps.Equal(before[name], found[name]) || attempt == pushAttempts {
				all.of(name).Err = failures[name]
			}
		}
	}
	return nil
}

// plan returns the moves that bring a remote's copies of a workspace up to date.
func (r *Remote) plan(exchange *Exchange, found copies, push Push) ([]move, error) {
	ws := r.repo.workspace(exchange.Name)
	head, err := r.repo.head(ws.name)
	if err != nil {
		return nil, err
	}
	targets, err := r.targets(ws.name, found, push.Branch)
	if err != nil {
		return nil, err
	}
	targets = slices.DeleteFunc(targets, func(at copyRef) bool { return found[at] == head })
	if len(targets) == 0 {
		return nil, nil
	}
	snapshot, err := ws.read(head)
	if err != nil {
		return nil, err
	}

	var moves []move
	var published *ancestry
	for _, at := range targets {
		related, err := r.repo.relate(head, found[at])
		if err != nil {
			return nil, err
		}
		next := move{name: ws.name, at: at, to: head}
		if found[at] != "" && related.isWithin(theirs) && !related.isAncestor(theirs) {
			if !push.Replace {
				return nil, ErrReplacesHistory
			}
			next.lease = found[at]
		}
		// What one copy has is published, so the copy that lacks least decides.
		if published == nil || len(related.only(ours)) < len(published.only(ours)) {
			published = related
		}
		moves = append(moves, next)
	}
	err = ws.checkOutgoing(published)
	if unconfirmed, is := errors.AsType[*UnconfirmedError](err); is && push.Yes {
		err = ws.confirm(unconfirmed)
	}
	if err != nil {
		return nil, err
	}
	if exchange.Unshared, err = r.unshared(snapshot); err != nil {
		return nil, err
	}
	return moves, nil
}

// targets are where a workspace goes: to the copies that the remote has, and to a new one if that is asked for or there is none.
func (r *Remote) targets(name Name, found copies, branch bool) ([]copyRef, error) {
	targets := found.sorted()
	switch {
	case len(targets) == 0:
	case branch && !slices.ContainsFunc(targets, func(at copyRef) bool { return at.form == asBranch }):
		return append(targets, copyRef{asBranch, targets[0].name}), nil
	default:
		return targets, nil
	}

	renames, err := r.repo.renames()
	if err != nil {
		return nil, err
	}
	if renamed := renames[name]; renamed != "" {
		if taken, err := r.fetched(func(other Name) bool { return other == name }); err != nil || len(taken) > 0 {
			return nil, cmp.Or(err, fmt.Errorf("on %[1]s, %[2]s is the workspace that you renamed to %[3]s; "+
				"rename this one, or free the name with `git ws delete %[2]s --remote %[1]s`", r.name, name, renamed))
		}
	}
	if branch {
		return []copyRef{{asBranch, name}}, nil
	}
	return []copyRef{{asRef, name}}, nil
}

// Delete removes the remote's copies of a workspace. It merges them first, so that nothing
// is lost: into the workspace here or, if there is none, into one that is kept as deleted.
func (r *Remote) Delete(name Name) error {
	found, err := r.fetch(name)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return r.lacks(name)
	}
	var moves []move
	for owner, copies := range found {
		exchange := exchanges{}.of(owner)
		err := r.take(exchange, copies)
		if _, refused := errors.AsType[*RefusedCopyError](err); err != nil && !refused {
			return err
		}
		if exchange.Arrival == NewWorkspace {
			if err := r.repo.workspace(owner).Delete(); err != nil {
				return err
			}
		}
		for _, at := range copies.sorted() {
			moves = append(moves, move{name: owner, at: at, lease: copies[at]})
		}
	}
	rejected, err := r.send(moves)
	for _, ref := range slices.Sorted(maps.Keys(rejected)) {
		err = errors.Join(err, fmt.Errorf("%s did not delete %s: %s", r.name, ref, rejected[ref]))
	}
	return err
}
