package team

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review/internal/ancestry"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Push says what to push, and how.
type Push struct {
	Names []workspace.Name
	// Branch publishes each as a branch. One that the remote has as a branch stays one without it.
	Branch bool
	// Replace lets a compacted history take the place of the remote's.
	Replace bool
	// Yes confirms whatever would otherwise be an [*UnconfirmedError].
	Yes bool
}

// ErrReplacesHistory means that a push needs [Push.Replace].
var ErrReplacesHistory = errors.New("it has been compacted, and the remote still has the old history")

// ErrInsidePush means that a hook of a push has started the same push again, which would never end.
var ErrInsidePush = errors.New("this was started by a hook of the same push")

// RejectedError is a ref that a remote would not move, for a reason other than having moved.
type RejectedError struct {
	Remote, Ref, Reason string
	// FormerName is set if the ref was to be deleted, since the workspace has been renamed.
	FormerName workspace.Name
}

func (e *RejectedError) Error() string {
	if e.FormerName != "" {
		return fmt.Sprintf("%s has it under its new name, and did not delete %s: %s", e.Remote, e.Ref, e.Reason)
	}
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
	if err := confirm(r.repo.Workspace(stopped.Name), confirmed); err != nil {
		return stopped, err
	}
	push.Names, stopped.Err = []workspace.Name{stopped.Name}, nil
	all := exchanges{stopped.Name: &stopped}
	err := r.pullAndPush(all, push)
	return *all.of(all.nameNow(stopped.Name)), err
}

func (r *Remote) pullAndPush(all exchanges, push Push) error {
	if r.target.IsInsidePush() {
		return ErrInsidePush
	}
	found, err := r.pullNamed(all, push.Names)
	if err != nil {
		return err
	}
	return r.push(all, found, push)
}

// Sync pulls every workspace, and pushes those that what returns once they are here. Both are from [SyncRemotes].
func (r *Remote) Sync(to *Remote, what func() (Push, error)) ([]Exchange, error) {
	if to.target.IsInsidePush() {
		return nil, ErrInsidePush
	}
	all := exchanges{}
	found, err := r.pull(all, "")
	if err != nil {
		return all.sorted(), err
	}
	push, err := what()
	switch {
	case err != nil:
	case to.folder == r.folder:
		err = r.push(all, found, push)
	default:
		err = to.pullAndPush(all, push)
	}
	return all.sorted(), err
}

func (r *Remote) pullNamed(all exchanges, names []workspace.Name) (map[workspace.Name]copies, error) {
	var only workspace.Name
	if len(names) == 1 {
		only = names[0]
	}
	found, err := r.fetch(all, only)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if exchange := all.of(all.nameNow(name)); exchange.Err == nil {
			exchange.Err = r.take(exchange, found[exchange.Name])
		}
	}
	return found, nil
}

// pushAttempts bounds a race with other pushes. Each one that is lost, another has won.
const pushAttempts = 20

// push sends the workspaces, in which found is merged. Those that the remote rejects
// because somebody else was quicker are merged and sent again.
func (r *Remote) push(all exchanges, found map[workspace.Name]copies, push Push) error {
	for attempt, names := 1, push.Names; len(names) > 0; attempt++ {
		var moves []move
		for _, name := range names {
			if exchange := all.of(all.nameNow(name)); exchange.Err == nil {
				var planned []move
				planned, exchange.Err = r.plan(exchange, found[exchange.Name], push)
				moves = append(moves, planned...)
			}
		}
		failures, err := r.carryOut(all, moves)
		if err != nil {
			return err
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
			if now := all.nameNow(name); maps.Equal(before[name], found[now]) || attempt == pushAttempts {
				all.of(now).Err = failures[name]
			}
		}
	}
	return nil
}

// carryOut makes the moves, and returns what was rejected of each workspace.
// A copy under a former name is deleted only once the remote has the new one.
func (r *Remote) carryOut(all exchanges, moves []move) (map[workspace.Name]error, error) {
	failures := map[workspace.Name]error{}
	for _, deleting := range []bool{false, true} {
		batch := slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return (m.to == "") != deleting || failures[m.name] != nil })
		rejected, err := r.send(batch)
		if err != nil {
			return nil, err
		}
		for _, move := range batch {
			exchange, ref, reason := all.of(move.name), string(move.at.ref()), rejected[move.at.ref()]
			switch {
			case reason != "" && deleting:
				failures[move.name] = &RejectedError{Remote: r.name, Ref: ref, Reason: reason, FormerName: move.at.name}
			case reason != "":
				failures[move.name] = &RejectedError{Remote: r.name, Ref: ref, Reason: reason}
			case deleting:
				exchange.PushedTo, exchange.Removed = r.name, append(exchange.Removed, ref)
			case !slices.Contains(exchange.Pushed, ref):
				exchange.PushedTo, exchange.Pushed = r.name, append(exchange.Pushed, ref)
			}
		}
	}
	return failures, nil
}

