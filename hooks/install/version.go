package install

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const versionLimit = 10 * time.Second

// Version is a release's major, minor and patch numbers.
type Version [3]int

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2]) }

// versionIn finds the first word that is a version.
func versionIn(text string) (v Version, found bool) {
	for word := range strings.FieldsSeq(text) {
		if _, err := fmt.Sscanf(strings.TrimPrefix(word, "v"), "%d.%d.%d", &v[0], &v[1], &v[2]); err == nil {
			return v, true
		}
	}
	return Version{}, false
}

// TooOldError is a client from before its [Client.Least] version.
type TooOldError struct {
	Client Client
	Found  Version
}

func (e *TooOldError) Error() string {
	return fmt.Sprintf("%s is version %s, and git ws needs %s or later", e.Client.Title, e.Found, e.Client.Least)
}

// CheckVersion asks an installed client that has a least version for its own.
// The error is a [TooOldError], or says why the version is not known.
func (c Client) CheckVersion(ctx context.Context) error {
	if c.Least == (Version{}) || !c.Installed() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, versionLimit)
	defer cancel()
	ask := exec.CommandContext(ctx, c.Program, "--version")
	ask.WaitDelay = time.Second
	said, err := ask.Output()
	found, known := versionIn(string(said))
	switch {
	case err != nil:
		return fmt.Errorf("git ws needs %s %s or later, and `%s --version` failed: %w", c.Title, c.Least, c.Program, err)
	case !known:
		return fmt.Errorf("git ws needs %s %s or later, and `%s --version` names no version", c.Title, c.Least, c.Program)
	case slices.Compare(found[:], c.Least[:]) < 0:
		return &TooOldError{c, found}
	}
	return nil
}
