package gitstore

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
)

// Commit is a commit as it is stored.
type Commit struct {
	Hash, Tree        Hash
	Parents           []Hash
	Author, Committer Person
	// When is the committer's time.
	When    time.Time
	Message string
}

// MissingCommitError is a commit that this clone lacks. It is an [ErrNotFound].
type MissingCommitError struct {
	Commit  Hash
	Shallow bool
}

func (e *MissingCommitError) Error() string {
	fix := fmt.Sprintf("`git fetch origin %s`", e.Commit)
	if e.Shallow {
		fix += " or `git fetch --unshallow`"
	}
	return fmt.Sprintf("commit %s is not in this clone; get it with %s", e.Commit, fix)
}

func (e *MissingCommitError) Unwrap() error { return ErrNotFound }

// ReadCommit reads a commit. One that is absent is a [MissingCommitError].
func (r *Repo) ReadCommit(hash Hash) (Commit, error) {
	data, err := r.readAs(plumbing.CommitObject, hash, maxMetadata)
	if errors.Is(err, ErrNotFound) && r.format.valid(hash) {
		return Commit{}, &MissingCommitError{Commit: hash, Shallow: r.isShallow()}
	}
	if err != nil {
		return Commit{}, err
	}
	return parseCommit(hash, data), nil
}

// parseCommit takes what it can from a commit, as git log does from a malformed one.
func parseCommit(hash Hash, data []byte) Commit {
	headers, message, _ := strings.Cut(string(data), "\n\n")
	commit := Commit{Hash: hash, Message: message}
	for line := range strings.SplitSeq(headers, "\n") {
		switch name, value, _ := strings.Cut(line, " "); name {
		case "tree":
			commit.Tree = Hash(value)
		case "parent":
			commit.Parents = append(commit.Parents, Hash(value))
		case "author":
			commit.Author, _ = parseSignature(value)
		case "committer":
			commit.Committer, commit.When = parseSignature(value)
			return commit
		}
	}
	return commit
}

// parseSignature reads "Name <email> seconds zone". A bad date is the zero time.
func parseSignature(text string) (Person, time.Time) {
	name, rest, _ := strings.Cut(text, "<")
	email, date, _ := strings.Cut(rest, ">")
	person := Person{Name: strings.TrimSpace(name), Email: email}
	digits, offset, _ := strings.Cut(strings.TrimSpace(date), " ")
	seconds, secondsErr := strconv.ParseInt(digits, 10, 64)
	zone, zoneErr := time.ParseInLocation("-0700", offset, time.UTC)
	if secondsErr != nil || zoneErr != nil {
		return person, time.Time{}
	}
	return person, time.Unix(seconds, 0).In(zone.Location())
}

// NewCommit describes a commit to write.
type NewCommit struct {
	Parents []Hash
	// The tree holds the stored blobs of Keep and the contents of Write, as
	// plain files by slash-separated path. Write wins where both have a path.
	Keep              map[string]Hash
	Write             map[string][]byte
	Author, Committer Person
	// When is the time of both signatures. The zero value is now.
	When    time.Time
	Message string
}

// WriteCommit stores a commit with its tree and blobs, and returns once they
// are on disk. It moves no ref. Characters that git forbids in a signature or
// a message are left out; a path that git forbids is an error.
func (r *Repo) WriteCommit(c NewCommit) (Hash, error) { return r.writeCommit(c, func(Hash) {}) }

// writeCommit tells named the commit's hash before it waits for the disk.
func (r *Repo) writeCommit(c NewCommit, named func(Hash)) (Hash, error) {
	for _, hash := range slices.AppendSeq(slices.Clone(c.Parents), maps.Values(c.Keep)) {
		if err := r.checkStored(hash); err != nil {
			return "", fmt.Errorf("store the commit: %w", err)
		}
	}
	objects := batch{format: r.format}
	tree, err := objects.addFiles(c.Keep, c.Write)
	if err != nil {
		return "", err
	}
	data := fmt.Appendf(nil, "tree %s\n", tree)
	for _, parent := range c.Parents {
		data = fmt.Appendf(data, "parent %s\n", parent)
	}
	if c.When.IsZero() {
		c.When = time.Now()
	}
	message := strings.TrimSuffix(strings.ReplaceAll(c.Message, "\x00", ""), "\n")
	data = fmt.Appendf(data, "author %s\ncommitter %s\n\n%s\n",
		c.Author.signature(c.When), c.Committer.signature(c.When), message)
	hash := objects.add(object{plumbing.CommitObject, data})
	named(hash)
	if err := r.writeLoose(objects.objects); err != nil {
		return "", fmt.Errorf("store the commit: %w", err)
	}
	return hash, nil
}

func (p Person) signature(when time.Time) string {
	name := signatureText(p.Name)
	if name == "" {
		name = "unknown"
	}
	return fmt.Sprintf("%s <%s> %d %s", name, signatureText(p.Email), max(when.Unix(), 0), when.Format("-0700"))
}

func signatureText(text string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		if c < ' ' || c == '<' || c == '>' {
			return -1
		}
		return c
	}, text))
}
