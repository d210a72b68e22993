package team

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/ancestry"
	"git-ws/review/workspace"
	"git-ws/review/writers"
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
		p := pulling{ws: r.repo.Workspace(exchange.Name), from: r, at: at, their: found[at]}
		if _, err := workspace.ParseName(string(p.ws.Name())); err != nil {
			return p.refuse(err)
		}
		if _, err := r.repo.Git().Update(p.ws.Name().GitRef(), p.advance); err != nil {
			return err
		}
		if p.after != nil {
			exchange.record(p)
			p.ws.EndLostHolds()
			r.repo.PackIfDue()
		} else if p.arrival == LeftDeleted && exchange.Arrival == NothingNew {
			exchange.Arrival = LeftDeleted
		}
	}
	return nil
}

// adoptAll makes the refs of all new workspaces at once, which spares a first pull a run of git for each.
// Whatever it cannot take is left to [Remote.take], which fails again and says for which workspace.
func (r *Remote) adoptAll(all exchanges, found map[workspace.Name]copies) {
	here, err := r.repo.Names()
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(found)), func(name workspace.Name) bool {
		_, invalid := workspace.ParseName(string(name))
		return invalid != nil || slices.Contains(here, name)
	})
	if err != nil || len(missing) < 2 {
		return
	}
	adopted := exchanges{}
	err = r.repo.Git().CreateRefs(func() (map[gitstore.Ref]gitstore.Hash, error) {
		refs := map[gitstore.Ref]gitstore.Hash{}
		taken, err := r.repo.Git().Refs(workspace.RefPrefix)
		if err != nil {
			return nil, err
		}
		for _, name := range slices.DeleteFunc(missing, func(name workspace.Name) bool { return taken[name.GitRef()] != "" }) {
			at := found[name].sorted()[0]
			p := pulling{ws: r.repo.Workspace(name), from: r, at: at, their: found[name][at]}
			if next, err := p.advance(""); err == nil && next != "" {
				refs[name.GitRef()] = next
				adopted.of(name).record(p)
			}
		}
		return refs, nil
	})
	if err == nil {
		maps.Copy(all, adopted)
		r.repo.PackIfDue()
	}
}

// pulling is one copy on its way into a workspace.
type pulling struct {
	ws    *workspace.Workspace
	from  *Remote
	at    copyRef
	their gitstore.Hash
	pulled
}

type pulled struct {
	arrival Arrival
	// before is nil for a new workspace, and after if nothing changed.
	before, after *workspace.Snapshot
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
func (p *pulling) readTheirs() (*workspace.Snapshot, error) {
	if _, err := p.from.repo.Git().ReadCommit(p.their); err != nil {
		return nil, p.refuse(errors.New("it is not a commit"))
	}
	snapshot, err := p.from.repo.ParseCommit(p.their, review.ParsePulled)
	if err == nil {
		err = p.from.repo.Git().CheckPlainTree(p.their)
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
	deleted, err := p.from.repo.DeletedAs(p.ws.Name())
	if err != nil {
		return err
	}
	for _, commit := range deleted {
		if related, err := ancestry.Relate(p.from.repo.Git(), commit, p.their); err != nil || related.IsWithin(ancestry.Theirs) {
			p.arrival = LeftDeleted
			return err
		}
	}
	if err := p.ws.ClearLeftovers(writers.BoundTo(p.ws)); err != nil {
		return err
	}
	p.arrival, p.after = NewWorkspace, copied
	return p.ws.NotePulledRange(p.their, "")
}

func (p *pulling) join(head gitstore.Hash) error {
	related, err := ancestry.Relate(p.from.repo.Git(), head, p.their)
	if err != nil {
		return p.refuse(err)
	}
	if related.IsWithin(ancestry.Theirs) {
		return nil
	}
	if p.before, _, err = p.ws.Current(head); err != nil {
		return err
	}
	copied, err := p.readTheirs()
	if err != nil {
		return err
	}
	p.arrival, p.after = FastForwarded, copied
	if !related.IsWithin(ancestry.Ours) {
		return p.merge(related, copied)
	}
	if !related.IsAncestor(ancestry.Ours) {
		head = "" // It has been compacted away.
	}
	return p.ws.NotePulledRange(p.their, head)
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
		if pending.NoWriter, err = writers.AreElsewhere(p.ws, p.after.Workspace); err != nil {
			return err
		}
		if err := p.from.repo.NotePulled(); err != nil {
			return err
		}
	}
	p.after = p.after.Holding(pending)
	return p.ws.SavePending(p.before, p.after.Commit, pending)
}
