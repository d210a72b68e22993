package workspace

import (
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
	// Allows says whether a file that git does not track may be quoted. With nil, none may.
	Allows func(path string) bool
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
	found, err := r.pullNamed(all, push.Names)
	if err == nil {
		err = r.push(all, found, push)
	}
	return all.sorted(), err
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
			if reason := rejected[move.ref()]; reason != "" {
				failures[move.name] = &RejectedError{Remote: r.name, Ref: string(move.ref()), Reason: reason}
			} else if exchange := all.of(move.name); !slices.Contains(exchange.Pushed, string(move.ref())) {
				exchange.Pushed = append(exchange.Pushed, string(move.ref()))
			}
		}
		if names = slices.Sorted(maps.Keys(failures)); len(names) == 0 {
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
	forms := found.forms()
	if push.Branch && found[asBranch] == "" {
		forms = append(forms, asBranch)
	} else if len(forms) == 0 {
		forms = []form{asRef}
	}
	if forms = slices.DeleteFunc(forms, func(f form) bool { return found[f] == head }); len(forms) == 0 {
		return nil, nil
	}
	snapshot, err := ws.read(head)
	if err != nil {
		return nil, err
	}

	var moves []move
	var related *ancestry
	for _, f := range forms {
		if related, err = r.repo.relate(head, found[f]); err != nil {
			return nil, err
		}
		next := move{name: ws.name, form: f, to: head}
		if found[f] != "" && related.isWithin(theirs) && !related.isAncestor(theirs) {
			if !push.Replace {
				return nil, ErrReplacesHistory
			}
			next.lease = found[f]
		}
		moves = append(moves, next)
	}
	if err := r.repo.checkQuotes(related, snapshot, push.Allows); err != nil {
		return nil, err
	}
	if exchange.Unshared, err = r.unshared(snapshot); err != nil {
		return nil, err
	}
	return moves, nil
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
	exchange := exchanges{}.of(name)
	err = r.take(exchange, found[name])
	if _, refused := errors.AsType[*RefusedCopyError](err); err != nil && !refused {
		return err
	}
	if exchange.Arrival == NewWorkspace {
		if err := r.repo.workspace(name).Delete(); err != nil {
			return err
		}
	}
	var moves []move
	for _, f := range found[name].forms() {
		moves = append(moves, move{name: name, form: f, lease: found[name][f]})
	}
	rejected, err := r.send(moves)
	for _, ref := range slices.Sorted(maps.Keys(rejected)) {
		err = errors.Join(err, fmt.Errorf("%s did not delete %s: %s", r.name, ref, rejected[ref]))
	}
	return err
}
