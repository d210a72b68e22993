package review

import "strings"

// Hash is the full name of a git object, in hexadecimal.
type Hash string

// Worktree stands in for the tip of a change that is not committed.
const Worktree Hash = "worktree"

// Change is the diff that a heading is about. The zero value is no change.
type Change struct {
	// Revspec is as it was typed. Base and Tip are what it meant then.
	Revspec   string
	Base, Tip Hash
	// Branch is what HEAD meant, if that matters: a branch, or the commit that was checked out on none.
	Branch string `json:",omitempty"`
	// Owner is the address of the person in whose working tree it ends, if it ends in one.
	Owner string `json:",omitempty"`
}

// Staged is the revspec of what is staged. A commit to compare it with may follow, after a blank.
const Staged = "--staged"

// CutStaged returns what a revspec compares the index with, or else the revspec as it is.
func CutStaged(revspec string) (against string, staged bool) {
	if revspec == Staged {
		return "HEAD", true
	}
	return strings.CutPrefix(revspec, Staged+" ")
}

// IsStaged reports whether the change ends in the index. Its places are in the working tree all the same.
func (c Change) IsStaged() bool {
	_, staged := CutStaged(c.Revspec)
	return staged && c.EndsInWorktree()
}

// IsSameAs reports whether two changes are one, seen at different times.
func (c Change) IsSameAs(other Change) bool {
	return c.Revspec == other.Revspec && c.Branch == other.Branch && c.Owner == other.Owner
}

// EndsInWorktree is also true of no change, which stands for what has been done since a heading was written.
func (c Change) EndsInWorktree() bool { return c.Tip == Worktree || c.Tip == "" }

const branchOwner = " for "

func (c Change) encodeBranch() string {
	if c.Branch == "" || c.Owner == "" {
		return c.Branch
	}
	return c.Branch + branchOwner + c.Owner
}

func parseBranch(text string) (branch, owner string) {
	branch, owner, _ = strings.Cut(text, branchOwner)
	return branch, owner
}

func (c Change) encode() labelled {
	return labelled(c.Revspec).with("branch", c.encodeBranch()).with("base", string(c.Base)).with("tip", string(c.Tip))
}

func parseChange(line labelled) (change Change) {
	change.Tip = Hash(line.take("tip"))
	change.Base = Hash(line.take("base"))
	change.Branch, change.Owner = parseBranch(line.take("branch"))
	if change.Revspec = strings.TrimSpace(string(line)); change.Revspec == "" {
		return Change{}
	}
	return change
}

// labelled is a line that ends in values with names, as in "main... :base HASH".
type labelled string

func (l labelled) with(name, value string) labelled {
	if value == "" {
		return l
	}
	return l + labelled(" :"+name+" "+value)
}

// take cuts off the last value, if it has that name.
func (l *labelled) take(name string) (value string) {
	label := " :" + name + " "
	if i := strings.LastIndex(string(*l), label); i >= 0 {
		*l, value = (*l)[:i], string((*l)[i+len(label):])
	}
	return strings.TrimSpace(value)
}

// Abbreviated is a commit's hash as [Event.Replaces] is stored.
func (h Hash) Abbreviated() Hash {
	const digits = 12
	return h[:min(len(h), digits)]
}