// plan returns the moves that bring a remote's copies of a workspace up to date, under the name that it has here.
func (r *Remote) plan(exchange *Exchange, found copies, push Push) ([]move, error) {
	ws := r.repo.Workspace(exchange.Name)
	if err := signUnpushed(ws); err != nil {
		return nil, err
	}
	head, err := r.repo.Head(ws.Name())
	if err != nil {
		return nil, err
	}
	targets, err := r.targets(ws.Name(), found, push.Branch)
	if err != nil {
		return nil, err
	}
	published, replaced, err := relateToCopies(r.repo, head, found)
	if err != nil {
		return nil, err
	}
	if len(replaced) > 0 && !push.Replace {
		return nil, ErrReplacesHistory
	}
	var moves []move
	for _, at := range targets {
		if found[at] != head {
			moves = append(moves, move{name: ws.Name(), at: at, to: head, lease: replaced[at]})
		}
	}
	for _, at := range found.sorted() {
		if at.name != ws.Name() {
			moves = append(moves, move{name: ws.Name(), at: at, lease: found[at]})
		}
	}
	if len(moves) == 0 {
		return nil, nil
	}

	snapshot, err := ws.ReadCommit(head)
	if err != nil {
		return nil, err
	}
	err = checkOutgoing(ws, published)
	if unconfirmed, is := errors.AsType[*UnconfirmedError](err); is && push.Yes {
		err = confirm(ws, unconfirmed)
	}
	if err != nil {
		return nil, err
	}
	if exchange.Unshared, err = r.unshared(snapshot); err != nil {
		return nil, err
	}
	return moves, nil
}

// relateToCopies relates a commit to the copy that lacks least of it, since what one
// copy has is published. It also returns the copies whose history the commit replaces.
func relateToCopies(repo *workspace.Repo, head gitstore.Hash, found copies) (nearest *ancestry.Relation, replaced copies, err error) {
	replaced = copies{}
	for _, at := range found.sorted() {
		related, err := ancestry.Relate(repo.Git(), head, found[at])
		if err != nil {
			return nil, nil, err
		}
		if related.IsWithin(ancestry.Theirs) && !related.IsAncestor(ancestry.Theirs) {
			replaced[at] = found[at]
		}
		if nearest == nil || len(related.Only(ancestry.Ours)) < len(nearest.Only(ancestry.Ours)) {
			nearest = related
		}
	}
	if nearest == nil {
		nearest, err = ancestry.Relate(repo.Git(), head, "")
	}
	return nearest, replaced, err
}

// targets are where a workspace goes: in each form that the remote has it, and in a new one if that is asked for or there is none.
func (r *Remote) targets(name workspace.Name, found copies, branch bool) ([]copyRef, error) {
	targets := copies{}
	for at := range found {
		targets[copyRef{at.form, name}] = ""
	}
	if branch {
		targets[copyRef{asBranch, name}] = ""
	} else if len(found) == 0 {
		targets[copyRef{asRef, name}] = ""
	}

	renames, err := r.repo.Renames()
	if err != nil || renames[name] == "" {
		return targets.sorted(), err
	}
	tracked, err := r.tracked()
	if err != nil {
		return nil, err
	}
	for at := range tracked {
		if at.name == name && found[at] == "" {
			return nil, fmt.Errorf("on %[1]s, %[2]s is still the workspace that you renamed to %[3]s; "+
				"free the name with `git ws push %[1]s -w %[3]s`, or rename this one", r.name, name, renames[name])
		}
	}
	return targets.sorted(), nil
}

// Delete removes the remote's copies of a workspace. It merges them first, so that nothing
// is lost: into the workspace here or, if there is none, into one that is kept as deleted.
func (r *Remote) Delete(name workspace.Name) error {
	all := exchanges{}
	found, err := r.fetch(all, name)
	if err = cmp.Or(err, all.of(name).Err); err != nil {
		return err
	}
	if now := all.nameNow(name); now != name {
		return fmt.Errorf("%s has been renamed to %s on %s, and so here too; nothing was deleted", name, now, r.name)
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
			ws := r.repo.Workspace(owner)
			if err := ws.Delete(writers.BoundTo(ws)); err != nil {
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
