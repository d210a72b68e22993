package workspace

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
)

// Name names a workspace. It follows git's rules for a branch.
type Name string

const (
	// RefPrefix is where the workspaces are.
	RefPrefix   = "refs/workspaces/"
	longestName = 200 // bytes when flattened, so that it fits in a file's name
)

// ParseName checks a name for a workspace.
func ParseName(text string) (Name, error) {
	if name := Name(text); gitstore.ValidBranchName(text) && len(name.Flat()) <= longestName {
		return name, nil
	}
	return "", fmt.Errorf("%q cannot name a workspace; use a name that git allows for a branch, of up to %d bytes, such as fix-login",
		review.Shorten(text, longestName), longestName)
}

// Ref is the full name of the workspace's ref.
func (n Name) Ref() string { return RefPrefix + string(n) }

// GitRef is [Name.Ref] as gitstore takes it.
func (n Name) GitRef() gitstore.Ref { return gitstore.Ref(n.Ref()) }

// Flat is the name as one component of a path or a ref.
func (n Name) Flat() string {
	return strings.ReplaceAll(strings.ReplaceAll(string(n), "%", "%25"), "/", "%2F")
}

func unflatten(flat string) Name {
	return Name(strings.ReplaceAll(strings.ReplaceAll(flat, "%2F", "/"), "%25", "%"))
}

// Names returns the workspaces, sorted.
func (r *Repo) Names() ([]Name, error) {
	heads, err := r.Heads()
	return slices.Sorted(maps.Keys(heads)), err
}

// UnmarshalText keeps damaged local state from naming what is no workspace. It allows no name at all.
func (n *Name) UnmarshalText(text []byte) (err error) {
	*n = ""
	if len(text) > 0 {
		*n, err = ParseName(string(text))
	}
	return err
}
