package workspace

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
)

// Arrival is how a pull changed a workspace.
type Arrival string

// What a pull can do to a workspace.
const (
	NothingNew    Arrival = "unchanged"
	LeftDeleted   Arrival = "deleted"
	NewWorkspace  Arrival = "new"
	FastForwarded Arrival = "fast-forward"
	Merged        Arrival = "merge"
)

// RefusedCopyError is a remote's copy of a workspace that cannot be used. Nothing of it is taken.
type RefusedCopyError struct {
	Remote string
	// Ref is its name on the remote.
	Ref   string
	Cause error
}

func (e *RefusedCopyError) Error() string {
	return fmt.Sprintf("the copy on %s is refused: %v", e.Remote, e.Cause)
}

func (e *RefusedCopyError) Unwrap() error { return e.Cause }

// take joins each of the remote's copies to the workspace, and adds what came of it to the exchange.
func (r *Remote) take(exchange *Exchange, found copies) error {
	for _, at := range found.sorted() {
		p := pulling{Workspace: r.repo.workspace(exchange.Name), from: r, at: at, their: found[at]}
		if _, err := ParseName(string(p.name)); err != nil {
			return p.refuse(err)
		}
		if _, err := r.repo.git.Update(p.name.ref(), p.advance); err != nil {
			return err
		}
		if p.after != nil {
			exchange.record(p)
			r.repo.packIfDue()
		} else if p.arrival == LeftDeleted && exchange.Arrival == NothingNew {
			exchange.Arrival = LeftDeleted
		}
	}
	return nil
}

// adoptAll makes the refs of all new workspaces at once, which spares a first pull a run of git for each.
// Whatever it cannot take is left to [Remote.take], which fails again and says for which workspace.
func (r *Remote) adoptAll(all exchanges, found map[Name]copies) {
	here, err := r.repo.Names()
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(found)), func(name Name) bool {
		_, invalid := ParseName(string(name))
		return invalid != nil || slices.Contains(here, name)
	})
	if err != nil || len(missing) < 2 {
		return
	}
	adopted := exchanges{}
	err = r.repo.git.CreateRefs(func() (map[gitstore.Ref]gitstore.Hash, error) {
		refs := map[gitstore.Ref]gitstore.Hash{}
		taken, err := r.repo.git.Refs(refPrefix)
		if err != nil {
			return nil, err
		}
		for _, name := range slices.DeleteFunc(missing, func(name Name) bool { return taken[name.ref()] != "" }) {
			at := found[name].sorted()[0]
			p := pulling{Workspace: r.repo.workspace(name), from: r, at: at, their: found[name][at]}
			if next, err := p.advance(""); err == nil && next != "" {
				refs[name.ref()] = next
				adopted.of(name).record(p)
			}
		}
		return refs, nil
	})
	if err == nil {
		maps.Copy(all, adopted)
		r.repo.packIfDue()
	}
}

// pulling is one copy on its way into a workspace.
type pulling struct {
	*Workspace
	from  *Remote
	at    copyRef
	their gitstore.Hash
	pulled
}

type pulled struct {
	arrival Arrival
	// before is nil for a new workspace, and after if nothing changed.
	before, after *Snapshot
	goalReplaced  string
}

// advance returns what the workspace's ref moves to. It runs again if that has moved meanwhile.
func (p *pulling) advance(head gitstore.Hash) (gitstore.Hash, error) {
	p.pulled = pulled{arrival: NothingNew}
	var err error
	switch head {
	case p.their:
	case "":
		err = p.adopt()
	default:
		err = p.join(head)
	}
	if err != nil || p.after == nil {
		return head, err
	}
	if err := p.holdBack(); err != nil {
		return "", err
	}
	return gitstore.Hash(p.after.Commit), nil
}

func (p *pulling) refuse(cause error) error {
	return &RefusedCopyError{Remote: p.from.name, Ref: string(p.at.ref()), Cause: cause}
}

// readTheirs reads the copy, which anyone who can push may have made.
func (p *pulling) readTheirs() (*Snapshot, error) {
	if _, err := p.repo.git.ReadCommit(p.their); err != nil {
		return nil, p.refuse(errors.New("it is not a commit"))
	}
	snapshot, err := p.repo.parseCommit(p.their, review.ParsePulled)
	if err == nil {
		err = p.repo.git.CheckPlainTree(p.their)
	}
	if err != nil {
		return nil, p.refuse(err)
	}
	return snapshot, nil
}

// adopt takes a workspace that is not here, unless it was deleted and has not changed since.
func (p *pulling) adopt() error {
	copied, err := p.readTheirs()
	if err != nil {
		return err
	}
	deleted, err := p.repo.deletedAs(p.name)
	if err != nil {
		return err
	}
	for _, commit := range deleted {
		if related, err := p.repo.relate(commit, p.their); err != nil || related.isWithin(theirs) {
			p.arrival = LeftDeleted
			return err
		}
	}
	// A workspace of this name whose ref was removed by hand has left its records and its writers.
	if err := errors.Join(os.RemoveAll(p.repo.state.Path(p.stateDir())), p.redirect("")); err != nil {
		return err
	}
	p.arrival, p.after = NewWorkspace, copied
	return p.skipOnOwnLine(p.their, "")
}

func (p *pulling) join(head gitstore.Hash) error {
	related, err := p.repo.relate(head, p.their)
	if err != nil {
		return p.refuse(err)
	}
	if related.isWithin(theirs) {
		return nil
	}
	if p.before, _, err = p.current(head); err != nil {
		return err
	}
	copied, err := p.readTheirs()
	if err != nil {
		return err
	}
	p.arrival, p.after = FastForwarded, copied
	if !related.isWithin(ours) {
		return p.merge(related, copied)
	}
	if !related.isAncestor(ours) {
		head = "" // It has been compacted away.
	}
	return p.skipOnOwnLine(p.their, head)
}

// holdBack records what local writers may not see of the pull until the user accepts it.
func (p *pulling) holdBack() error {
	email, err := p.from.email()
	if err != nil {
		return err
	}
	var accepted *review.Workspace
	var pending review.Pending
	if p.before != nil {
		accepted, pending = p.before.Accepted(), p.before.Pending()
	}
	if !p.from.trusted {
		pending = p.after.Pulled(accepted, email).Pending()
	}
	if !pending.IsEmpty() {
		if err := p.repo.notePulled(); err != nil {
			return err
		}
	}
	p.after = p.after.withPending(pending)
	return p.savePending(p.before, p.after.Commit, pending)
}
