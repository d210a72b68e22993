package gitstore

import (
	"cmp"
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
	// When is the committer's time, and Authored the author's.
	When, Authored time.Time
	Message        string
	// Signed says that it has a signature, which nothing here verifies.
	Signed bool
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
		return Commit{}, &MissingCommitError{Commit: hash, Shallow: r.IsShallow()}
	}
	if err != nil {
		return Commit{}, err
	}
	return parseCommit(hash, data), nil
}

// parseCommit takes what it can from a commit, as git log does from a malformed one.
// It stands in for go-git's parser for the reasons that [treeCursor] gives.
func parseCommit(hash Hash, data []byte) Commit {
	headers, message, _ := strings.Cut(string(data), "\n\n")
	commit := Commit{Hash: hash, Message: message, Signed: strings.Contains(headers, "\ngpgsig")}
	for line := range strings.SplitSeq(headers, "\n") {
		switch name, value, _ := strings.Cut(line, " "); name {
		case "tree":
			commit.Tree = Hash(value)
		case "parent":
			commit.Parents = append(commit.Parents, Hash(value))
		case "author":
			commit.Author, commit.Authored = parseSignature(value)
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
	// When is the committer's time, by default now. Authored is the author's, by default the same.
	When, Authored time.Time
	Message        string
	// Sign has git sign the commit, with the user's key.
	Sign bool
}

// WriteCommit stores a commit with its tree and blobs, and returns once they
// are on disk. It moves no ref. Characters that git forbids in a signature or
// a message are left out; a path that git forbids is an error.
func (r *Repo) WriteCommit(c NewCommit) (Hash, error) {
	hash, unsynced, err := r.writeCommit(c)
	if err != nil {
		return "", err
	}
	return hash, syncPaths(unsynced...)
}

// writeCommit leaves the directories that name the objects for the caller to sync.
func (r *Repo) writeCommit(c NewCommit) (_ Hash, unsynced []string, _ error) {
	for _, hash := range slices.AppendSeq(slices.Clone(c.Parents), maps.Values(c.Keep)) {
		if err := r.checkStored(hash); err != nil {
			return "", nil, fmt.Errorf("store the commit: %w", err)
		}
	}
	objects := batch{format: r.format}
	tree, err := objects.addFiles(c.Keep, c.Write)
	if err != nil {
		return "", nil, err
	}
	c.When = cmp.Or(c.When, time.Now())
	c.Authored = cmp.Or(c.Authored, c.When)
	c.Message = strings.TrimSuffix(strings.ReplaceAll(c.Message, "\x00", ""), "\n") + "\n"
	var hash Hash
	if !c.Sign {
		hash = objects.add(c.object(tree))
	}
	if unsynced, err = r.writeLoose(objects.objects); err != nil {
		return "", nil, fmt.Errorf("store the commit: %w", err)
	}
	if c.Sign {
		hash, err = r.writeSigned(c, tree)
	}
	return hash, unsynced, err
}

func (c NewCommit) object(tree Hash) object {
	data := fmt.Appendf(nil, "tree %s\n", tree)
	for _, parent := range c.Parents {
		data = fmt.Appendf(data, "parent %s\n", parent)
	}
	data = fmt.Appendf(data, "author %s\ncommitter %s\n\n%s", c.Author.signature(c.Authored), c.Committer.signature(c.When), c.Message)
	return object{plumbing.CommitObject, data}
}

// writeSigned has git make the commit of a tree that is stored.
func (r *Repo) writeSigned(c NewCommit, tree Hash) (Hash, error) {
	sign := r.git("commit-tree", "--gpg-sign", string(tree)).withInput([]byte(c.Message)).withSettings("i18n.commitEncoding=UTF-8").
		withEnv(c.Author.variables(author, c.Authored)...).withEnv(c.Committer.variables(committer, c.When)...)
	for _, parent := range c.Parents {
		sign.args = append(sign.args, "-p", string(parent))
	}
	hash, err := sign.line()
	if err != nil {
		return "", fmt.Errorf("ws.sign is set, but git could not sign the commit; check user.signingKey and gpg.format (%w)", err)
	}
	return Hash(hash), r.syncAndJournal([]Hash{Hash(hash)})
}

func (p Person) variables(who role, when time.Time) []string {
	return []string{who.variable("NAME=" + p.storedName()), who.variable("EMAIL=" + signatureText(p.Email)), who.variable("DATE=@" + storedDate(when))}
}

func (p Person) signature(when time.Time) string {
	return fmt.Sprintf("%s <%s> %s", p.storedName(), signatureText(p.Email), storedDate(when))
}

func (p Person) storedName() string { return cmp.Or(signatureText(p.Name), "unknown") }

func storedDate(when time.Time) string {
	return fmt.Sprintf("%d %s", max(when.Unix(), 0), when.Format("-0700"))
}

func signatureText(text string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		if c < ' ' || c == '<' || c == '>' {
			return -1
		}
		return c
	}, text))
}
